"""Finds which of many texts may be alike, by MinHash and locality-sensitive hashing."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

SHINGLE = 3  # tokens in a row
_BANDS = 40
_HASHES_A_BAND = 2
_MIX = np.uint64(0x9E37_79B9_7F4A_7C15)  # odd, with well-spread bits
_BATCH = 500  # texts that are hashed at once, which keeps the arrays in the processor's cache


def buckets(texts: Sequence[NDArray[np.uint32]]) -> NDArray[np.int32]:
    """[texts, bands]: the numbers of each text's buckets, all below the size of this array.

    Two texts whose sets of shingles have a Jaccard similarity of 0.3 share one 98% of the time.
    A text must have SHINGLE tokens or more.
    """
    batches = (texts[start : start + _BATCH] for start in range(0, len(texts), _BATCH))
    keys = np.concatenate(list(map(_band_keys, batches)))
    numbers = np.empty(keys.shape, np.int32)
    for band in range(_BANDS):
        numbers[:, band] = band * len(texts) + np.unique(keys[:, band], return_inverse=True)[1]
    return numbers


def _band_keys(texts: Sequence[NDArray[np.uint32]]) -> NDArray[np.uint64]:
    shingles = np.concatenate(list(map(_shingles, texts)))
    counts = np.array([len(text) - SHINGLE + 1 for text in texts])
    starts = counts.cumsum() - counts
    # Multiplying by an odd number permutes the shingles. The seed makes answers repeatable.
    factors = np.random.default_rng(0).integers(2**64, size=(_BANDS, _HASHES_A_BAND), dtype="u8")
    keys = np.zeros((len(texts), _BANDS), np.uint64)
    for (band, _), factor in np.ndenumerate(factors | np.uint64(1)):
        keys[:, band] = keys[:, band] * _MIX + np.minimum.reduceat(shingles * factor, starts)
    return keys


def _shingles(text: NDArray[np.uint32]) -> NDArray[np.uint64]:
    count = len(text) - SHINGLE + 1
    hashes = np.zeros(count, np.uint64)
    for offset in range(SHINGLE):
        hashes = (hashes + text[offset : offset + count]) * _MIX
    return hashes ^ (hashes >> np.uint64(32))
