"""Brings the index of one root into line with the disk."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, wait
from pathlib import Path

from sencs.index.persistent import PersistentIndex
from sencs.index.records import Entry
from sencs.indexing import reading
from sencs.indexing.backlog import Backlog, Files
from sencs.indexing.pool import Pool, parse
from sencs.indexing.worker import Failure
from sencs.workspace.source import Fingerprint, fingerprint, may_match

_BATCHES_A_WORKER = 10  # enough to keep it busy while a base is written
_BULK_BYTES = 300_000
_COMMIT_SECONDS = 0.25
_FOLLOW_SECONDS = 0.05
_PATIENCE_SECONDS = 5  # with a writer that writes nothing; it may be suspended

Stale = dict[str, Fingerprint | None]  # None for a file that is gone, or no longer counts


class Indexer:
    def __init__(
        self,
        root: Path,
        index: PersistentIndex,
        pool: Pool,
        stop: threading.Event,
        on_progress: Callable[[int], None],
    ) -> None:
        """`on_progress` is told how many files are still to be read."""
        self.listed: frozenset[str] = frozenset()  # the candidates that count
        self._root = root
        self._index = index
        self._pool = pool
        self._stop = stop
        self._on_progress = on_progress

    def check(self, names: Iterable[str]) -> None:
        """Makes the records of these files true, and of any that other processes have written."""
        stale = self._stale({*names, *self._index.catch_up()})
        while (stale or not self._index.is_compact) and not self._stop.is_set():
            self._await_turn(stale)
            self._update(stale)
            if not (stale := self._stale(self._index.catch_up())):
                return

    def _stale(self, names: Iterable[str]) -> Stale:
        records, stale = self._index.catalog.records, {}
        for name in names:
            now = fingerprint(f"{self._root}/{name}") if name in self.listed else None
            if now != (records[name].fingerprint if name in records else None):
                stale[name] = now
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
                stale |= self._stale(adopted)
            self._on_progress(len(self._news(stale)))
            if turn or not stale or time.monotonic() > deadline or self._stop.wait(_FOLLOW_SECONDS):
                return

    def _update(self, stale: Stale) -> None:
        present = {name: now for name, now in sorted(stale.items()) if now}
        news = self._news(present)
        if gone := [name for name in stale if name not in present]:
            self._index.update([], gone, len(news))
        entries: list[Entry] = []
        committed = 0.0
        for batch in self._read_all(present):
            entries += batch
            news.difference_update(entry.record.name for entry in batch)
            if not news or time.monotonic() - committed > _COMMIT_SECONDS:
                self._index.update(entries, [], len(news))
                self._on_progress(len(news))
                entries, committed = [], time.monotonic()

    def _news(self, stale: Mapping[str, Fingerprint | None]) -> set[str]:
        """Leaves out files that are read again only to be sure, so that the state stays `ready`."""
        records = self._index.catalog.records
        return {
            name
            for name, now in stale.items()
            if not (now and name in records and may_match(records[name].fingerprint, now))
        }

    def _read_all(self, files: Files) -> Iterator[list[Entry]]:
        """Keeps every worker fed, and only a few batches in memory."""
        bulk = sum(now[0] for now in files.values()) > _BULK_BYTES
        backlog = Backlog(files)
        left = backlog.batches
        running: set[Future[list[Entry]]] = set()
        while (left or running) and not self._stop.is_set():
            while left and len(running) < _BATCHES_A_WORKER * self._pool.size:
                running.add(self._pool.threads.submit(self._read, backlog, bulk=bulk))
                left -= 1
            done, running = wait(running, _COMMIT_SECONDS, FIRST_COMPLETED)
            yield from (future.result() for future in done)

    def _read(self, backlog: Backlog, *, bulk: bool) -> list[Entry]:
        """Reads one batch, in a thread of the pool."""
        view = self._index.catalog.view
        entries, records, jobs = [], [], []
        with self._pool.worker() as worker:
            for name, now in backlog.take(worker).items():
                record, job = reading.read(self._root, name, now)
                version = job and view.find(name, record.digest)
                if job and not version:
                    records.append(record)
                    jobs.append(job)
                else:
                    entries.append(Entry(record, version))
            parsed = parse(worker, jobs, edited=not bulk)
        for record, outcome in zip(records, self._pool.encode(parsed), strict=True):
            if isinstance(outcome, Failure):
                failed = record._replace(skipped=outcome.reason, lasting=outcome.lasting)
                entries.append(Entry(failed))
            else:
                entries.append(Entry(record, outcome))
        return entries
