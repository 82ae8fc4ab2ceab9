"""Trains the guesser, the cross-encoder, and then the blend of all signals.

The blend learns from held-out queries only: for the others, the encoders and the cross-encoder
have seen the answers and would be trusted too much.
"""

import pickle
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path

from tqdm import tqdm

from sencs.terms.lexicon import Lexicon
from training.blend import BlendConfig
from training.bundles.convert import write_bundle
from training.bundles.graphs import Int8Lookup
from training.corpus.applications import applications
from training.corpus.download import download_all, read_manifest
from training.corpus.prepare import is_held_out
from training.corpus.written import written_queries
from training.ranking.applications import application_searches
from training.ranking.fit_blend import BlendExample, blend_examples, report, train_blend
from training.ranking.fit_cross import cross_examples, train_cross
from training.ranking.fit_guesser import guesser_pairs, new_words_found, train_guesser
from training.ranking.libraries import library_searches
from training.ranking.searches import Search
from training.run import Run

Project = Callable[[], Iterable[Search]]


def train_second_stage(run: Run, data: Path) -> None:
    """Trains the blend, and first what else the run lacks. It searches with its own encoders."""
    lookup = Int8Lookup.of(run.model.embedding.cpu())
    bundle = run.folder / "bundle"
    if "guesser" not in run.second_stage:
        lexicon, (pairs, held_out) = Lexicon(*zip(*run.vocabulary, strict=True)), guesser_pairs()
        guesser = train_guesser(lookup, lexicon, pairs)
        found = new_words_found(lookup, lexicon, guesser, held_out)
        print(f"The guesser finds {found:.1%} of the held-out words that a query lacks")
        run.second_stage["guesser"] = guesser.state_dict()
        run.save()
    if "cross" not in run.second_stage:
        write_bundle(run, bundle)
        projects = tqdm(projects_of(bundle, data, held_out=False).values(), "Searching")
        examples = cross_examples(search for project in projects for search in project())
        run.second_stage["cross"] = train_cross(lookup, examples).state_dict()
        run.save()

    write_bundle(run, bundle)
    config = BlendConfig()
    searched = list(
        _searched(projects_of(bundle, data, held_out=True), config, run.folder / "searches")
    )
    blend = train_blend(lookup, searched, config)
    print(f"On the queries that the blend learned from:\n{report(lookup, blend, searched)}")
    run.second_stage["blend"], run.blend = blend.state_dict(), asdict(blend.config)
    run.save()


def projects_of(bundle: Path, data: Path, *, held_out: bool) -> dict[str, Project]:
    whole = {
        it.folder_name: partial(application_searches, bundle, it, data, held_out=held_out)
        for it in applications()
    }
    return {**whole, **_packages(bundle, data, held_out=held_out)}


def _packages(bundle: Path, data: Path, *, held_out: bool) -> dict[str, Project]:
    """Those that have model-written queries."""
    names = {it.package for it in written_queries() if is_held_out(it.package) == held_out}
    folders = download_all(
        [it for it in read_manifest() if it.folder_name in names], data / "sources"
    )
    return {folder.name: partial(library_searches, bundle, folder) for folder in sorted(folders)}


def _searched(
    projects: dict[str, Project], config: BlendConfig, folder: Path
) -> Iterator[BlendExample]:
    """Each project's searches are saved, so that a run that was stopped goes on from there."""
    folder.mkdir(exist_ok=True)
    for name, project in tqdm(projects.items(), "Searching"):
        if not (saved := folder / f"{name}.pickle").exists():
            unfinished = saved.with_suffix(".partial")
            unfinished.write_bytes(pickle.dumps(blend_examples(project(), config)))
            unfinished.replace(saved)
        yield from pickle.loads(saved.read_bytes())
