"""Columns in code points, as the engine counts them, and in the editor's code units."""

from enum import Enum


class Encoding(Enum):
    UTF8 = "utf-8"
    UTF16 = "utf-16"
    UTF32 = "utf-32"

    def character(self, line: str, column: int) -> int:
        """The offset in code units of a column in code points."""
        codec, width = _CODECS[self]
        return len(line[:column].encode(codec)) // width

    def column(self, line: str, character: int) -> int:
        """The column in code points of an offset in code units."""
        codec, width = _CODECS[self]
        return len(line.encode(codec)[: character * width].decode(codec, "ignore"))


_CODECS = {
    Encoding.UTF8: ("utf-8", 1),
    Encoding.UTF16: ("utf-16-le", 2),
    Encoding.UTF32: ("utf-32-le", 4),
}
