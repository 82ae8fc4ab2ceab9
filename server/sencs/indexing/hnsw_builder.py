"""Keeps an HNSW index over the saved segments of a root that is too large to scan."""

import logging
import threading
from contextlib import suppress
from pathlib import Path

from sencs.encoder.bundle import Bundle
from sencs.errors import describe
from sencs.index import hnsw, sealed
from sencs.index.catalog import View
from sencs.index.hnsw import Hnsw
from sencs.index.sealed import Damaged
from sencs.index.segment import Segment
from sencs.indexing.worker import HnswJob
from sencs.indexing.worker_handle import Died, Interrupted, WorkerHandle

SCANNED_UNITS = 200_000  # the most that are left to an exact scan
_LOCK_WAIT_SECONDS = 1
_WITHOUT = "searches are slower without an HNSW index: {}"

Sizes = dict[str, int]  # of saved segments, by name

log = logging.getLogger(__name__)


class HnswBuilder:
    """Has a thread and a worker of its own. Until it is done, and if it fails, searches scan."""

    def __init__(self, folder: Path, bundle: Bundle, threads: int) -> None:
        self.problem: str | None = None
        self._folder = folder
        self._threads = threads
        self._worker = WorkerHandle(bundle)
        self._hnsw: Hnsw | None = None
        self._tried: Sizes = {}
        self._thread: threading.Thread | None = None
        self._stopped = False

    def spanning(self, segment: Segment) -> Hnsw | None:
        current = self._hnsw
        return current if current and segment.name in current.starts else None

    def follow(self, view: View) -> None:
        sizes = {segment.name: len(segment) for segment in view.live if segment.name}
        if sizes == self._tried or (self._thread and self._thread.is_alive()):
            return
        self._tried = sizes
        if not self._is_enough_for(sizes):
            self._thread = threading.Thread(
                target=self._run, args=[sizes], name="sencs-hnsw", daemon=True
            )
            self._thread.start()
        elif self._hnsw and sizes.keys().isdisjoint(self._hnsw.starts):
            self._hnsw = None
            sealed.sweep(self._folder, hnsw.SUFFIX, keep=())

    def close(self) -> None:
        self._stopped = True
        self._worker.close()
        if self._thread:
            self._thread.join()
        self._hnsw = None

    def _is_enough_for(self, sizes: Sizes) -> bool:
        spanned = self._hnsw.starts if self._hnsw else {}
        return sum(size for name, size in sizes.items() if name not in spanned) <= SCANNED_UNITS

    def _run(self, sizes: Sizes) -> None:
        from filelock import FileLock, Timeout

        self.problem = None
        while not self._stopped:
            try:
                with FileLock(self._folder / "hnsw.lock", _LOCK_WAIT_SECONDS):
                    self._load()
                    if not self._is_enough_for(sizes):
                        self._worker.run(HnswJob(self._folder, list(sizes), self._threads))
                        self._load()
            except (Timeout, Interrupted):
                continue  # another process is building it, or this one is closing
            except Died:
                self.problem = _WITHOUT.format("its worker was killed, perhaps for memory")
            except Exception as error:  # whatever it is, status must tell of it
                log.info("building the HNSW index failed", exc_info=True)
                self.problem = _WITHOUT.format(describe(error))
            finally:
                self._worker.dismiss()
            return

    def _load(self) -> None:
        for path in self._folder.glob(f"*{hnsw.SUFFIX}"):
            if not self._hnsw or path.stem != self._hnsw.name:
                with suppress(Damaged):  # the next one will take its place
                    self._hnsw = Hnsw(path)
