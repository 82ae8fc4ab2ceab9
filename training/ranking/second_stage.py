"""Trains the cross-encoder, and then the blend of all signals.

The blend learns from held-out projects: for the others, the encoders, the guesser and the
cross-encoder have seen the answers and would be trusted too much.
"""

import pickle
from collections.abc import Callable, Iterable
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from training.blend import BlendConfig
from training.bundles.convert import write_bundle
from training.corpus.applications import applications
from training.corpus.download import download_all, read_manifest
from training.corpus.prepare import is_held_out
from training.corpus.written import written_queries
from training.model import Int8Lookup
from training.parallel import in_parallel
from training.ranking.applications import application_searches
from training.ranking.fit_blend import blend_examples, report, train_blend
from training.ranking.fit_cross import cross_examples, train_cross
from training.ranking.libraries import library_searches
from training.ranking.searches import Search
from training.run import Run

Example = TypeVar("Example")


class Project(NamedTuple):
    name: str
    searches: Callable[[], Iterable[Search]]


def train_second_stage(run: Run, data: Path) -> None:
    """Trains the blend, and first the cross-encoder if the run lacks one."""
    lookup = Int8Lookup.of(run.model.embedding.cpu())
    bundle = run.folder / "bundle"
    if "cross" not in run.second_stage:
        write_bundle(replace(run, second_stage={}), bundle)  # the guesser knows these answers
        projects = projects_of(bundle, data, for_blend=False)
        examples = searched(projects, cross_examples, run.folder / "cross-searches")
        cross = train_cross(lookup, examples, checkpoint=run.folder / "cross.pt")
        run.second_stage["cross"] = cross.state_dict()
        run.save()

    write_bundle(run, bundle)
    config, projects = BlendConfig(), projects_of(bundle, data, for_blend=True)
    searches = searched(projects, partial(blend_examples, config=config), run.folder / "searches")
    blend = train_blend(lookup, searches, config)
    print(f"On the queries that the blend learned from:\n{report(lookup, blend, searches)}")
    run.second_stage["blend"], run.blend = blend.state_dict(), asdict(blend.config)
    run.save()


def projects_of(bundle: Path, data: Path, *, for_blend: bool) -> list[Project]:
    """The applications, and the packages that have model-written queries."""
    whole = [
        Project(
            it.folder_name, partial(application_searches, bundle, it, data, for_blend=for_blend)
        )
        for it in applications()
        if for_blend or not it.is_held_out
    ]
    names = {it.package for it in written_queries() if is_held_out(it.package) == for_blend}
    packages = [it for it in read_manifest() if it.folder_name in names]
    folders = sorted(download_all(packages, data / "sources"))
    return whole + [Project(it.name, partial(library_searches, bundle, it)) for it in folders]


def searched(
    projects: list[Project], examples_of: Callable[[Iterable[Search]], list[Example]], folder: Path
) -> list[Example]:
    """Each project's examples are saved, so that a run that was stopped goes on from there."""
    folder.mkdir(exist_ok=True)
    files = in_parallel("Searching", partial(_save_examples, examples_of, folder), projects)
    return [example for file in files for example in pickle.loads(file.read_bytes())]


def _save_examples(
    examples_of: Callable[[Iterable[Search]], list[Example]], folder: Path, project: Project
) -> Path:
    if not (saved := folder / f"{project.name}.pickle").exists():
        unfinished = saved.with_suffix(".partial")
        unfinished.write_bytes(pickle.dumps(examples_of(project.searches())))
        unfinished.replace(saved)
    return saved
