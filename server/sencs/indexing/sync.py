"""Brings the index of one root into line with the disk: finds the stale files, and commits."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from pathlib import Path

from sencs.index.persistent import PersistentIndex
from sencs.index.records import Entry
from sencs.indexing.backlog import Backlog
from sencs.indexing.pipeline import Pipeline
from sencs.indexing.pool import Pool
from sencs.indexing.reading import FileRules, Source
from sencs.workspace.fingerprints import Fingerprint, fingerprint

_BATCHES_A_WORKER = 10  # enough to keep it busy while a segment is saved
_COMMIT_SECONDS = 0.25
_FOLLOW_SECONDS = 0.05
_PATIENCE_SECONDS = 5  # with a writer that writes nothing; it may be suspended

Stale = dict[str, Source | None]  # None for a file that is gone, or no longer counts


class Syncer:
    def __init__(
        self,
        root: Path,
        index: PersistentIndex,
        pipeline: Pipeline,
        pool: Pool,
        stop: threading.Event,
        on_progress: Callable[[int], None],
    ) -> None:
        """`on_progress` is told how many files are still to be read."""
        self.listed: Mapping[str, FileRules] = {}  # the candidates of the last scan
        self._root = root
        self._index = index
        self._pipeline = pipeline
        self._pool = pool
        self._stop = stop
        self._on_progress = on_progress

    def sync(self, names: Iterable[str]) -> None:
        """Makes the records of these files true, and of any that other processes have written."""
        stale = self._find_stale({*names, *self._index.catch_up()})
        while (stale or not self._index.is_compact) and not self._stop.is_set():
            self._await_turn(stale)
            self._update(stale)
            if not (stale := self._find_stale(self._index.catch_up())):
                return

    def _find_stale(self, names: Iterable[str]) -> Stale:
        stale: Stale = {}
        for name in names:
            record, rules = self._index.catalog.records.get(name), self.listed.get(name)
            now = fingerprint(f"{self._root}/{name}") if rules else None
            if rules and now:
                if not record or (record.fingerprint, record.rules) != (now, rules):
                    stale[name] = Source(self._root, name, rules, now)
            elif record:
                stale[name] = None
        return stale

    def _await_turn(self, stale: Stale) -> None:
        """While another process writes, takes its work off `stale` rather than doing it twice."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while True:
            turn = self._index.claim()
            if adopted := self._index.catch_up():
                deadline = time.monotonic() + _PATIENCE_SECONDS
                for name in adopted:
                    stale.pop(name, None)
                stale |= self._find_stale(adopted)
            self._on_progress(len(self._changed_files(stale)))
            if turn or not stale or time.monotonic() > deadline or self._stop.wait(_FOLLOW_SECONDS):
                return

    def _update(self, stale: Stale) -> None:
        present = [source for name in sorted(stale) if (source := stale[name])]
        gone = [name for name, source in stale.items() if not source]
        pending = self._changed_files(stale).difference(gone)
        if gone:
            self._index.update([], gone, len(pending))
        entries: list[Entry] = []
        committed = 0.0
        for batch in self._index_all(present):
            entries += batch
            pending.difference_update(entry.record.name for entry in batch)
            if not pending or time.monotonic() - committed > _COMMIT_SECONDS:
                self._index.update(entries, [], len(pending))
                self._on_progress(len(pending))
                entries, committed = [], time.monotonic()

    def _changed_files(self, stale: Stale) -> set[str]:
        """Leaves out files that are read again only to be sure, so that the state stays `ready`."""

        def is_likely_unchanged(source: Source) -> bool:
            record = self._index.catalog.records.get(source.name)
            if not (record and source.fingerprint and record.rules == source.rules):
                return False
            return Fingerprint(*record.fingerprint).may_match(source.fingerprint)

        return {name for name, it in stale.items() if not (it and is_likely_unchanged(it))}

    def _index_all(self, sources: Sequence[Source]) -> Iterator[list[Entry]]:
        """Keeps every worker fed, and only a few batches in memory."""

        def index_batch() -> list[Entry]:
            return self._pipeline.run(backlog, self._pool, self._index.catalog.view)

        backlog = Backlog(sources)
        left = backlog.batches
        running: set[Future[list[Entry]]] = set()
        while (left or running) and not self._stop.is_set():
            while left and len(running) < _BATCHES_A_WORKER * self._pool.size:
                running.add(self._pool.threads.submit(index_batch))
                left -= 1
            done, running = wait(running, _COMMIT_SECONDS, FIRST_COMPLETED)
            yield from (future.result() for future in done)
