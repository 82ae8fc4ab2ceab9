"""The vector search: by HNSW where there is a graph and the mask is mild, else exact."""

from collections.abc import Sequence
from math import isqrt
from typing import TYPE_CHECKING, Any, NamedTuple

import numkong
import numpy as np
from numpy.typing import NDArray

from sencs.encoder.encoded import Vectors

if TYPE_CHECKING:
    from sencs.index.hnsw import Hnsw

_BREADTH = 600  # eligible units to fetch from a graph, so as to hold 95% of the best hundred
_NARROW = 0.25  # below this share of eligible units, picking them out is the quickest way

Ids = NDArray[np.int64]
Mask = NDArray[np.bool_]
Found = tuple[Ids, NDArray[np.int32]]  # units, and their dot products


class Link(NamedTuple):
    """Where in a graph the units of a segment start."""

    graph: "Hnsw"
    start: int


class Block(NamedTuple):
    """The vectors of one segment."""

    vectors: Vectors
    offset: int  # the number of its first unit
    eligible: Mask
    link: Link | None


class VectorSearch:
    def __init__(self, blocks: Sequence[Block]) -> None:
        self._groups: dict[Hnsw | None, list[Block]] = {}
        for block in blocks:
            self._groups.setdefault(block.link.graph if block.link else None, []).append(block)

    def near(self, vector: Vectors, count: int) -> Found:
        """Eligible units with positive dot products, among which are the `count` best."""
        found: list[Found] = []
        for graph, blocks in self._groups.items():
            walked = _walk(graph, blocks, vector, count) if graph else []
            found += walked or [_scan(block, vector, count) for block in blocks]
        units, dots = map(np.concatenate, zip(*found, strict=True))
        return units[dots > 0], dots[dots > 0]


def contenders(scores: NDArray[Any], count: int, eligible: Mask) -> Ids:
    """Eligible places with positive scores, among which are the `count` best."""
    # The best of a sample bound the best of all from below, which saves a full partition.
    step = 1 + isqrt(len(scores) // count) // 2
    sample = scores[::step][eligible[::step]]
    floor = np.sort(sample)[-count] if len(sample) > count else 0
    return np.flatnonzero((scores >= floor if floor > 0 else scores > 0) & eligible)


def _walk(graph: "Hnsw", blocks: Sequence[Block], vector: Vectors, count: int) -> list[Found]:
    """Fetches more to make up for the mask. Gives nothing if that would not do."""
    share = sum(np.count_nonzero(block.eligible) for block in blocks) / graph.size
    if share < _NARROW:
        return []
    breadth = max(_BREADTH, 4 * count)
    keys, dots = graph.search(vector, int(breadth / share))
    found = []
    for block in blocks:
        assert block.link
        units = keys - block.link.start
        rows = np.flatnonzero((units >= 0) & (units < len(block.vectors)))
        rows = rows[block.eligible[units[rows]]]
        found.append((units[rows] + block.offset, dots[rows]))
    # A mask that is mild on the whole may still cover all that lies near this vector.
    return found if sum(len(units) for units, _ in found) >= breadth / 2 else []


def _scan(block: Block, vector: Vectors, count: int) -> Found:
    if np.count_nonzero(block.eligible) < _NARROW * len(block.vectors):
        units = np.flatnonzero(block.eligible)
        return units + block.offset, _dots(block.vectors.take(units, axis=0), vector)
    dots = _dots(block.vectors, vector)
    units = contenders(dots, count, block.eligible)
    return units + block.offset, dots[units]


def _dots(vectors: Vectors, vector: Vectors) -> NDArray[np.int32]:
    dots = np.empty((len(vectors), 1), np.int32)
    if len(vectors):
        numkong.cdist(vectors, vector[None], metric="dot", out=dots)
    return dots[:, 0]
