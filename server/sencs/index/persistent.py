"""A catalog that outlives its process, and that several processes share.

Every change is made in memory first and written afterwards. So whatever happens to the cache,
searches go on, and what could not be written is written at the next chance.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from sencs.encoder.bundle import Bundle
from sencs.index import cache, sealed, segment_file, siblings
from sencs.index.catalog import Catalog
from sencs.index.records import Entry, Record
from sencs.index.sealed import Damaged
from sencs.index.segment import Segment
from sencs.index.store import Head, Store

if TYPE_CHECKING:
    from filelock import BaseFileLock

_FILES_AT_ONCE = 2_000
_REPAIRED = "the cached index of {} was damaged, so it is built again"
_RESUMED = "indexing of {} was interrupted, and resumes where it stopped"


class PersistentIndex:
    """Belongs to one thread; others may read `catalog.view`, `notice` and `problem`."""

    def __init__(self, root: Path, bundle: Bundle) -> None:
        self.catalog = Catalog(root, bundle.manifest)
        self.notice: str | None = None  # what was mended
        self.problem: str | None = None  # why changes are not being written
        self._root = root.resolve()
        self._version = cache.version_for(bundle.stamp)
        self.folder = cache.folder_for(self._root, self._version)
        self._store: Store | None = None
        self._head = Head()  # as last read or written
        self._pending = 0  # as this process last wrote it
        self._unwritten: set[str] = set()
        self._adopted: set[str] = set()
        self._writing = False
        self._epoch = cache.read_epoch(self.folder)

    @property
    def is_compact(self) -> bool:
        return self._is_written() and not self.catalog.select_merge()

    def catch_up(self) -> set[str]:
        """Takes in what other processes wrote, and returns the names to check against the disk."""
        if self.was_rebuilt_elsewhere():
            self.forget()
        self._attempt(self._read)
        adopted, self._adopted = self._adopted, set()
        return adopted

    def claim(self) -> bool:
        """Tries to become the one writer. False only while another process is."""
        if not self._writing:
            try:
                cache.make(self.folder)
                self._lock.acquire(timeout=0)
                self._writing = True
            except TimeoutError:
                return False
            except OSError as error:
                self._fail(error)
        return True

    def release(self) -> None:
        if self._writing:
            self._writing = False
            self._lock.release()

    def borrow(self, names: Iterable[str]) -> None:
        """Starts a new index from the segments of a sibling. Their files are not live yet."""
        is_new = not (self._head.generation or self._epoch or self.catalog.records)
        if is_new and self.claim() and self._writing:
            linked = siblings.link_segments(self.folder, self._version, names)
            self.catalog.absorb(self._intact(linked))
            self.catalog.publish()

    def update(self, entries: Sequence[Entry], gone: Sequence[str], pending: int) -> None:
        self.catalog.put(entries)
        for name in gone:
            self.catalog.drop(name)
        self.catalog.publish()
        self._unwritten.update(gone, (entry.record.name for entry in entries))
        self._save(pending)
        if self.catalog.has_full_segment_to_merge():
            self.compact(pending)

    def compact(self, pending: int = 0) -> None:
        """Merges the segments that need it, and saves the large ones that come of that."""
        while segments := self.catalog.select_merge():
            self._unwritten.update(self.catalog.merge(segments))
        self._save(pending)
        self.catalog.publish()

    def clear(self) -> None:
        """Empties the index, and tells the other processes that share it to do the same."""
        self._unwritten.update(self.catalog.records)
        self.catalog.clear()
        self.compact()
        with suppress(OSError):  # `problem` tells of a cache that cannot be written
            self._epoch = cache.start_epoch(self.folder)

    def was_rebuilt_elsewhere(self) -> bool:
        return cache.read_epoch(self.folder) not in ("", self._epoch)

    def forget(self) -> None:
        """Lets go of all that is in memory. The next `catch_up` reads the store from its start."""
        self._epoch = cache.read_epoch(self.folder)
        self._head = Head()
        self._unwritten.clear()
        self.catalog.clear()
        self.catalog.publish()

    def close(self) -> None:
        self.release()
        self._disconnect()

    @cached_property
    def _lock(self) -> "BaseFileLock":
        from filelock import FileLock  # slow to import, and only a writer needs it

        return FileLock(self.folder / "writer.lock")

    def _read(self, store: Store) -> None:
        with store.transaction() as head:
            if head == self._head:
                return
            self._load_segments([name for name in head.segments if name not in self._head.segments])
            records = store.records(after=self._head.generation)
            records = [record for record in records if record.name not in self._unwritten]
            self._adopted.update(record.name for record in records)
            for start in range(0, len(records), _FILES_AT_ONCE):
                fetched = (self._fetch(store, it) for it in records[start : start + _FILES_AT_ONCE])
                self.catalog.put(list(filter(None, fetched)))
        self._head = head
        self.catalog.publish()

    def _fetch(self, store: Store, record: Record) -> Entry | None:
        """None if the file went with its segment, and must be read from the disk again."""
        if not record.searchable or self.catalog.has(record):
            return Entry(record)
        file = store.content(record)
        return Entry(record, file) if file else None

    def _intact(self, names: Sequence[str]) -> list[Segment]:
        loaded = []
        for name in names:
            with suppress(Damaged):
                loaded.append(segment_file.load(self.folder, name))
        return loaded

    def _load_segments(self, names: Sequence[str]) -> None:
        if loaded := self._intact(names):
            self.catalog.absorb(loaded)
        # A writer deletes the segments that it has replaced, so only without one is a loss damage.
        if len(loaded) < len(names) and self.claim():
            self.notice = _REPAIRED.format(self._root)

    def _is_written(self) -> bool:
        large = {segment.name for segment in self.catalog.large}
        return not self._unwritten and large == set(self._head.segments)

    def _save(self, pending: int) -> None:
        if self._is_written():
            return
        if not self.claim() and self._unwritten:
            self.problem = "another process holds the cache, so changes are kept in memory"
        if self._writing:
            self._attempt(lambda store: self._write(store, pending))

    def _write(self, store: Store, pending: int) -> None:
        self._read(store)
        if self._head.pending not in (0, self._pending):
            self.notice = self.notice or _RESUMED.format(self._root)
        records = self.catalog.records
        kept = {name for name in self._unwritten if name in records and records[name].lasting}
        try:
            head = Head(self._head.generation + 1, self._save_segments(), pending)
            with store.transaction(write=True):
                entries = (Entry(records[name], self.catalog.loose_content(name)) for name in kept)
                store.write(head, entries, gone=self._unwritten - kept)
            if head.segments != self._head.segments:
                held = (name for segment in self.catalog.large for name in segment.numbers)
                siblings.leave_sketch(self.folder, self._version, held)
            self._head, self._pending = head, pending
            self._unwritten.clear()
        finally:
            sealed.sweep(self.folder, segment_file.SUFFIX, keep=self._head.segments)

    def _save_segments(self) -> tuple[str, ...]:
        for segment in self.catalog.large:
            if not segment_file.is_saved(self.folder, segment) and segment in self.catalog.large:
                name = segment_file.save(self.folder, segment)
                reloaded = segment_file.load(self.folder, name)  # mapped, if it is very large
                self.catalog.absorb([reloaded])
        return tuple(segment.name for segment in self.catalog.large)

    def _attempt(self, step: Callable[[Store], None]) -> None:
        """Runs a step on the store, or on a new one if that is damaged. Never raises."""
        try:
            try:
                step(self._connect())
            except Damaged:
                self.notice = _REPAIRED.format(self._root)
                if self._store:
                    self._store.destroy()
                self._disconnect()
                step(self._connect())
        except (OSError, Damaged) as error:
            self._fail(error)
        else:
            if self._is_written():
                self.problem = None

    def _connect(self) -> Store:
        if self._store and not self._store.is_current():
            self._disconnect()
        if not self._store:
            cache.make(self.folder)
            self._store = Store(self.folder)
            self._head = Head()
            self._unwritten.update(self.catalog.records)
        existed = cache.has_root_note(self.folder)
        if self._store.prepare() and existed:
            self.notice = _REPAIRED.format(self._root)
        if not existed:
            cache.note_root(self.folder, self._root)
        return self._store

    def _disconnect(self) -> None:
        if self._store:
            self._store.close()
            self._store = None

    def _fail(self, error: Exception) -> None:
        cause = getattr(error, "strerror", None) or str(error) or "it is damaged"
        self.problem = f"cannot write {self.folder} ({cause}), so the index is kept in memory"
