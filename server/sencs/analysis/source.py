"""A file's bytes, in views that share their offsets."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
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


def outside(extent: Extent, holes: Iterable[Extent]) -> list[Extent]:
    """What the holes leave of an extent. The first and the last piece may be empty."""
    start, end = extent
    pieces: list[Extent] = []
    for hole_start, hole_end in sorted(holes):
        if hole_end <= start or hole_start >= end:
            continue
        if hole_start > start or not pieces:
            pieces.append((start, max(start, hole_start)))
        start = min(hole_end, end)
    return [*pieces, (start, end)]


class Source:
    """Each view blanks more than the last.

    `data` is the file, `code` has no comments, `variables` has no literal text either, and
    `names` keeps only the names that are read.
    """

    def __init__(self, data: bytes, captures: Captures | None = None) -> None:
        captures = captures or defaultdict(list)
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

    def lines_within(self, extent: Extent, first: int, last: int) -> Extent:
        """Some lines of an extent, counted from its first, without the space around them."""
        start, end = extent
        top = self.line(start)
        lines_start, lines_end = self.line_starts[top + first], self.line_starts[top + last + 1]
        return self.trim(max(start, lines_start), min(end, lines_end))

    def join(self, extents: list[Extent]) -> bytes:
        """The text of extents that are in order. What lies between leaves only its line ends."""
        position = extents[0][1]
        parts = [self.data[slice(*extents[0])]]
        for start, end in extents[1:]:
            parts.append(b"\n" * self.data.count(b"\n", position, start) or b" ")
            parts.append(self.data[max(position, start) : end])
            position = max(position, end)
        return b"".join(parts)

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
