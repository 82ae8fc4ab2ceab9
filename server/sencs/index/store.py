"""The SQLite file that holds the records of one index, and the files that came one by one."""

import marshal
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import xxhash

from sencs.encoder.encoded import UNIT, EncodedFile
from sencs.index.records import Entry, Record
from sencs.index.sealed import Damaged
from sencs.terms.packed import FileInfo

_FILE = "index.sqlite"

# Contents have a table of their own so that reading every record touches few pages.
_SCHEMA = """
PRAGMA page_size = 16384;
PRAGMA journal_mode = WAL;
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS head (id INTEGER PRIMARY KEY, value BLOB);
CREATE TABLE IF NOT EXISTS records (name BLOB PRIMARY KEY, generation INTEGER, value BLOB);
CREATE TABLE IF NOT EXISTS contents (name BLOB PRIMARY KEY, digest TEXT, value BLOB);
CREATE INDEX IF NOT EXISTS by_generation ON records (generation);
PRAGMA user_version = 1;
COMMIT;
"""
_OUTSIDE_CAUSES = ("BUSY", "LOCKED", "PROTOCOL", "FULL", "READONLY", "CANTOPEN", "IOERR", "PERM")


class Head(NamedTuple):
    generation: int = 0  # raised by every write
    segments: tuple[str, ...] = ()  # the names of the saved segments
    pending: int = 0  # files that the last writer had still to read


class Store:
    """Raises Damaged, or OSError when the cause lies outside the file."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / _FILE
        with _translated():
            self._db = sqlite3.connect(self._path, timeout=2, isolation_level=None)
        self._inode = self._path.stat().st_ino

    def prepare(self) -> bool:
        """Makes the tables if there are none yet, and says whether it did."""
        with _translated():
            # Every value carries a checksum, so a power cut costs a rebuild at worst.
            self._db.execute("PRAGMA synchronous = OFF")
            self._db.execute("PRAGMA journal_size_limit = 16000000")
            if self._db.execute("PRAGMA user_version").fetchone()[0]:
                return False
            self._db.executescript(_SCHEMA)
            return True

    def is_current(self) -> bool:
        """False once the file has been deleted, or replaced by another process."""
        try:
            return self._path.stat().st_ino == self._inode
        except OSError:
            return False

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[Head]:
        """The only way to the methods below."""
        with _translated(), self._db:
            self._db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            row = self._db.execute("SELECT value FROM head").fetchone()
            yield Head(*_unseal(row[0])) if row else Head()

    def records(self, after: int) -> list[Record]:
        """Those written since a generation."""
        rows = self._db.execute("SELECT value FROM records WHERE generation > ?", (after,))
        return [Record(*_unseal(value)) for (value,) in rows]

    def content(self, record: Record) -> EncodedFile | None:
        """None if a saved segment held the file when its record was written."""
        query = "SELECT value FROM contents WHERE name = ?"
        if not (row := self._db.execute(query, (os.fsencode(record.name),)).fetchone()):
            return None
        file = _unpack(row[0])
        if (file.info.digest, file.info.path) != (record.digest, record.name):
            raise Damaged
        return file

    def write(self, head: Head, entries: Iterable[Entry], gone: Iterable[str]) -> None:
        run = self._db.execute
        run("REPLACE INTO head VALUES (0, ?)", (_seal(tuple(head)),))
        for name in map(os.fsencode, gone):
            run("DELETE FROM records WHERE name = ?", (name,))
            run("DELETE FROM contents WHERE name = ?", (name,))
        for record, file in entries:
            name = os.fsencode(record.name)
            row = (name, head.generation, _seal(tuple(record)))
            run("REPLACE INTO records VALUES (?, ?, ?)", row)
            stored = run("SELECT digest FROM contents WHERE name = ?", (name,)).fetchone()
            if file is None:
                run("DELETE FROM contents WHERE name = ?", (name,))
            elif stored != (record.digest,):
                run("REPLACE INTO contents VALUES (?, ?, ?)", (name, record.digest, _pack(file)))

    def close(self) -> None:
        self._db.close()

    def destroy(self) -> None:
        """Closes, and deletes the file unless another process has replaced it already."""
        current = self.is_current()
        self.close()
        if current:
            for suffix in ("-wal", "-shm", ""):
                self._path.with_name(f"{_FILE}{suffix}").unlink(missing_ok=True)


def in_use(folder: Path) -> bool:
    """Whether any process has the store open: in WAL mode, each holds a shared lock on it."""
    with suppress(sqlite3.Error), closing(sqlite3.connect(folder / _FILE, timeout=0)) as db:
        try:
            db.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK;")
        except sqlite3.OperationalError as error:
            return error.sqlite_errorname.startswith("SQLITE_BUSY")
    return False


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if any(cause in getattr(error, "sqlite_errorname", "") for cause in _OUTSIDE_CAUSES):
            raise OSError(str(error)) from error
        raise Damaged from error
    except UnicodeDecodeError as error:  # SQLite's message quotes the damaged schema
        raise Damaged from error


def _pack(file: EncodedFile) -> bytes:
    arrays = (
        file.units.tobytes(),
        file.terms.tobytes(),
        file.lines.tobytes(),
        file.vectors.tobytes(),
    )
    return _seal((tuple(file.info), file.labels, *arrays, file.vectors.shape))


def _unpack(value: object) -> EncodedFile:
    info, labels, units, terms, lines, vectors, shape = _unseal(value)
    return EncodedFile(
        info=FileInfo(*info),
        units=np.frombuffer(units, UNIT),
        terms=np.frombuffer(terms, np.uint32),
        lines=np.frombuffer(lines, np.uint16),
        labels=labels,
        vectors=np.frombuffer(vectors, np.int8).reshape(shape),
    )


def _seal(value: Any) -> bytes:
    """SQLite checks its own structure but not the values in it, so each gets a checksum."""
    content = marshal.dumps(value, 4)
    return xxhash.xxh3_64_digest(content) + content


def _unseal(sealed: object) -> Any:
    if not isinstance(sealed, bytes) or xxhash.xxh3_64_digest(sealed[8:]) != sealed[:8]:
        raise Damaged
    return marshal.loads(sealed[8:])
