"""What a parser is shown in place of text that would confuse it. Every offset stays the same."""

import re
from collections.abc import Callable, Iterable

Extent = tuple[int, int]  # a start and an end, in bytes
Mask = Callable[[bytes], bytes]

_SPACES = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))

# The grammar has room for 383 indents. With tabs, margins under 32 characters make up to 248.
_DEEP_LINE = re.compile(rb"\n([ \t]{32,}+).*")
_MAX_DEEP_INDENTS = 128
_MAGIC = re.compile(rb"^[ \t]*+[%!](?![ =]).*", re.MULTILINE)
_SCRIPT = re.compile(
    rb"""<!--.*?(?:-->|\Z)|<script\b(?:"[^"\n]*+"|[^<>])*+>(.*?)(?:</script|\Z)""", re.DOTALL
)
_KOTLIN_GUARD = re.compile(
    rb"(\n[ \t]*+!?is [\w.]++(?:<[^<>\n]*+>)?\??)( if\b(?s:.{1,300}?))(?= ->)"
)
_KOTLIN_NAME = re.compile(rb"where\b(?!\s++\w++ *:)|get(?<=[})] get)(?= \w)|\[(?<== \[)\]")
_KOTLIN_DOLLARS = re.compile(rb'\$(?<![\w"$]\$)\$++(?="\S)')
_KOTLIN_ACCESSOR_NOTE = re.compile(rb"@\w++(?:\([^()\n]*+\))?(?=\s++get\(\))")
_KOTLIN_ARGUMENTS = rb"""\((?:[^()"]|"(?:[^"\\\n]|\\.)*+"|\((?:[^()]|\([^()]*+\))*+\))*+\)"""
_KOTLIN_TYPE_NOTES = re.compile(
    rb"^((?:@(?!file:)[\w.]{3,}+(?:%s)?+\s++){1,20}+)(?=(?:[a-z]++ )*?(?:class|object|interface) )"
    % _KOTLIN_ARGUMENTS,
    re.MULTILINE,
)
_KOTLIN_ANNOTATION_CLASS = re.compile(rb"annotation(?= class )")
_CSHARP_BRANCH = re.compile(rb"(?<=[;}])\s++#[ \t]*+el(?:se|if)\b.*")
_HEREDOC_START = re.compile(rb"""<<(?<!<<<)-? ?['"]?([A-Z]\w*+)['"]?(?=\s++(?![)*+]))""")
_HEREDOC_END = re.compile(rb"^[ \t]*+([A-Z]\w*+)\)?$", re.MULTILINE)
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
    """Hides what the grammar misreads: `when` guards, keywords as names, `$$"`, annotations."""
    data = _KOTLIN_GUARD.sub(lambda guard: guard[1] + blank(guard[2]), data)
    data = _KOTLIN_NAME.sub(lambda word: fill(word[0]), data)
    data = _KOTLIN_DOLLARS.sub(lambda dollars: blank(dollars[0]), data)
    # An annotated class may be read as an expression. A modifier keeps its range and its meaning.
    data = _KOTLIN_TYPE_NOTES.sub(lambda notes: b"open" + blank(notes[0][4:]), data)
    data = _KOTLIN_ANNOTATION_CLASS.sub(b"public    ", data)
    return _KOTLIN_ACCESSOR_NOTE.sub(lambda note: blank(note[0]), data)


def csharp_branches(data: bytes) -> bytes:
    """The grammar skips an #else. After whole statements, it is joined to the branch before."""
    return _CSHARP_BRANCH.sub(lambda line: blank(line[0]), data)


def bash_gaps(data: bytes) -> bytes:
    """Makes `@test "a title" {` a function, and hides the start of a heredoc that has no end."""
    if b"<<" in data:
        last_offsets = {line[1]: line.start() for line in _HEREDOC_END.finditer(data)}
        unclosed = [
            opener.span()
            for opener in _HEREDOC_START.finditer(data)
            if last_offsets.get(opener[1], 0) < opener.end()
        ]
        data = cover(data, unclosed)
    return _BATS_TEST.sub(lambda test: blank(test[1]) + fill(test[2]) + b"()", data)
