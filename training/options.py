"""The command line of `python -m training.fit`."""

import argparse
from dataclasses import replace
from pathlib import Path

from training.recipes import ABLATIONS, RECIPES, TUNING, Recipe, ablated, narrowed

_EXAMPLES = """examples:
  python -m training.fit                                   the shipped model, from nothing
  python -m training.fit --code ~/project --out runs/mine  tune it on your own code
  python -m training.fit --config paper --width 128 --language java --out runs/paper
"""


def command_line() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m training.fit",
        description="Train a sencs model. An interrupted run goes on from its last checkpoint.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("--out", type=Path, metavar="RUN", help="the run's folder (default: runs/CONFIG)")
    add("--config", choices=RECIPES, default="default")
    add("--epochs", type=_positive, metavar="N", help="of the whole model")
    add("--ranker", action="store_true", help="keep the shipped encoders, and fit only the blend")
    add("--seed", type=int, choices=range(1000), default=0, metavar="N")

    add = parser.add_argument_group("what to learn from (default: the manifest)").add_argument
    add("--code", type=Path, metavar="FOLDER", help="your own documented functions")
    add("--pairs", type=Path, nargs="+", default=[], metavar="FILE", help="pairs in JSON Lines")
    add("--from-scratch", action="store_true", help="with those two, not from the shipped model")
    add("--language", help="only the manifest's functions in this language")
    add("--size", type=_positive, default=30_000, metavar="N", help="how many, with --language")
    add("--corpus", type=Path, metavar="FILE", help="the corpus.npz that another run prepared")
    add("--data", type=Path, default=Path("runs/data"), metavar="FOLDER", help="for downloads")

    add = parser.add_argument_group("studies").add_argument
    add("--width", type=int, choices=range(16, 769, 16), metavar="N", help="a multiple of 16")
    add("--ablate", choices=ABLATIONS)
    return parser


def is_tuning(options: argparse.Namespace) -> bool:
    own = options.code or options.pairs
    return bool(own) and options.config == "default" and not options.from_scratch


def recipe_of(options: argparse.Namespace) -> Recipe:
    recipe = TUNING if is_tuning(options) else RECIPES[options.config]
    recipe = replace(recipe, seed=options.seed, epochs=options.epochs or recipe.epochs)
    if options.width:
        recipe = narrowed(recipe, options.width)
    return ablated(recipe, options.ablate) if options.ablate else recipe


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)
