"""Keeps an HNSW graph over the bases of a root that is too large to scan."""

import threading
from contextlib import suppress
from pathlib import Path

from sencs.errors import describe
from sencs.index import hnsw, sealed
from sencs.index.catalog import View
from sencs.index.hnsw import Hnsw
from sencs.index.sealed import Damaged
from sencs.index.segment import Segment
from sencs.indexing.pool import Pool

SCANNED_UNITS = 200_000  # the most that are left to an exact scan
_WAIT_SECONDS = 1


class HnswBuilder:
    """Works in a thread of its own. Until it is done, and if it fails, searches scan."""

    def __init__(self, folder: Path, pool: Pool, stop: threading.Event) -> None:
        self.problem: str | None = None
        self._folder = folder
        self._pool = pool
        self._stop = stop
        self._graph: Hnsw | None = None
        self._tried: dict[str, int] = {}
        self._thread: threading.Thread | None = None

    def spanning(self, segment: Segment) -> Hnsw | None:
        graph = self._graph
        return graph if graph and segment.name in graph.starts else None

    def follow(self, view: View) -> None:
        bases = {segment.name: len(segment) for segment in view.live if segment.name}
        if bases == self._tried or (self._thread and self._thread.is_alive()):
            return
        self._tried = bases
        if not self._serves(bases):
            self._thread = threading.Thread(target=self._run, args=[bases], daemon=True)
            self._thread.start()
        elif self._graph and bases.keys().isdisjoint(self._graph.starts):
            self._graph = None
            sealed.sweep(self._folder, hnsw.SUFFIX, keep=())

    def join(self) -> None:
        if self._thread:
            self._thread.join()

    def _serves(self, bases: dict[str, int]) -> bool:
        linked = self._graph.starts if self._graph else {}
        return sum(size for name, size in bases.items() if name not in linked) <= SCANNED_UNITS

    def _run(self, bases: dict[str, int]) -> None:
        from filelock import FileLock, Timeout

        self.problem = None
        while not self._stop.is_set():
            try:
                with FileLock(self._folder / "hnsw.lock", _WAIT_SECONDS):
                    self._load()
                    if not self._serves(bases):
                        self._pool.link(self._folder, list(bases))
                        self._load()
            except Timeout:
                continue  # another process is building it
            except Exception as error:  # whatever it is, status must tell of it
                self.problem = f"searches are slower without a vector graph: {describe(error)}"
            return

    def _load(self) -> None:
        for path in self._folder.glob(f"*{hnsw.SUFFIX}"):
            if not self._graph or path.stem != self._graph.name:
                with suppress(Damaged):  # the next graph will take its place
                    self._graph = Hnsw(path)
