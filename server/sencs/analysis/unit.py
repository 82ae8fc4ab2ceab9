"""What the analysis makes of a file: the units that a search can return."""

from typing import NamedTuple

CONTROL_EDGE = b"\x01"
DATA_EDGE = b"\x02"


class Span(NamedTuple):
    """A stretch of a file. Lines count from 0, columns are code points, the end is exclusive."""

    line: int
    column: int
    end_line: int
    end_column: int


class Unit(NamedTuple):
    """A function, a type or a block of a module.

    The first group of fields is shown to people. The second is UTF-8 for the encoder to read.
    """

    name: str
    container: str | None
    kind: str  # "function", "method", "class", "module" or "constant"
    signature: str  # the header, on one line
    summary: str  # the first sentence of the doc comment, free of markup
    range: Span  # the whole definition
    selection: Span  # its name

    doc: bytes  # the whole doc comment
    code: bytes  # its text without the doc; a type's is its header and what its members leave
    sequence: bytes  # the serialised dependence graph: statements and edge markers, spaced
