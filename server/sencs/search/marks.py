"""Finds a query's words in a line of code, whatever their endings and case style."""

from collections.abc import Sequence
from functools import lru_cache

from sencs.results import NO_FILTERS
from sencs.search.narrowing import narrow
from sencs.search.report import title_of
from sencs.terms.words import runs_of_letters, split, stem

_LINE_LENGTH = 300  # no more of a line is shown, so no more is read
_STOP_WORDS = frozenset(
    split(
        "a an and are as at be by do does for from how if in is it not of on or that the this to"
        " what when where which with"
    )
)


class Marker:
    def __init__(self, query: str = "", hints: Sequence[str] = ()) -> None:
        text, _ = narrow(query, NO_FILTERS)
        words = split(" ".join([title_of(text.strip()), *hints]))
        self._stems = {stem(word) for word in words if word not in _STOP_WORDS}

    def count(self, line: str) -> int:
        """How many different words of the query are in a line."""
        runs = runs_of_letters(line[:_LINE_LENGTH]) if self._stems else []
        return len(self._stems.intersection(it for run in runs for it in _stems(run)))

    def columns(self, line: str) -> set[int]:
        """The places of the characters that make up those words."""
        # Case is folded a character at a time, so that each keeps its place.
        folded = "".join(character.casefold()[0] for character in line)
        columns: set[int] = set()
        position = 0
        for word in split(line):
            if (start := folded.find(word, position)) >= 0:
                position = start + len(word)
                if stem(word) in self._stems:
                    columns.update(range(start, position))
        return columns


@lru_cache(10_000)
def _stems(run: str) -> tuple[str, ...]:
    return tuple(map(stem, split(run)))
