"""A file's bytes, in views that share their offsets."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate, chain

from sencs.analysis.captures import Captures, Extent
from sencs.analysis.unit import CONTROL_EDGE, DATA_EDGE, Span

find_word = re.compile(rb"[\w@\x80-\xff]+").search

_NO_MARKERS = bytes.maketrans(CONTROL_EDGE + DATA_EDGE, b"  ")
_NAMES_AND_DOTS = bytes(b if b == ord(".") or find_word(bytes([b])) else 32 for b in range(256))


def encode(text: str) -> bytes:
    """UTF-8 with one kind of line end."""
    return text.encode("utf-8", "replace").replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def one_line(data: bytes) -> str:
    return b" ".join(data.split()).decode("utf-8", "ignore")


class Source:
    """Each view blanks more than the last.

    `data` is the file, `code` has no comments, `variables` has no literal text either, and
    `names` keeps only the names that are read.
    """

    def __init__(self, data: bytes, captures: Captures) -> None:
        self.data = data
        comments = chain(captures["comment"], captures["doc"])
        self.code = _blank(data, comments).translate(_NO_MARKERS)
        self.variables = _blank(self.code, captures["text"])
        names = _blank(self.variables, captures["def"])
        # A range or a spread reads the name after it; an arrow selects a field, like a dot.
        names = names.replace(b"...", b"   ").replace(b"..", b"  ").replace(b"->", b" .")
        self.names = names.translate(_NAMES_AND_DOTS)
        self.line_starts = [0, *accumulate(len(line) + 1 for line in data.split(b"\n"))]
        self._ascii = data.isascii()

    def reads(self, start: int, end: int) -> list[bytes]:
        """The names that are read here. A field keeps its dot, and so matches no variable."""
        return self.names[start:end].replace(b".", b" .").split()

    def line(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset) - 1

    def span(self, start: int, end: int) -> Span:
        return Span(*self._position(start), *self._position(end))

    def _position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self.line_starts, offset) - 1
        start = self.line_starts[line]
        if self._ascii:
            return line, offset - start
        return line, len(self.data[start:offset].decode("utf-8", "ignore"))


def _blank(data: bytes, extents: Iterable[Extent]) -> bytes:
    blanked = bytearray(data)
    for start, end in extents:
        blanked[start:end] = b" " * (end - start)
    return bytes(blanked)
