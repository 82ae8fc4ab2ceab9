"""The kinds of array that the encoder, the index and the search hand to each other."""

import numpy as np
from numpy.typing import NDArray

Ids = NDArray[np.int64]  # numbers of units, or places in another array
Mask = NDArray[np.bool_]
Scores = NDArray[np.float32]
Terms = NDArray[np.uint32]
Vectors = NDArray[np.int8]
Words = NDArray[np.int32]  # terms that the model knows, padded with zeros on the right


def ranges(starts: Ids, lengths: Ids) -> Ids:
    """The ranges of these starts and lengths, end to end."""
    places: Ids = (starts + lengths - lengths.cumsum()).repeat(lengths)
    places += np.arange(len(places))
    return places


def run_starts(values: NDArray[np.generic]) -> Mask:
    """True where a value differs from the one before it."""
    starts = np.ones(len(values), np.bool_)
    starts[1:] = values[1:] != values[:-1]
    return starts


def sort_terms(terms: Terms) -> tuple[Terms, NDArray[np.uint32]]:
    """The terms in order, and where each stood. Equal terms keep their order."""
    pairs = np.sort(terms.astype(np.uint64) << 32 | np.arange(len(terms), dtype=np.uint64))
    return (pairs >> 32).astype(np.uint32), pairs.astype(np.uint32)
