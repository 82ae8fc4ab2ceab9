"""The text of the files that a search looks into: a buffer's, or else the disk's."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from sencs.index.snapshot import Snapshot
from sencs.workspace import source
from sencs.workspace.fingerprints import Fingerprint, fingerprint


class Texts:
    """The index holds no source, so what is shown of a result is read when it is needed."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot

    def path(self, unit: int) -> Path:
        return Path(self._source(unit)[0])

    def text(self, unit: int) -> str:
        """Of a unit's whole file, with one kind of line end. Empty if the file has gone."""
        path, buffer = self._source(unit)
        return one_line_end(_read(path) if buffer is None else buffer)

    def lines(self, unit: int) -> Sequence[str]:
        """Of a unit's whole file. There are none if it has gone."""
        path, buffer = self._source(unit)
        return _file_lines(path, fingerprint(path)) if buffer is None else _buffer_lines(buffer)

    def _source(self, unit: int) -> tuple[str, str | None]:
        masked, local = self._snapshot.locate(unit)
        (number,) = masked.segment.file_numbers(np.array([local]))
        name = masked.segment.files[number].path
        return f"{masked.root}/{name}" if masked.root else name, masked.text


def split_lines(text: str) -> list[str]:
    # Not splitlines: a form feed or U+2028 does not end a line of source.
    return one_line_end(text).split("\n")


def one_line_end(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _read(path: str) -> str:
    try:
        return source.decode(source.read_bytes(path, source.MAX_NOTEBOOK_BYTES))[0]
    except (OSError, source.Unusable):
        return ""


@lru_cache(64)
def _file_lines(path: str, _: Fingerprint | None) -> Sequence[str]:
    return split_lines(text) if (text := _read(path)) else ()


_buffer_lines = lru_cache(4)(split_lines)
