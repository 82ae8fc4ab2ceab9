"""Brings the index of one root into line with the disk."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice
from pathlib import Path

from sencs.engine import reading
from sencs.engine.pool import Pool
from sencs.index.catalog import Entry
from sencs.index.layer import Version
from sencs.index.persistent import PersistentIndex
from sencs.worker import Failure
from sencs.workspace.source import Fingerprint, fingerprint

_BATCH_BYTES = 200_000
_BATCH_FILES = 100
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
        while (stale or not self._index.is_tidy) and not self._stop.is_set():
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
            self._on_progress(len(stale))
            if turn or not stale or time.monotonic() > deadline or self._stop.wait(_FOLLOW_SECONDS):
                return

    def _update(self, stale: Stale) -> None:
        present = {name: now for name, now in sorted(stale.items()) if now}
        pending = len(present)
        if gone := [name for name in stale if name not in present]:
            self._index.update([], gone, pending)
        entries: list[Entry] = []
        committed = 0.0
        for batch in self._read_all(present):
            entries += batch
            pending -= len(batch)
            if not pending or time.monotonic() - committed > _COMMIT_SECONDS:
                self._index.update(entries, [], pending)
                self._on_progress(pending)
                entries, committed = [], time.monotonic()

    def _read_all(self, files: dict[str, Fingerprint]) -> Iterator[list[Entry]]:
        """Keeps every worker fed, and only a few batches in memory."""
        bulk = sum(now[0] for now in files.values()) > _BULK_BYTES
        batches = _batches(files)
        running: set[Future[list[Entry]]] = set()
        while not self._stop.is_set():
            for batch in islice(batches, 3 * self._pool.size - len(running)):
                running.add(self._pool.threads.submit(self._read, batch, bulk=bulk))
            if not running:
                return
            done, running = wait(running, _COMMIT_SECONDS, FIRST_COMPLETED)
            yield from (future.result() for future in done)

    def _read(self, batch: dict[str, Fingerprint], *, bulk: bool) -> list[Entry]:
        """Runs in a thread of the pool."""
        view = self._index.catalog.view
        entries, records, jobs = [], [], []
        for name, now in batch.items():
            record, job = reading.read(self._root, name, now)
            version = job and view.find(name, record.digest)
            if job and not version:
                records.append(record)
                jobs.append(job)
            else:
                entries.append(Entry(record, version))
        outcomes = self._pool.encode(jobs, bulk=bulk) if jobs else []
        for record, outcome in zip(records, outcomes, strict=True):
            if isinstance(outcome, Failure):
                failed = record._replace(skipped=outcome.reason, lasting=outcome.lasting)
                entries.append(Entry(failed))
            else:
                entries.append(Entry(record, Version(record.digest, outcome)))
        return entries


def _batches(files: dict[str, Fingerprint]) -> Iterator[dict[str, Fingerprint]]:
    batch: dict[str, Fingerprint] = {}
    size = 0
    for name, now in files.items():
        batch[name] = now
        size += now[0]
        if size >= _BATCH_BYTES or len(batch) >= _BATCH_FILES:
            yield batch
            batch, size = {}, 0
    if batch:
        yield batch
