"""The inverted index of a segment, weighted for BM25F."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sencs.encoder.features import Terms
from sencs.terms.packed import Field

# Per `Field`: what one occurrence counts for, and how much a long field dilutes it.
_WEIGHTS = np.array([6.0, 2.0, 1.5, 0.5, 1.5, 0.5, 1.0], np.float32)
_DILUTION = np.array([0.5, 0.3, 0.3, 0.0, 0.5, 0.7, 0.8], np.float32)
_SATURATION = 2.0
FULL_IMPACT = 255


class Postings(NamedTuple):
    keys: Terms  # sorted
    starts: NDArray[np.int64]  # where each key's run of `units` and `impacts` begins
    units: NDArray[np.int32]  # ascending within a run
    impacts: NDArray[np.uint8]  # the saturated term frequency, of FULL_IMPACT


def invert(terms: Terms, lengths: NDArray[np.int32], averages: Sequence[float]) -> Postings:
    """Takes the terms of all units and their [units, fields] lengths.

    The average lengths come from the model, not from the project, so an impact depends on its
    unit alone and never needs to be computed again.
    """
    relative = lengths / np.array(averages, np.float32)
    weights = (_WEIGHTS / (1 - _DILUTION + _DILUTION * relative)).astype(np.float32).ravel()

    # One sort of (term, unit and field) pairs, each packed in a number, does all the grouping.
    pairs = np.empty(len(terms), [("cell", "<u4"), ("term", "<u4")])
    pairs["term"] = terms
    pairs["cell"] = np.repeat(np.arange(lengths.size, dtype=np.uint32), lengths.ravel())
    pairs.view("<u8").sort()
    units = pairs["cell"] // len(Field)
    firsts = np.flatnonzero(_changes(pairs["term"]) | _changes(units))
    frequencies = np.add.reduceat(weights[pairs["cell"]], firsts)
    impacts = np.ceil(FULL_IMPACT * frequencies / (frequencies + _SATURATION))

    keys = pairs["term"][firsts]
    starts = np.flatnonzero(_changes(keys))
    return Postings(
        keys[starts],
        np.append(starts, len(keys)),
        units[firsts].astype(np.int32),
        impacts.astype(np.uint8),
    )


def _changes(values: Terms) -> NDArray[np.bool_]:
    changed = np.ones(len(values), np.bool_)
    changed[1:] = values[1:] != values[:-1]
    return changed
