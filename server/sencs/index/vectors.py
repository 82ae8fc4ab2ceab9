"""The vector search: by HNSW where one has been built and the mask is mild, else exact."""

from collections.abc import Sequence
from math import isqrt
from typing import Any, NamedTuple

import numkong
import numpy as np
from numpy.typing import NDArray

from sencs.arrays import Ids, Mask, Vectors
from sencs.index.hnsw import Hnsw

_BREADTH = 600  # eligible units to fetch from HNSW, so as to hold 95% of the best hundred
_NARROW = 0.25  # below this share of eligible units, picking them out is the quickest way

Found = tuple[Ids, NDArray[np.int32]]  # units, and their dot products


class SegmentVectors(NamedTuple):
    vectors: Vectors
    offset: int  # the number of its first unit in the snapshot
    eligible: Mask
    hnsw: Hnsw | None  # if one spans this segment
    name: str  # of the segment


def nearest(segments: Sequence[SegmentVectors], vector: Vectors, count: int) -> Found:
    """Eligible units with positive dot products, among which are the `count` best."""
    groups: dict[Hnsw | None, list[SegmentVectors]] = {}
    for segment in segments:
        groups.setdefault(segment.hnsw, []).append(segment)
    found: list[Found] = []
    for hnsw, group in groups.items():
        walked = _walk(hnsw, group, vector, count) if hnsw else []
        found += walked or [_scan(segment, vector, count) for segment in group]
    units, dots = map(np.concatenate, zip(*found, strict=True))
    return units[dots > 0], dots[dots > 0]


def contenders(scores: NDArray[Any], count: int, eligible: Mask) -> Ids:
    """Eligible places with positive scores, among which are the `count` best."""
    # The best of a sample bound the best of all from below, which saves a full partition.
    step = 1 + isqrt(len(scores) // count) // 2
    sample = scores[::step][eligible[::step]]
    floor = np.sort(sample)[-count] if len(sample) > count else 0
    return np.flatnonzero((scores >= floor if floor > 0 else scores > 0) & eligible)


def _walk(
    hnsw: Hnsw, segments: Sequence[SegmentVectors], vector: Vectors, count: int
) -> list[Found]:
    """Fetches more to make up for the mask. Gives nothing if that would not do."""
    share = sum(np.count_nonzero(segment.eligible) for segment in segments) / hnsw.size
    if share < _NARROW:
        return []
    breadth = max(_BREADTH, 4 * count)
    keys, dots = hnsw.search(vector, int(breadth / share))
    found = []
    for segment in segments:
        units = keys - hnsw.starts[segment.name]
        rows = np.flatnonzero((units >= 0) & (units < len(segment.vectors)))
        rows = rows[segment.eligible[units[rows]]]
        found.append((units[rows] + segment.offset, dots[rows]))
    # A mask that is mild on the whole may still cover all that lies near this vector.
    return found if sum(len(units) for units, _ in found) >= breadth / 2 else []


def _scan(segment: SegmentVectors, vector: Vectors, count: int) -> Found:
    if np.count_nonzero(segment.eligible) < _NARROW * len(segment.vectors):
        units = np.flatnonzero(segment.eligible)
        return units + segment.offset, _dots(segment.vectors.take(units, axis=0), vector)
    dots = _dots(segment.vectors, vector)
    units = contenders(dots, count, segment.eligible)
    return units + segment.offset, dots[units]


def _dots(vectors: Vectors, vector: Vectors) -> NDArray[np.int32]:
    dots = np.empty((len(vectors), 1), np.int32)
    if len(vectors):
        numkong.cdist(vectors, vector[None], metric="dot", out=dots)
    return dots[:, 0]
