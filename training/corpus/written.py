"""The model-written data in training/data: a thesaurus, opposites, queries, topics, guesses."""

import csv
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from sencs.analysis import Span, Unit
from training.corpus.arrays import Origin
from training.corpus.pairs import Pair, read_file

DATA = Path(__file__).parents[1] / "data"
_NAME_WORDS = 3


class WrittenQuery(NamedTuple):
    package: str
    path: str
    name: str
    line: str  # of the name, from 1
    direct: str  # as someone who knows the code would ask
    oblique: str  # as a newcomer would, without the words of the name


class Topic(NamedTuple):
    package: str
    query: str
    paths: str  # of the files that answer it, between semicolons


def thesaurus() -> list[tuple[str, str]]:
    """Each word or phrase with each of its plain alternatives."""
    rows = _rows("thesaurus/*.tsv")
    return sorted({(word, other.strip()) for word, others in rows for other in others.split(",")})


def opposites() -> list[tuple[str, str]]:
    return [(word, opposite) for word, opposite in _rows("opposites.tsv")]


@cache
def written_queries() -> list[WrittenQuery]:
    return sorted(WrittenQuery(*row) for row in _rows("queries.tsv"))


@cache
def topics() -> list[Topic]:
    return [Topic(*row) for row in _rows("topics.tsv")]


def guessed_pairs() -> list[list[Pair]]:
    """Queries about all kinds of software. Those of one list are on neighbouring topics."""
    tables = (f"guesses/{path.name}" for path in sorted(DATA.glob("guesses/*.tsv")))
    return [[guessed_pair(query, words) for query, words in _rows(table)] for table in tables]


def guessed_pair(query: str, words: str) -> Pair:
    """The words that the answer probably uses, likeliest first, stand in for its code."""
    name, nowhere = " ".join(words.split()[:_NAME_WORDS]), Span(0, 0, 0, 0)
    unit = Unit(name, None, "function", "", "", nowhere, nowhere, b"", words.encode(), b"")
    return Pair(query, "", Origin.GUESSED, "", "", "", unit)


def foreign_queries() -> list[str]:
    """About domains that no training application has."""
    return [query for (query,) in _rows("foreign.tsv")]


def written_pairs(folder: Path) -> Iterator[Pair]:
    """A package's pairs whose query is the direct one, and whose detail is the oblique one."""
    own = (query for query in written_queries() if query.package == folder.name)
    for path, queries in groupby(own, key=lambda query: query.path):
        if file := read_file(folder, path):
            units = {
                (unit.name, unit.selection.line + 1): unit for unit in file.units if not unit.part
            }
            for query in queries:
                if unit := units.get((query.name, int(query.line))):
                    texts = query.direct, query.oblique
                    yield Pair(*texts, Origin.WRITTEN, folder.name, path, file.language, unit)


def _rows(pattern: str) -> Iterator[list[str]]:
    for path in sorted(DATA.glob(pattern)):
        with path.open(encoding="utf-8", newline="") as file:
            _header, *rows = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        yield from rows
