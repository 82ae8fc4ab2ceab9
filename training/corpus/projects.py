"""Packages as the projects that a user might open: the second stage learns by searching them."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from sencs.analysis import path_role
from sencs.terms.packed import SourceFile
from sencs.terms.words import split
from training.corpus.pairs import paths_in, read_file

_CODE_BYTES, _TEST_BYTES = 900_000, 300_000


def read_project(folder: Path) -> list[SourceFile]:
    return [file for path in project_paths(folder) if (file := read_file(folder, path))]


def project_paths(folder: Path) -> list[str]:
    """All of a small package. Of a large one, adjacent files, and the tests named like them."""
    paths = [path for path in paths_in(folder) if (folder / path).is_file()]
    real = [path for path in paths if not path_role(path)]
    start = random.Random(folder.name).randrange(len(real) or 1)
    chosen = list(_within(_CODE_BYTES, folder, real[start:] + real[:start]))
    words = {word for path in chosen for word in _name_words(path)}
    others = sorted(set(paths).difference(real))
    others.sort(key=lambda path: -len(words & _name_words(path)) / (len(_name_words(path)) + 1))
    return sorted([*chosen, *_within(_TEST_BYTES, folder, others)])


def _name_words(path: str) -> set[str]:
    return set(split(PurePosixPath(path).stem))


def _within(budget: int, folder: Path, paths: Sequence[str]) -> Iterator[str]:
    for path in paths:
        if (size := (folder / path).stat().st_size) <= min(budget, _TEST_BYTES // 2):
            budget -= size
            yield path
