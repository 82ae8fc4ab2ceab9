"""One root, and the thread that decides when to scan it and what to sync."""

import logging
import os
import threading
import time
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from sencs.errors import describe
from sencs.index.catalog import View
from sencs.index.persistent import PersistentIndex
from sencs.index.records import Record
from sencs.indexing import memory
from sencs.indexing.hnsw_builder import HnswBuilder
from sencs.indexing.pipeline import Pipeline
from sencs.indexing.pool import Pool
from sencs.indexing.reading import FileRules, is_candidate, rules_for
from sencs.indexing.sync import Syncer
from sencs.workspace import discovery
from sencs.workspace.attributes import Attributes
from sencs.workspace.paths import real_path
from sencs.workspace.roots import RootError, check_root

if TYPE_CHECKING:
    from sencs.workspace.watcher import Watcher

# Events can be lost, so everything is scanned now and then, and often if there are no events.
_RESCAN_SECONDS = 60
_POLL_SECONDS = 2
_REST_PER_SCAN = 150  # seconds of rest for each second that a scan takes: under 1% of a core
_QUICK_SCAN_SECONDS = 0.04
_TICK_SECONDS = 0.5  # between checks for a rebuild by another process
_NOTICE_SECONDS = 5  # how long status tells of a repair that is done

log = logging.getLogger(__name__)


@dataclass
class _Request:
    names: set[str] = field(default_factory=set)
    everything: bool = False
    rebuild: bool = False
    awaited: bool = False  # the root is not ready until this is done


class Root:
    def __init__(
        self,
        path: Path,
        pipeline: Pipeline,
        pool: Pool,
        on_change: Callable[[], None],
        *,
        watch: bool,
    ) -> None:
        bundle = pipeline.encoder.bundle
        self.path = path  # as it was given, which is how results name it
        self.real = real_path(path)
        self.pending = 0
        self.error: Exception | None = None  # of the last pass
        self.scan_notice: str | None = None
        self.unknown: Mapping[str, int] = {}  # how many files are of no known kind, by suffix
        self._on_change = on_change
        self._watch = watch
        self._watcher: Watcher | None = None
        self._stop = threading.Event()
        self._index = PersistentIndex(path, bundle)
        if not os.access(self._index.folder, os.F_OK):
            pool.prepare()
        self._syncer = Syncer(self.real, self._index, pipeline, pool, self._stop, self._progress)
        self.hnsw_builder = HnswBuilder(self._index.folder, bundle, pool.size)
        self._unlisted: dict[str, FileRules | None] = {}  # what `rules_of` found since the scan
        self._scan_seconds = 0.0
        self._has_synced = False
        self._notice_expires = 0.0
        self._wake = threading.Condition()
        self._next = _Request(everything=True, awaited=True)
        self._current = _Request()
        self._thread = threading.Thread(target=self._run, name="sencs-root", daemon=True)
        self._thread.start()

    @property
    def has_failed(self) -> bool:
        """After any other error the last good view stays, and the pass is tried again."""
        return isinstance(self.error, RootError) or bool(self.error and not self._has_synced)

    @property
    def view(self) -> View:
        return View() if isinstance(self.error, RootError) else self._index.catalog.view

    @property
    def busy(self) -> bool:
        with self._wake:
            awaited = self._next.awaited or self._current.awaited
            return awaited or (self.pending > 0 and not self.error)

    @property
    def messages(self) -> list[str]:
        index, watcher = self._index, self._watcher
        messages = (
            self.error and describe(self.error),
            self.scan_notice,
            index.problem,
            self.hnsw_builder.problem,
            watcher and watcher.problem,
            index.notice,
            self.view.trouble,
        )
        return [message for message in messages if message]

    def name_of(self, path: Path) -> str | None:
        """The name here of a resolved path."""
        return path.relative_to(self.real).as_posix() if path.is_relative_to(self.real) else None

    def rules_of(self, name: str) -> FileRules | None:
        """The rules for a file, which need not exist. None if it would not be indexed."""
        if rules := self._syncer.listed.get(name):
            return rules
        unlisted = self._unlisted
        if name not in unlisted:
            rules = rules_for(self.real, name, Attributes(self.real))
            counts = is_candidate(name, rules) and discovery.included(self.real, [name])
            unlisted[name] = rules if counts else None
        return unlisted[name]

    def record_of(self, name: str) -> Record | None:
        return self._index.catalog.records.get(name)

    def refresh(self, *, rebuild: bool = False) -> None:
        with self._wake:
            self._next.everything = self._next.awaited = True
            self._next.rebuild |= rebuild
            self._wake.notify()

    def catch_up(self) -> None:
        """Sees all that was written before now. Where a scan is slow, events are trusted."""
        is_heard = (
            self._scan_seconds > _QUICK_SCAN_SECONDS and self._watcher and self._watcher.flush()
        )
        with self._wake:
            self._next.everything |= not is_heard
            self._next.awaited = True
            self._wake.notify()

    def stop(self) -> None:
        self._stop.set()
        with self._wake:
            self._wake.notify()

    def join(self) -> None:
        self._thread.join()

    def _on_events(self, names: set[str] | None) -> None:
        with self._wake:
            self._next.everything |= names is None
            self._next.names.update(names or ())
            self._wake.notify()

    def _run(self) -> None:
        while self._take_request():
            try:
                self._sync(self._current)
                self._finish(None)
                if not self._index.is_compact:
                    self._index.compact()
                    self._on_change()
                    memory.give_back()
                if self._watch:  # for one search, a scan is quicker than opening an HNSW index
                    self.hnsw_builder.follow(self.view)
            except Exception as error:  # whatever it is, status must tell of it
                if not self._stop.is_set() and str(error) != str(self.error):
                    log.info("a pass over %s failed", self.real, exc_info=True)
                self._finish(error.with_traceback(None))
            finally:
                self._index.release()
        if self._watcher:
            self._watcher.close()
        self.hnsw_builder.close()
        self._index.close()
        self._index.forget()
        memory.give_back()

    def _take_request(self) -> bool:
        """Waits until there is something to do. False once the root is stopped."""

        def is_called() -> bool:
            return self._stop.is_set() or self._next != _Request()

        polling = self.error or (self._watcher and self._watcher.problem)
        least = _POLL_SECONDS if polling else _RESCAN_SECONDS
        rescan_at = time.monotonic() + max(least, _REST_PER_SCAN * self._scan_seconds)
        while True:
            with self._wake:
                self._next.everything |= self._watch and time.monotonic() > rescan_at
                if self._wake.wait_for(is_called, _TICK_SECONDS if self._watch else None):
                    self._current, self._next = self._next, _Request()
                    return not self._stop.is_set()
            self._tick()

    def _tick(self) -> None:
        if self._index.was_rebuilt_elsewhere():
            self.refresh()
            self._on_change()
        if self._index.notice and time.monotonic() > self._notice_expires:
            self._index.notice = None
            self._on_change()

    def _sync(self, request: _Request) -> None:
        check_root(self.real)
        was_rebuilt = self._index.was_rebuilt_elsewhere()
        adopted = self._index.catch_up()  # first, so that searches have something to answer from
        if request.rebuild:
            self._index.clear()
        unlisted = {name for name in request.names if name not in self._syncer.listed}
        if request.everything or was_rebuilt or self.error or not self._list_new(unlisted):
            others = self._scan()
            self._index.borrow(self._syncer.listed)
            self._syncer.sync({*self._syncer.listed, *self._index.catalog.records})
            self._count_unknown(others)
        else:
            self._syncer.sync((request.names & self._syncer.listed.keys()) | adopted)

    def _list_new(self, names: set[str]) -> bool:
        """Lists those that count. False if one is no plain file, which only a scan can judge."""
        attributes = Attributes(self.real)
        present = (name for name in names if os.path.lexists(f"{self.real}/{name}"))
        rules = {name: rules_for(self.real, name, attributes) for name in present}
        candidates = [name for name in rules if is_candidate(name, rules[name])]
        new = discovery.included(self.real, candidates) if candidates else set()
        if any((self.real / name).is_symlink() or not (self.real / name).is_file() for name in new):
            return False
        if new:
            self._syncer.listed = {**self._syncer.listed, **{name: rules[name] for name in new}}
        return True

    def _scan(self) -> list[str]:
        """Lists the candidates, and returns the other names."""
        started = time.monotonic()
        try:
            names, self.scan_notice = discovery.scan(self.real)
        finally:
            self._scan_seconds = 2 * (time.monotonic() - started)  # as long again to check them
        attributes, before = Attributes(self.real), self._syncer.listed
        listed, others = {}, []
        for name in names:
            rules = rules_for(self.real, name, attributes)
            if before.get(name) == rules or is_candidate(name, rules):
                listed[name] = rules
            else:
                others.append(name)
        self._syncer.listed = before if listed == before else listed
        self._unlisted = {}
        return others

    def _count_unknown(self, names: list[str]) -> None:
        records = self._index.catalog.records.values()
        names += [record.name for record in records if not (record.digest or record.skipped)]
        self.unknown = Counter(Path(name).suffix.lower() for name in names)

    def _progress(self, pending: int) -> None:
        self.pending = pending
        self._on_change()

    def _finish(self, error: Exception | None) -> None:
        if self._stop.is_set():
            return
        with self._wake:
            if self._current.awaited or self.pending:
                self._notice_expires = time.monotonic() + _NOTICE_SECONDS
            self._has_synced |= not error
            self.error, self.pending, self._current = error, 0, _Request()
        self._on_change()
        if self._watch and not error:
            self._update_watches()

    def _update_watches(self) -> None:
        from sencs.workspace.watcher import Watcher  # slow to import, and the CLI needs none

        self._watcher = self._watcher or Watcher(self.real, self._on_events)
        self._watcher.update_watches(self._syncer.listed)
