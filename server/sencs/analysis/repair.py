"""Finds where half-typed code lacks a quote, an operand, a bracket or an `end`."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from sencs.analysis.masks import Extent, cover, fill

MAX_UNCLOSED = 20  # more than this is not someone typing
_QUOTES_TRIED = 3

_BRACKETS = {b"(": b")", b"[": b"]", b"{": b"}"}
# An assignment with nothing after it, on its line or indented below.
_DANGLING = re.compile(rb"(?m)^([ \t]*+)\S.* [-+*/&|:]?=(?= *\n(?!\n*+\1[ \t{#]))")
# A string that ends on its line, or else in a group, one that seems to start and does not.
_QUOTE = re.compile(
    rb"""["](?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|["'](?<![\w&<"']')(?<!"")(.*)"""
)
# The lines of a block comment up to the first that has no margin of stars, if it gets that far.
_COMMENT_OPENING = re.compile(
    rb"/\*(?:(?!\*/).)*+(?:\n[ \t]*+\*(?!/)(?:(?!\*/).)*+)*+(?=\n(?!\s*+\*/))"
)
_COMMENT_OPENER = re.compile(rb"\s/\*")
_LINE = re.compile(rb"^([ \t]*+)\S.*", re.MULTILINE)
# Lines that stand level with a block's first line, or further out, and are still inside it.
_OUTDENTED = re.compile(
    rb"\s*(?:# *[a-z]|\w+:\s*$|(?:el[si]\w*|when|rescue|ensure|case|default)\b)"
)


class Insertion(NamedTuple):
    offset: int
    text: bytes


class _Open(NamedTuple):
    closer: bytes
    indent: int  # of the line on which its statement starts
    line: int
    offset: int


def with_a_string_closed(
    data: bytes, comments: list[Extent], texts: list[Extent]
) -> Iterator[bytes]:
    """The data, each time with one open quote closed at the end of its line. Offsets stay.

    Up to the quote that is at fault, the extents of comments and literal text can be trusted.
    """
    continued = [(data.find(b"\n", start, end), end + 1) for start, end in texts]
    code = cover(data, [*comments, *(extent for extent in continued if extent[0] >= 0)])
    for quote in islice(filter(attrgetter("lastindex"), _QUOTE.finditer(code)), _QUOTES_TRIED):
        mark, rest = quote[0][:1], quote[1]
        closed = mark + fill(rest[1:]) + mark if rest else b"x"
        yield data[: quote.start()] + closed + data[quote.end() :]


def unclosed_comments(data: bytes, comments: list[Extent], has_error: bool) -> list[Extent]:
    """The opening lines of each block comment that never ends, or only with a later one."""
    unclosed = [
        opening.span()
        for start, end in comments
        if (opening := _COMMENT_OPENING.match(data, start))
        and len(_COMMENT_OPENER.findall(data, opening.end(), end)) >= data.count(b"*/", start, end)
    ]
    if has_error and (last := _COMMENT_OPENER.search(data, data.rfind(b"*/") + 1)):
        opening = _COMMENT_OPENING.match(data, last.start() + 1)
        unclosed += [opening.span()] if opening else []
    return unclosed


def repairs(code: bytes, keywords: str) -> list[Insertion]:
    """What to insert, in order, into code with no comments or literal text, by its indentation.

    `keywords` matches the words that open a block, each in a group named for the closing word.
    """
    insertions = [Insertion(operator.end(), b"x;") for operator in _DANGLING.finditer(code)]
    if keywords or any(code.count(a) > code.count(b) for a, b in _BRACKETS.items()):
        lines, tokens = list(_LINE.finditer(code)), _tokens(keywords)
        lacking: Counter[bytes] = Counter()
        for token in tokens.finditer(code):
            closer = _closer(token)
            lacking[closer or token[0]] += 1 if closer else -1
        unclosed = [block for block in _unclosed(lines, tokens) if lacking[block.closer] > 0]
        if len(unclosed) <= MAX_UNCLOSED:
            for block in sorted(unclosed, key=attrgetter("offset"), reverse=True):
                end = _block_end(lines, block)
                insertions.append(Insertion(end, _closing(block.closer, code[end - 1 : end])))
    return sorted(insertions, key=attrgetter("offset"))


@cache
def _tokens(keywords: str) -> re.Pattern[bytes]:
    closers = [rf"(?<![\w.:-]){word}\b(?![:=-])" for word in re.compile(keywords).groupindex]
    return re.compile("|".join(filter(None, (r"[][(){}]", keywords, *closers))).encode(), re.M)


def _closer(token: re.Match[bytes]) -> bytes | None:
    """What closes a token, if it opens a block."""
    return token.lastgroup.encode() if token.lastgroup else _BRACKETS.get(token[0])


def _unclosed(lines: list[re.Match[bytes]], tokens: re.Pattern[bytes]) -> Iterator[_Open]:
    stack: list[_Open] = []
    margin = 0  # the indent of the line on which the present statement starts
    for number, line in enumerate(lines):
        indent = len(line[1])
        margin = min(margin, indent) if _continues(lines, number) else indent
        for token in tokens.finditer(line.string, *line.span()):
            if closer := _closer(token):
                while stack and _has_ended(stack[-1], number, indent, lines):
                    yield stack.pop()
                stack.append(_Open(closer, margin, number, token.start()))
                continue
            if token.start() == line.end(1):
                while stack and stack[-1].indent > indent:
                    yield stack.pop()
            if any(block.closer == token[0] for block in stack[-MAX_UNCLOSED:]):
                while (block := stack.pop()).closer != token[0]:
                    yield block
                margin = min(margin, block.indent)
    yield from stack


def _continues(lines: list[re.Match[bytes]], number: int) -> bool:
    before = lines[max(number - 1, 0)][0].rstrip()
    return lines[number][0].lstrip()[:1] in b":,.?&|+<=-" or before[-1:] in b",=&|+"


def _has_ended(block: _Open, number: int, indent: int, lines: list[re.Match[bytes]]) -> bool:
    """Whether a line lies outside a block. One with nothing indented may be a namespace."""
    if block.line == number or block.indent < indent or _OUTDENTED.match(lines[number][0]):
        return False
    return block.indent > indent or len(lines[block.line + 1][1]) > indent


def _closing(closer: bytes, before: bytes) -> bytes:
    """A closer, with what it takes to end the statement before it."""
    if closer.isalpha():
        return b"\n" + closer
    return b";}" if closer == b"}" and before not in b"{;," else closer


def _block_end(lines: list[re.Match[bytes]], block: _Open) -> int:
    last = lines[block.line]
    for line in lines[block.line + 1 :]:
        if len(line[1]) <= block.indent and not _OUTDENTED.match(line[0]):
            break
        last = line
    return last.start() + len(last[0].rstrip())
