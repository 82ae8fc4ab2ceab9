"""The texts that are open in an editor. They live in memory only."""

import threading
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from sencs.analysis import Reparse
from sencs.encoder import EncodedFile, Encoder
from sencs.encoder.known import VectorTable
from sencs.index.catalog import View
from sencs.index.segment import Segment
from sencs.indexing import reading, worker
from sencs.indexing.root import Root
from sencs.workspace.source import Unusable


class Draft(NamedTuple):
    """A buffer that the index does not hold; it hides the file of its name."""

    root: Root
    name: str
    segment: Segment


@dataclass
class _Buffer:
    text: str
    segments: dict[str, Segment] = field(default_factory=dict)  # by its name in a root

    @cached_property
    def digest(self) -> str:
        return reading.digest(self.text)


class Buffers:
    """Setting a text costs nothing: it is encoded by the first search that needs it."""

    def __init__(self) -> None:
        self._open: dict[Path, _Buffer] = {}
        self._vectors: dict[Path, VectorTable] = {}  # from the last text that was encoded
        self._reparse = Reparse()  # one for all: a tree is large, and people type in one file
        self._encoding = threading.Lock()

    def set(self, path: Path, text: str) -> None:
        if self.text(path) != text:
            self._open[path] = _Buffer(text)

    def close(self, path: Path) -> None:
        self._open.pop(path, None)
        self._vectors.pop(path, None)
        self._reparse = Reparse()

    def forget(self) -> None:
        """Has every text encoded anew."""
        with self._encoding:
            self._vectors.clear()
            for buffer in list(self._open.values()):
                buffer.segments.clear()

    def text(self, path: Path) -> str | None:
        buffer = self._open.get(path)
        return buffer.text if buffer else None

    def vectors(self) -> list[VectorTable]:
        return list(self._vectors.values())

    def drafts(
        self, views: Mapping[Root, View], encoder: Encoder, known: list[VectorTable]
    ) -> list[Draft]:
        drafts = []
        with self._encoding:
            for path, buffer, root, name in self._unindexed(views):
                if name not in buffer.segments:
                    files = self._encode(name, buffer.text, encoder, known)
                    buffer.segments[name] = Segment.build(files, encoder.bundle.manifest)
                    self._vectors[path] = buffer.segments[name].vector_table
                drafts.append(Draft(root, name, buffer.segments[name]))
        return drafts

    def _unindexed(self, views: Mapping[Root, View]) -> Iterator[tuple[Path, _Buffer, Root, str]]:
        for path, buffer in self._open.copy().items():
            for root, view in views.items():
                # Buffers are parsed in this process, so not one that has killed a worker.
                name = root.name_of(path)
                if name and not view.holds(name, buffer.digest) and not root.breaks_grammar(name):
                    yield path, buffer, root, name

    def _encode(
        self, name: str, text: str, encoder: Encoder, known: list[VectorTable]
    ) -> list[EncodedFile]:
        """Nothing, if the same text on disk would be skipped."""
        try:
            job = reading.job_for(name, text)
        except Unusable:
            return []
        if job is None:
            return []
        job = job._replace(memo=reading.memo_of(name))
        parsed = worker.parse(job, encoder.bundle.lexicon, self._reparse)
        return [] if isinstance(parsed, worker.Failure) else encoder.encode_packed([parsed], known)
