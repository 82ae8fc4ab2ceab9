"""One root, and the thread that decides when to look at its files."""

import os
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from sencs.encoder.bundle import Bundle
from sencs.errors import describe
from sencs.index.catalog import View
from sencs.index.persistent import PersistentIndex
from sencs.indexing import memory
from sencs.indexing.hnsw_builder import HnswBuilder
from sencs.indexing.pool import Pool
from sencs.indexing.reading import is_candidate
from sencs.indexing.sync import Indexer
from sencs.workspace import discovery

if TYPE_CHECKING:
    from sencs.workspace.watcher import Watcher

# Events can be lost, so everything is looked at now and then, and often if there are none.
_RESCAN_SECONDS = 60
_POLL_SECONDS = 2
_REST_PER_SCAN = 150  # seconds of rest for each second that a scan takes: under 1% of a core


@dataclass
class _Request:
    names: set[str] = field(default_factory=set)
    everything: bool = False
    rebuild: bool = False
    awaited: bool = False  # the root is not ready until this is done


class Root:
    def __init__(
        self, path: Path, bundle: Bundle, pool: Pool, on_change: Callable[[], None], *, watch: bool
    ) -> None:
        self.path = path  # as it was given, which is how results name it
        self.real = path.resolve()
        self.pending = 0
        self.error: Exception | None = None
        self._on_change = on_change
        self._pool = pool
        self._watch = watch
        self._watcher: Watcher | None = None
        self._stop = threading.Event()
        self._index = PersistentIndex(path, bundle)
        if not os.access(self._index.folder, os.F_OK):
            pool.prepare()
        self._indexer = Indexer(self.real, self._index, pool, self._stop, self._progress)
        self.hnsw_builder = HnswBuilder(self._index.folder, pool, self._stop)
        self._counts = cache(partial(discovery.counts, self.real))
        self._scan_seconds = 0.0
        self._wake = threading.Condition()
        self._next = _Request(everything=True, awaited=True)
        self._current = _Request()
        self._thread = threading.Thread(target=self._run, name="sencs-root", daemon=True)
        self._thread.start()

    @property
    def view(self) -> View:
        return View() if self.error else self._index.catalog.view

    @property
    def busy(self) -> bool:
        with self._wake:
            awaited = self._next.awaited or self._current.awaited
            return awaited or (self.pending > 0 and not self.error)

    @property
    def messages(self) -> list[str]:
        index, watcher = self._index, self._watcher
        error = self.error and describe(self.error)
        said = (
            error,
            index.problem,
            self.hnsw_builder.problem,
            watcher and watcher.problem,
            index.notice,
        )
        return [message for message in (*said, self.view.trouble) if message]

    def name_of(self, path: Path) -> str | None:
        """The name here of a resolved path, which need not exist, if such a file counts."""
        if not path.is_relative_to(self.real):
            return None
        name = path.relative_to(self.real).as_posix()
        counts = name in self._indexer.listed or (is_candidate(name) and self._counts(name))
        return name if counts else None

    def breaks_grammar(self, name: str) -> bool:
        record = self._index.catalog.records.get(name)
        return bool(record and record.digest and record.skipped)

    def refresh(self, *, rebuild: bool = False) -> None:
        with self._wake:
            self._next.everything = self._next.awaited = True
            self._next.rebuild |= rebuild
            self._wake.notify()

    def stop(self) -> None:
        self._stop.set()
        with self._wake:
            self._wake.notify()

    def join(self) -> None:
        self._thread.join()
        self.hnsw_builder.join()

    def _hint(self, names: set[str] | None) -> None:
        with self._wake:
            self._next.everything |= names is None
            self._next.names.update(filter(is_candidate, names or ()))
            self._wake.notify()

    def _run(self) -> None:
        while self._take_request():
            try:
                self._look(self._current)
                self._finish(None)
                if not self._index.is_compact:
                    self._index.compact()
                    self._on_change()
                    memory.give_back()
                if self._watch:  # for one search, a scan is quicker than opening a graph
                    self.hnsw_builder.follow(self.view)
            except Exception as error:  # whatever it is, status must tell of it
                self._finish(error.with_traceback(None))
            finally:
                self._index.release()
        self._index.close()
        if self._watcher:
            self._watcher.close()

    def _take_request(self) -> bool:
        def called() -> bool:
            return self._stop.is_set() or self._next.everything or bool(self._next.names)

        refused = isinstance(self.error, discovery.RootError)
        polling = refused or (self._watcher and self._watcher.problem)
        least = _POLL_SECONDS if polling else _RESCAN_SECONDS
        rest = max(least, _REST_PER_SCAN * self._scan_seconds)
        with self._wake:
            if not self._wake.wait_for(called, rest if self._watch else None):
                self._next.everything = True
            self._current, self._next = self._next, _Request()
        return not self._stop.is_set()

    def _look(self, request: _Request) -> None:
        discovery.check_root(self.real)
        adopted = self._index.catch_up()  # first, so that searches have something to answer from
        if request.rebuild:
            self._index.clear()
        unlisted = request.names - self._indexer.listed
        if request.everything or self.error or any(map(self._is_new, unlisted)):
            self._list()
            self._indexer.check(self._indexer.listed.union(self._index.catalog.records))
        else:
            self._indexer.check(request.names | adopted)

    def _is_new(self, name: str) -> bool:
        return os.path.lexists(self.real / name) and self._counts(name)

    def _list(self) -> None:
        started = time.monotonic()
        try:
            files = discovery.list_files(self.real)
        finally:
            self._scan_seconds = 2 * (time.monotonic() - started)  # as long again to check them
        before = self._indexer.listed
        listed = frozenset(name for name in files if name in before or is_candidate(name))
        self._indexer.listed = before if listed == before else listed
        self._counts.cache_clear()

    def _progress(self, pending: int) -> None:
        self.pending = pending
        self._on_change()

    def _finish(self, error: Exception | None) -> None:
        if self._stop.is_set():
            return
        with self._wake:
            self.error, self.pending, self._current = error, 0, _Request()
        self._on_change()
        if self._watch and not error:
            self._cover()

    def _cover(self) -> None:
        from sencs.workspace.watcher import Watcher  # slow to import, and the CLI needs none

        self._watcher = self._watcher or Watcher(self.real, self._hint)
        self._watcher.cover(self._indexer.listed)
