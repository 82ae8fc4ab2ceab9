"""An application's pairs: its questions and commits with their answers, and the code around."""

import random
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from sencs.analysis import Unit, path_role
from sencs.terms.packed import EXACT_ONLY, SourceFile
from sencs.workspace.discovery import scan
from training.corpus.applications import (
    Application,
    LocatedQuery,
    Target,
    checkout,
    written_questions,
)
from training.corpus.arrays import Origin
from training.corpus.changes import mined_changes
from training.corpus.pairs import Pair, code_pairs, read_file
from training.corpus.written import guessed_pair

_BYSTANDERS = 3_000
_ORIGINS = {
    "change": Origin.CHANGE,
    **dict.fromkeys(("behaviour", "symptom", "short", "noncode", "test"), Origin.LOCATED),
}


def application_pairs(application: Application, data: Path) -> list[Pair]:
    folder, package = checkout(application, data), application.folder_name
    read = (read_file(folder, path, any_kind=True) for path in sorted(scan(folder).names))
    files = {file.path: file for file in read if file}
    queries = [*written_questions(application), *mined_changes(application, data)]
    sources = [file for file in files.values() if not path_role(file.path)]
    pairs = [*_located(package, files, queries), *code_pairs(package, sources)]
    pairs += _bystanders(package, files.values())
    pairs.sort(key=lambda pair: (pair.path, pair.unit.range))
    return pairs + [guessed_pair(it.query, " ".join(it.hints)) for it in queries if it.hints]


def unit_at(file: SourceFile, target: Target) -> Unit | None:
    """The unit whose lines are most nearly the target's."""

    def overlap(unit: Unit) -> float:
        first, last = unit.range.line + 1, unit.range.end_line + 1
        shared = min(last, target.last) - max(first, target.first) + 1
        return shared / (max(last, target.last) - min(first, target.first) + 1)

    best = max((it for it in file.units if not it.role & EXACT_ONLY), key=overlap, default=None)
    return best if best and overlap(best) > 0 else None


def _located(
    package: str, files: Mapping[str, SourceFile], queries: Iterable[LocatedQuery]
) -> Iterator[Pair]:
    for query in queries:
        origin, target = _ORIGINS.get(query.category), query.targets[0]
        if origin == Origin.CHANGE:  # a commit is mostly about its longest hunk
            target = max(query.targets, key=lambda it: it.last - it.first)
        if origin and (file := files.get(target.path)) and (unit := unit_at(file, target)):
            yield Pair(query.query, "", origin, package, file.path, file.language, unit)


def _bystanders(package: str, files: Iterable[SourceFile]) -> list[Pair]:
    pairs = [
        Pair("", "", Origin.BYSTANDER, package, file.path, file.language, unit)
        for file in files
        for unit in file.units
        if not unit.role & EXACT_ONLY
    ]
    return random.Random(package).sample(pairs, min(len(pairs), _BYSTANDERS))
