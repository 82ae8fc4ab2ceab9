"""The inverted index of a segment, weighted for BM25F."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sencs.arrays import Ids, Mask, Terms, run_starts
from sencs.terms.packed import Field

# For each `Field`: what one occurrence counts for, and how far its length is normalised.
FIELD_WEIGHTS = np.array([6.0, 2.0, 1.5, 0.5, 1.5, 0.5, 1.0], np.float32)
BM25_B = np.array([0.5, 0.3, 0.3, 0.0, 0.5, 0.7, 0.8], np.float32)
BM25_K1 = 2.0
FULL_IMPACT = 255


class Postings(NamedTuple):
    keys: Terms  # sorted
    starts: NDArray[np.int64]  # where each key's run of `units` and `impacts` begins
    units: NDArray[np.int32]  # ascending within a run
    impacts: NDArray[np.uint8]  # the saturated term frequency, of FULL_IMPACT

    def bounds(self, terms: Terms) -> tuple[Ids, Ids]:
        """Where each term's run starts and stops; the two are equal for an absent term."""
        first, last = self.keys.searchsorted(terms), self.keys.searchsorted(terms, side="right")
        return self.starts[first], self.starts[last]


def invert(
    terms: Terms, lengths: NDArray[np.int32], averages: Sequence[float], chosen: Mask
) -> Postings:
    """Takes the terms of all units and their [units, fields] lengths, and indexes the `chosen`.

    The average lengths come from the model, not from the project, so an impact depends on its
    unit alone and never needs to be computed again.
    """
    if not chosen.all():
        terms, lengths = terms[chosen.repeat(lengths.sum(axis=1))], lengths * chosen[:, None]
    relative = lengths / np.array(averages, np.float32)
    weights = (FIELD_WEIGHTS / (1 - BM25_B + BM25_B * relative)).astype(np.float32).ravel()

    # One sort of (term, unit and field) pairs, each packed in a number, does all the grouping.
    pairs = np.empty(len(terms), [("cell", "<u4"), ("term", "<u4")])
    pairs["term"] = terms
    pairs["cell"] = np.repeat(np.arange(lengths.size, dtype=np.uint32), lengths.ravel())
    pairs.view("<u8").sort()
    units = pairs["cell"] // len(Field)
    firsts = np.flatnonzero(run_starts(pairs["term"]) | run_starts(units))
    frequencies = np.add.reduceat(weights[pairs["cell"]], firsts)
    impacts = np.ceil(FULL_IMPACT * frequencies / (frequencies + BM25_K1))

    keys = pairs["term"][firsts]
    starts = np.flatnonzero(run_starts(keys))
    return Postings(
        keys[starts],
        np.append(starts, len(keys)),
        units[firsts].astype(np.int32),
        impacts.astype(np.uint8),
    )
