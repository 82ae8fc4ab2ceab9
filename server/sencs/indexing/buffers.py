"""Indexes the texts that are open in an editor. They live in memory only."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import wait
from typing import NamedTuple

from sencs.errors import describe
from sencs.index.catalog import View
from sencs.index.records import Entry, Record
from sencs.index.segment import Segment
from sencs.indexing.backlog import Backlog
from sencs.indexing.documents import Buffer, Document, Version
from sencs.indexing.pipeline import Pipeline
from sencs.indexing.pool import Pool
from sencs.indexing.root import Root
from sencs.indexing.worker_handle import Interrupted

WAIT_SECONDS = 0.6  # the longest that a search waits for buffers
_PAUSE_SECONDS = 0.3  # in typing, after which a buffer is indexed though no search has asked
_SLOW_SECONDS = 1.0  # a parse that has taken this long gives way to newer work
_CHECK_SECONDS = 0.1
_WARMED_CHARACTERS = 300_000  # a larger file is not parsed until it is edited

log = logging.getLogger(__name__)


class Draft(NamedTuple):
    """An indexed buffer. In a search it hides the file of its name."""

    version: Version
    record: Record
    segment: Segment  # with no file in it, if the same text on disk would be skipped


class Buffers:
    """Setting a text costs nothing: a thread indexes it when typing pauses, or a search asks."""

    def __init__(
        self,
        pipeline: Pipeline,
        roots: Callable[[], Sequence[Root]],
        on_change: Callable[[], None],
    ) -> None:
        self._pipeline = pipeline
        self._roots = roots
        self._on_change = on_change
        self._pool = Pool.for_buffers(pipeline.encoder.bundle)
        self._open: dict[Document, Buffer] = {}  # the latest edited comes last
        self._drafts: dict[Document, Draft] = {}
        self._postponed: dict[Document, str] = {}  # digests of slow texts that gave way to others
        self._wake = threading.Condition()
        self._due_at: float | None = None  # when the thread is next to look for work
        self._busy_since: float | None = None
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="sencs-buffers", daemon=True)

    def set(self, buffer: Buffer) -> None:
        with self._wake:
            if self._open.get(buffer.document) == buffer:
                return
            is_new = self._open.pop(buffer.document, None) is None
            self._open[buffer.document] = buffer
            self._schedule(0 if is_new else _PAUSE_SECONDS)

    def remove(self, document: Document) -> None:
        with self._wake:
            self._open.pop(document, None)
            self._postponed.pop(document, None)
            self._drafts.pop(document, None)
            self._share_drafts()
        self._on_change()

    def forget(self) -> None:
        """Has every text indexed anew."""
        with self._wake:
            self._drafts.clear()
            self._share_drafts()

    def text(self, document: Document) -> str | None:
        buffer = self._open.get(document)
        return buffer.text if buffer else None

    def latest(self) -> list[Draft]:
        """The drafts that are up to date, without waiting for the others."""
        return [it for it in self._drafts.copy().values() if self._is_current(it.version)]

    def drafts(self) -> tuple[list[Draft], list[Version]]:
        """The drafts for a search to see, and the versions that were not ready in time.

        In place of such a version, a search sees the one before it.
        """
        deadline = time.monotonic() + WAIT_SECONDS
        new_enough: list[Version] = []  # a buffer may be edited, saved or closed during the wait
        while True:
            wanted = [version for version in self._versions() if not version.is_on_disk]
            new_enough += wanted
            with self._wake:
                ready = {it.document for it in new_enough if self._is_done(it)}
                unready = self._open.keys() - ready
                late = [version for version in wanted if version.document in unready]
                if late:
                    self._schedule(0)
                # Once a parse has had its time, later searches do not wait for it again.
                until = min(deadline, (self._busy_since or deadline) + WAIT_SECONDS)
                if not late or self._closed or time.monotonic() >= until:
                    found = ((self._drafts.get(version.document), version) for version in wanted)
                    return [it for it, new in found if it and it.version.root is new.root], late
                self._wake.wait(min(_CHECK_SECONDS, until - time.monotonic()))

    def close(self) -> None:
        with self._wake:
            self._closed = True
            self._wake.notify_all()
        self._pool.close()
        if self._thread.ident is not None:
            self._thread.join()

    def _schedule(self, delay: float) -> None:
        due_at = time.monotonic() + delay
        is_due = self._due_at is not None and self._due_at <= time.monotonic()
        if not is_due and not self._closed:
            self._due_at = due_at
            self._wake.notify_all()
            if self._thread.ident is None:
                self._thread.start()

    def _versions(self) -> list[Version]:
        roots = self._roots()
        versions = (buffer.version(roots) for buffer in self._open.copy().values())
        return [version for version in versions if version]

    def _is_current(self, version: Version) -> bool:
        return self.text(version.document) == version.source.text

    def _is_done(self, version: Version) -> bool:
        draft = self._drafts.get(version.document)
        return bool(draft and draft.version == version)

    def _run(self) -> None:
        while self._await_work():
            try:
                if version := self._next_version():
                    self._index(version)
            except Exception:  # the thread must outlive any one buffer
                log.info("indexing the buffers failed", exc_info=not self._closed)
            finally:
                with self._wake:
                    self._busy_since = None

    def _await_work(self) -> bool:
        with self._wake:
            while not self._closed and (self._due_at is None or time.monotonic() < self._due_at):
                self._wake.wait(self._due_at and self._due_at - time.monotonic())
            self._due_at, self._busy_since = None, time.monotonic()
            return not self._closed

    def _next_version(self) -> Version | None:
        """The latest edit. With none, the file last opened, so that its first edit is quick."""
        versions = self._versions()
        if waiting := self._waiting(versions):
            return max(reversed(waiting), key=lambda it: not self._is_postponed(it))
        for last in versions[-1:]:
            is_small = len(last.source.text or "") <= _WARMED_CHARACTERS
            if is_small and last.document not in self._drafts:
                return last
        return None

    def _waiting(self, versions: Sequence[Version]) -> list[Version]:
        return [it for it in versions if not it.is_on_disk and not self._is_done(it)]

    def _is_postponed(self, version: Version) -> bool:
        return self._postponed.get(version.document) == version.digest

    def _index(self, version: Version) -> None:
        view = version.root.view if version.root else View()
        backlog = Backlog([version.source])
        running = self._pool.threads.submit(self._pipeline.run, backlog, self._pool, view)
        timeout = _SLOW_SECONDS
        while not wait([running], timeout).done:
            timeout = _CHECK_SECONDS
            if self._must_give_way(version):
                self._pool.interrupt()
        try:
            (entry,) = running.result()
            self._commit(version, entry)
        except Interrupted:
            self._postponed[version.document] = version.digest
        except Exception as error:  # whatever it is, status must tell of it
            log.info("indexing the buffer %r failed", version.source.name, exc_info=True)
            self._commit(version, Entry(Record(version.source.name, skipped=describe(error))))
        with self._wake:
            if self._due_at is None:
                self._schedule(0)  # for any other buffer that waits

    def _must_give_way(self, version: Version) -> bool:
        others = [it for it in self._waiting(self._versions()) if it != version]
        return not self._is_current(version) or not all(map(self._is_postponed, others))

    def _commit(self, version: Version, entry: Entry) -> None:
        files = [entry.file] if entry.file else []
        segment = Segment.build(files, self._pipeline.encoder.bundle.manifest)
        with self._wake:
            if version.document in self._open:
                self._drafts[version.document] = Draft(version, entry.record, segment)
                self._share_drafts()
            self._busy_since = None
            self._wake.notify_all()
        self._on_change()

    def _share_drafts(self) -> None:
        self._pipeline.drafts = [draft.segment for draft in self._drafts.values()]
