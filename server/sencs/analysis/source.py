"""A file's bytes, in views that share their offsets."""

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate, chain

from sencs.analysis.language import Captures
from sencs.analysis.masks import Extent, cover
from sencs.analysis.unit import CONTROL_EDGE, DATA_EDGE, Span

MAX_NAME = 200
MAX_SIGNATURE = 300

find_word = re.compile(rb"[\w@\x80-\xff]+").search
find_variables = re.compile(rb"(?<![\w.@\x80-\xff])[A-Za-z_@\x80-\xff][\w@\x80-\xff]*").findall

_CONTINUATION = re.compile(rb"[\x80-\xbf]")  # a byte of UTF-8 that starts no character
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
        self.code = cover(data, comments).translate(_NO_MARKERS)
        self.variables = cover(self.code, captures["text"])
        names = cover(self.variables, captures["def"])
        # A range or a spread reads the name after it; an arrow selects a field, like a dot.
        names = names.replace(b"...", b"   ").replace(b"..", b"  ").replace(b"->", b" .")
        self.names = names.translate(_NAMES_AND_DOTS)
        self.line_starts = [0, *accumulate(map(len, (data + b"\n").splitlines(keepends=True)))]
        self._continuations = (
            [] if data.isascii() else [b.start() for b in _CONTINUATION.finditer(data)]
        )

    def reads(self, extents: list[Extent]) -> list[bytes]:
        """The names that are read here. A field keeps its dot, and so matches no variable."""
        text = b""
        for start, end in extents:
            text += b" " + self.names[start:end]
        return text.replace(b".", b" .").split()

    def line(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset) - 1

    def lines_after(self, offset: int, count: int) -> int:
        """The start of a later line, or an offset past the end."""
        return self.line_starts[min(self.line(offset) + count, len(self.line_starts) - 1)]

    def trim(self, start: int, end: int) -> Extent:
        text = self.data[start:end].rstrip()
        end = start + len(text)
        return end - len(text.lstrip()), end

    def span(self, start: int, end: int) -> Span:
        starts = self.line_starts
        line, end_line = self.line(start), self.line(end)
        if self._continuations:
            columns = self._characters(starts[line], start), self._characters(starts[end_line], end)
            return Span(line, columns[0], end_line, columns[1])
        return Span(line, start - starts[line], end_line, end - starts[end_line])

    def _characters(self, start: int, end: int) -> int:
        extra = self._continuations
        return end - start - (bisect_left(extra, end) - bisect_left(extra, start))
