"""Runs of the query's words, in the query's order, in the code of some units."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sencs.arrays import Ids, Terms, run_starts
from sencs.index.snapshot import Code
from sencs.search.query import Query

_LINES_A_UNIT = 3
_NO_PAIR = np.zeros(1, np.uint64)  # so that there is always something to search among


class Phrases(NamedTuple):
    """Unit after unit, and in each the longest first."""

    owners: Ids  # the place of each phrase's unit
    lengths: Ids  # in terms, from 2
    first_lines: Ids  # from the first line of that unit
    last_lines: Ids

    def longest(self, count: int) -> Ids:
        """For each unit; 0 if it has none."""
        longest, firsts = np.zeros(count, np.int64), run_starts(self.owners)
        longest[self.owners[firsts]] = self.lengths[firsts]
        return longest

    def best_lines(self, owner: int) -> list[int]:
        """Of a unit's longest phrases: a name may have the same words as a string beside it."""
        start, stop = self.owners.searchsorted([owner, owner + 1])
        best = [at for at in range(start, stop) if self.lengths[at] >= self.lengths[start] - 1]
        lines = (int(it[at]) for at in best for it in (self.first_lines, self.last_lines))
        return list(dict.fromkeys(lines))[:_LINES_A_UNIT]


def find_phrases(code: Code, query: Query) -> Phrases:
    asked = np.unique(np.concatenate([_pairs(query.literal), _pairs(query.whole_words), _NO_PAIR]))
    pairs = _pairs(code.terms)
    is_asked = asked[asked.searchsorted(pairs).clip(max=len(asked) - 1)] == pairs
    links = np.flatnonzero(is_asked & (code.owners[1:] == code.owners[:-1]))
    firsts = np.flatnonzero(run_starts(links - np.arange(len(links))))
    starts, lengths = links[firsts], np.diff(firsts, append=len(links)) + 1
    order = np.lexsort((-lengths, code.owners[starts]))
    starts, lengths = starts[order], lengths[order]
    return Phrases(
        owners=code.owners[starts],
        lengths=lengths.clip(max=len(query.literal)),
        first_lines=code.lines[starts].astype(np.int64),
        last_lines=code.lines[starts + lengths - 1].astype(np.int64),
    )


def _pairs(terms: Terms) -> NDArray[np.uint64]:
    """Each term and the next, as one number."""
    return np.asarray(terms[:-1].astype(np.uint64) << 32 | terms[1:], np.uint64)
