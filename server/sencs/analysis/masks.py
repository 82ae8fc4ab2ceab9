"""What a parser is shown in place of text that would confuse it. Every offset stays the same."""

import re
from collections.abc import Callable, Iterable

Extent = tuple[int, int]  # a start and an end, in bytes
Mask = Callable[[bytes], bytes]

_SPACES = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))

_RUST_ITEM_MACRO = re.compile(rb"\n(?!macro_rules)\w++!(?= \{\n\s*+(?:/// |#\[|pub\b|impl\b|fn ))")
# The grammar has room for 383 indents. With tabs, margins under 32 characters make up to 248.
_DEEP_LINE = re.compile(rb"\n([ \t]{32,}+).*")
_MAX_DEEP_INDENTS = 128
_MAGIC = re.compile(rb"^[ \t]*+[%!](?![ =]).*", re.MULTILINE)
_SCRIPT = re.compile(
    rb"""<!--.*?(?:-->|\Z)|<script\b(?:"[^"\n]*+"|[^<>])*+>(.*?)(?:</script|\Z)""", re.DOTALL
)
_KOTLIN_GUARD = re.compile(rb"(\n[ \t]*+!?is [\w.<>*?]++)( if\b(?s:.{1,300}?))(?= ->)")
_KOTLIN_WHERE = re.compile(rb"where\b(?!\s++\w++ *:)")
_KOTLIN_ACCESSOR_NOTE = re.compile(rb"@\w++(?:\([^()\n]*+\))?(?=\s++get\(\))")
_KOTLIN_ANNOTATION_CLASS = re.compile(rb"annotation(?= class )")
_CSHARP_BRANCH = re.compile(rb"(?<=[;}])\s++#[ \t]*+el(?:se|if)\b.*")
_BATS_TEST = re.compile(rb"""(@test ["'])(.{1,300})["'] (?=\{)""")


def blank(text: bytes | bytearray) -> bytes:
    """Spaces, on the same lines."""
    return bytes(text.translate(_SPACES))


def cover(data: bytes, extents: Iterable[Extent], mask: Mask = blank) -> bytes:
    """Masks only the extents."""
    covered, masked = bytearray(data), mask(data)
    for start, end in extents:
        covered[start:end] = masked[start:end]
    return bytes(covered)


def fill(text: bytes | bytearray) -> bytes:
    """One identifier."""
    return b"_" * len(text)


def rewrite(data: bytes, rules: Iterable[tuple[bytes, Mask]]) -> bytes:
    """Applies each rule in turn: its mask replaces the first group of each match of its pattern."""
    shown = bytearray(data)
    for pattern, mask in rules:
        for start, end in [match.span(1) for match in re.finditer(pattern, shown)]:
            shown[start:end] = mask(bytes(shown[start:end]))
    return bytes(shown)


def rust_macros(data: bytes) -> bytes:
    """Makes `cfg_unix! { fn f() {} }` a block, so that the items in it are parsed."""
    return _RUST_ITEM_MACRO.sub(lambda macro: blank(macro[0]), data)


def markup(data: bytes) -> bytes:
    """Hides all of a component but its script blocks."""
    shown = bytearray(blank(data))
    for script in _SCRIPT.finditer(data):
        if script[1]:
            shown[script.start(1) : script.end(1)] = script[1]
    return bytes(shown)


def python_depth(data: bytes) -> bytes:
    """Hides the deep lines of text with hundreds of indents, which overrun the grammar's memory."""
    if len(set(_DEEP_LINE.findall(data))) <= _MAX_DEEP_INDENTS:
        return data
    return _DEEP_LINE.sub(lambda line: blank(line[0]), data)


def magics(data: bytes) -> bytes:
    """Hides a notebook's `%magic` and `!shell` lines."""
    return python_depth(_MAGIC.sub(lambda line: blank(line[0]), data))


def kotlin_gaps(data: bytes) -> bytes:
    """Hides what the grammar misreads: `when` guards, `where` as a name and some annotations."""
    data = _KOTLIN_GUARD.sub(lambda guard: guard[1] + blank(guard[2]), data)
    data = _KOTLIN_WHERE.sub(lambda word: fill(word[0]), data)
    data = _KOTLIN_ANNOTATION_CLASS.sub(b"public    ", data)
    return _KOTLIN_ACCESSOR_NOTE.sub(lambda note: blank(note[0]), data)


def csharp_branches(data: bytes) -> bytes:
    """The grammar skips an #else. After whole statements, it is joined to the branch before."""
    return _CSHARP_BRANCH.sub(lambda line: blank(line[0]), data)


def bats_tests(data: bytes) -> bytes:
    """Makes `@test "a title" {` a function."""
    return _BATS_TEST.sub(lambda test: blank(test[1]) + fill(test[2]) + b"()", data)
