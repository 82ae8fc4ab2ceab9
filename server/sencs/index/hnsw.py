"""An HNSW graph of the vectors in some saved segments, made by usearch and saved beside them.

One graph spans many segments because a graph of one is little faster than a scan of it, once it
is searched widely enough to find nearly all that the scan would.
"""

import threading
from collections.abc import Callable, Sequence
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from sencs.arrays import Vectors
from sencs.encoder.session import import_onnxruntime
from sencs.index import sealed, segment_file

if TYPE_CHECKING:
    from usearch.index import Index

SUFFIX = ".hnsw"
_CONNECTIVITY = 16
_BUILD_BREADTH = 128
_STEP = 8_192


class Hnsw:
    """Numbers units through its segments in turn. Raises Damaged if the file is."""

    def __init__(self, path: Path) -> None:
        (self._content,), (dimensions, names, sizes) = sealed.load(path)
        self.name = path.stem
        self.size: int = sum(sizes)
        self.starts: dict[str, int] = dict(zip(names, accumulate(sizes, initial=0), strict=False))
        self._index = _empty_index(dimensions)
        self._index.view(self._content.data)
        self._lock = threading.Lock()  # usearch keeps one search's state in the index

    def search(self, vector: Vectors, count: int) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
        """Units near a vector, and their dot products with it."""
        with self._lock:
            found = self._index.search(vector, count, threads=1)
        return found.keys.astype(np.int64), (1 - found.distances).astype(np.int32)


def build(
    folder: Path, segments: Sequence[str], threads: int, on_progress: Callable[[], object]
) -> None:
    """Writes the graph of some saved segments, in place of any other."""
    pieces = [segment_file.load(folder, name).vectors.copy() for name in segments]
    sizes, vectors = list(map(len, pieces)), np.concatenate(pieces)
    del pieces
    # In source order, like vectors would come in runs and link only to each other.
    order = np.random.default_rng(0).permutation(np.flatnonzero(vectors.any(axis=1)))
    vectors = vectors[order]
    index = _empty_index(vectors.shape[1])
    for start in range(0, len(order), _STEP):
        step = slice(start, start + _STEP)
        index.add(order[step], vectors[step], copy=False, threads=threads)
        on_progress()
    content = np.frombuffer(index.save() or b"", np.uint8)
    name = sealed.save(folder, SUFFIX, [content], vectors.shape[1], list(segments), sizes)
    sealed.sweep(folder, SUFFIX, keep=[name])


def _empty_index(dimensions: int) -> "Index":
    import_onnxruntime()  # it crashes if it is first imported after usearch
    from usearch.index import Index

    return Index(
        ndim=dimensions,
        metric="ip",
        dtype="i8",
        connectivity=_CONNECTIVITY,
        expansion_add=_BUILD_BREADTH,
        enable_key_lookups=False,
    )
