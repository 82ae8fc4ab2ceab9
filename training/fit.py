"""python -m training.fit: prepares a corpus, trains on it, and reports held-out figures.

Only preparing a corpus and training the second stage need parsers and the server's libraries, so
those are imported late: with `--corpus`, torch and numpy are enough.
"""

from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

from training.batches import Batches
from training.corpus.arrays import Corpus, Origin
from training.device import best_device
from training.encoders import new_model, train
from training.errors import TrainingError, reported
from training.fit_guesser import held_out_figures, pretrained_reader, train_guesser
from training.metrics import Figures, validate
from training.options import command_line, is_tuning, recipe_of
from training.recipes import Recipe
from training.run import CHECKPOINT, CORPUS, Run

_TELLING = 100  # with fewer held-out queries than this, a change in MRR is mostly chance


def main() -> None:
    parser = command_line()
    options = parser.parse_args()
    if is_tuning(options) and (options.width or options.ablate):
        parser.error("--width and --ablate change the model's shape, so they need --from-scratch")
    name = "ranker" if options.ranker else "tuned" if is_tuning(options) else options.config
    options.out = options.out or Path("runs", name)
    with reported(parser):
        {"ranker": refit_ranker, "tuned": tune}.get(name, fit)(options, recipe_of(options))
    print(f"Next: python -m export {options.out} --out BUNDLE")


def fit(options: Namespace, recipe: Recipe) -> None:
    corpus = _corpus(options, recipe)
    if recipe.source_order and not corpus.source.size:
        raise TrainingError("--ablate source-order needs a corpus prepared with --language")
    model = new_model(recipe, corpus, options.data)
    fresh = Run(
        options.out, recipe, model, corpus.vocabulary.tolist(), corpus.field_lengths.tolist()
    )
    run = _resumed(fresh, corpus)
    has_guesses = Origin.GUESSED in corpus.origin
    needs_guesser = has_guesses and recipe.guesser_epochs and "guesser" not in run.second_stage
    if needs_guesser:  # now, so that a download which fails does so early
        pretrained_reader(corpus, recipe.model.dimensions, options.data)
    train(run, corpus, options.data)
    print(f"Held out: {_figures(run, corpus)}")
    if needs_guesser:
        guesser = train_guesser(run, corpus, options.data)
        for name, figure in held_out_figures(run, corpus, guesser).items():
            print(f"The guesser, held out: {name} {figure:.3f}")
        run.second_stage["guesser"] = guesser.cpu().state_dict()
        run.save()
    partial = options.code or options.pairs or options.language or options.corpus or options.ablate
    if options.config == "default" and not partial and "blend" not in run.second_stage:
        from training.ranking.second_stage import train_second_stage

        train_second_stage(run, options.data)


def tune(options: Namespace, recipe: Recipe) -> None:
    from sencs.encoder.bundle import Bundle
    from training.corpus.own import own_corpus

    shipped, bundle = _shipped(recipe, options.out), Bundle()
    corpus = own_corpus(options.code, options.pairs, bundle.lexicon, bundle.manifest.lengths)
    before = _figures(shipped, corpus)
    run = _resumed(shipped, corpus)
    train(run, corpus, options.data)
    after = _figures(run, corpus)
    print(f"Held out, before: {before}\nHeld out, after:  {after}")
    if not after.mrr > before.mrr:
        print("The tuned model is no better than the one it started from: keep using that one.")
    if after.queries < _TELLING:
        print("There are too few documented functions for these figures to tell much.")


def refit_ranker(options: Namespace, recipe: Recipe) -> None:
    from training.ranking.second_stage import train_second_stage

    if (options.out / CHECKPOINT).exists():
        raise TrainingError(f"{options.out} holds a finished run: name another --out")
    train_second_stage(_shipped(recipe, options.out), options.data)


def _shipped(recipe: Recipe, folder: Path) -> Run:
    from sencs.encoder.bundle import Bundle, BundleError
    from training.bundles.convert import read_bundle

    try:
        return read_bundle(Bundle(), recipe, folder)
    except BundleError as error:
        raise TrainingError(str(error)) from error


def _corpus(options: Namespace, recipe: Recipe) -> Corpus:
    own = options.code or options.pairs
    prepared = options.corpus or options.out / CORPUS
    if options.corpus or (prepared.exists() and not own):
        return Corpus.load(prepared)

    from sencs.encoder.features import Lengths
    from training.corpus.own import own_corpus
    from training.corpus.public import public_corpus, study_corpus

    shape = recipe.vocabulary, Lengths(*recipe.lengths)
    if own:
        return own_corpus(options.code, options.pairs, *shape)
    if options.language:
        return study_corpus(options.data, options.language, options.size, *shape)
    return public_corpus(options.data, *shape)


def _resumed(fresh: Run, corpus: Corpus) -> Run:
    """The run that its folder holds already, if that is the same run."""
    fresh.corpus_digest = corpus.digest()
    if (fresh.folder / CHECKPOINT).exists():
        run = Run.load(fresh.folder)
        if (asdict(run.recipe), run.corpus_digest) != (asdict(fresh.recipe), fresh.corpus_digest):
            raise TrainingError(f"{run.folder} holds a different run: name another --out")
        return run
    fresh.folder.mkdir(parents=True, exist_ok=True)
    corpus.save(fresh.folder / CORPUS)
    return fresh


def _figures(run: Run, corpus: Corpus) -> Figures:
    device = best_device()
    return validate(run.model.to(device), Batches(corpus, run.recipe, device))


if __name__ == "__main__":
    main()
