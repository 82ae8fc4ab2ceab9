"""What the analysis makes of a file: the units that a search can return."""

from enum import IntFlag
from typing import NamedTuple

CONTROL_EDGE = b"\x01"
DATA_EDGE = b"\x02"


class Role(IntFlag):
    """What a file is for. It may have several roles, such as a template in an example."""

    CODE = 0
    TEST = 1
    EXAMPLE = 2
    GENERATED = 4  # or vendored
    TEMPLATE = 8
    STYLE = 16
    CONFIGURATION = 32  # CI and build files too
    MESSAGES = 64  # the texts of a user interface, in English or in the default locale
    TRANSLATION = 128  # messages and documents in any other locale
    MIGRATION = 256
    PROSE = 512
    DATA = 1024  # fixtures, snapshots and bulk data
    PREAMBLE = 2048  # imports and licence headers: the role of a unit, never of a file


class Span(NamedTuple):
    """A stretch of a file. Lines count from 0, columns are code points, the end is exclusive."""

    line: int
    column: int
    end_line: int
    end_column: int


class Unit(NamedTuple):
    """A definition, a block of loose text, or one passage of a long definition.

    The first group of fields is shown to people. The second is UTF-8 for the encoder to read.

    Line n of `code` is line `range.line + n` of the file: a doc or a member that is left out
    leaves its line ends behind, and a member its name. One unit of a module has a further line,
    past its range, with the names of the module's definitions.
    """

    name: str
    container: str | None
    kind: str  # "function", "method", "class", "module" or "constant"
    signature: str  # the header, on one line
    summary: str  # the first sentence of the doc comment, free of markup
    range: Span  # the whole definition, or the passage
    selection: Span  # the definition's name

    doc: bytes  # the whole doc comment
    code: bytes  # its text without the doc; a type's is its header and what its members leave
    sequence: bytes  # the serialised dependence graph: statements and edge markers, spaced

    role: Role = Role.CODE
    part: int = 0  # n for a definition's n-th passage, which comes n rows after the definition
