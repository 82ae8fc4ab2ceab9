"""Finds the lines that a grammar cannot read, so that the rest can be parsed without them.

One such line can cost a file all its definitions: it may open a comment or a string that is never
closed, or use syntax that the grammar lacks. To find it, each paragraph is parsed alone, between
the lines that open and close the blocks around it.
"""

import re
from bisect import bisect
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import groupby, pairwise
from typing import NamedTuple

from sencs.analysis.masks import Extent

_MAX_LEVELS = 6  # of indentation that are searched; a faulty block below them is hidden whole
_MAX_JOINED = 8  # paragraphs that one comment or string is taken to span
_MAX_SUSPECTS = 12  # lines of a faulty paragraph that are each tried as the only fault
# The search stops when it has parsed this many times the size of the file, plus some bytes.
_PASSES = 8
_SPARE_BYTES = 20_000

_LINE = re.compile(rb"^([ \t]*+)\S.*\n?", re.MULTILINE)
_GOES_ON = re.compile(rb"\s*(?:[])}{]|(?:end|el[si]\w*|except|finally|catch|rescue|fi|done)\b)")
_OPENER = re.compile(rb"/\*(?!.*\*/)|\"{3}|'{3}|`|<<[~<-]|\[\[")  # of a comment or a long string
# Directives and the starred lines of a comment say nothing by their indentation.
_UNALIGNED = re.compile(rb"#(?:if|el|end|pragma|region|nullable)|[ \t]*+\*[\s/]")
_CLOSER = re.compile(rb"\s*(?:}[);]*|end)\s*$")


class _Line(NamedTuple):
    start: int
    end: int
    indent: int
    text: bytes


_Parses = Callable[[list[_Line]], bool]


def has_runaway(data: bytes, literals: list[Extent]) -> bool:
    """Whether a comment or a string seems to run on past the end of the block that it starts in."""
    for start, end in literals:
        if data.find(b"\n", start, end - 1) >= 0:
            first_line = data.rfind(b"\n", 0, start) + 1
            indents = [len(line[1]) for line in _LINE.finditer(data, first_line, end)]
            if end >= len(data) - 1 or (indents and min(indents) < indents[0]):
                return True
    return False


class _TooCostly(Exception):
    """The search has parsed as much text as it may."""


def faulty_lines(data: bytes, is_valid: Callable[[bytes], bool]) -> list[Extent]:
    """The lines to hide. `is_valid` tells whether some text has no syntax error."""
    budget = _PASSES * len(data) + _SPARE_BYTES

    def parses(some: list[_Line]) -> bool:
        nonlocal budget
        text = b"".join(line.text for line in prologue + some)
        budget -= len(text)
        if budget < 0:
            raise _TooCostly
        return is_valid(text)

    lines = list(_lines(data))
    prologue = lines[:1] if data.startswith(b"<?") else []  # without it, PHP is plain text
    lines = lines[len(prologue) :]
    hidden: list[Extent] = []
    with suppress(_TooCostly):
        for fault in _faults(lines, parses, 0) if lines else ():
            hidden += [(line.start, line.end) for line in fault]
    return hidden


def _lines(data: bytes) -> Iterator[_Line]:
    """The lines that are not blank."""
    indent = 0
    for line in _LINE.finditer(data):
        if not _UNALIGNED.match(line[0]):
            indent = len(line[1])
        yield _Line(*line.span(), indent, line[0])


def _faults(lines: list[_Line], parses: _Parses, level: int) -> Iterator[list[_Line]]:
    """The faulty lines of each paragraph of a block."""
    margin = min(line.indent for line in lines)
    paragraphs = _paragraphs(lines, margin)
    number = 0
    while number < len(paragraphs):
        paragraph, taken = paragraphs[number], 1
        if not parses(paragraph):
            outer_lines = [line for line in paragraph if line.indent == margin]
            if level < _MAX_LEVELS and outer_lines != paragraph and parses(outer_lines):
                yield from _inner_faults(paragraph, margin, parses, level)
            elif joined := _joined(paragraphs[number : number + _MAX_JOINED], parses):
                taken = joined
            else:
                yield _suspects(paragraph, outer_lines, parses)
        number += taken


def _paragraphs(lines: list[_Line], margin: int) -> list[list[_Line]]:
    """Cuts before a line at the margin, if it follows a blank line or the end of a block."""
    paragraphs = [[lines[0]]]
    for before, line in pairwise(lines):
        ended = before.end < line.start or before.indent > margin or _CLOSER.match(before.text)
        if ended and line.indent == margin and not _GOES_ON.match(line.text):
            paragraphs.append([])
        paragraphs[-1].append(line)
    return paragraphs


def _inner_faults(
    paragraph: list[_Line], margin: int, parses: _Parses, level: int
) -> Iterator[list[_Line]]:
    """Searches each indented block of a paragraph, with the other blocks left out."""
    outer_lines = [line for line in paragraph if line.indent == margin]
    for is_indented, lines in groupby(paragraph, key=lambda line: line.indent > margin):
        if is_indented:
            block = list(lines)
            yield from _faults(block, _between(outer_lines, block[0], parses), level + 1)


def _between(outer_lines: list[_Line], first: _Line, parses: _Parses) -> _Parses:
    """Parses lines at the place of a block, which starts at `first`."""
    place = bisect(outer_lines, first)
    before, after = outer_lines[:place], outer_lines[place:]
    return lambda lines: parses(before + lines + after)


def _joined(paragraphs: list[list[_Line]], parses: _Parses) -> int:
    """How many paragraphs it takes to make the first one valid, or 0."""
    lines = paragraphs[0]
    for count, paragraph in enumerate(paragraphs[1:], 2):
        lines = lines + paragraph
        if parses(lines):
            return count
    return 0


def _suspects(paragraph: list[_Line], outer_lines: list[_Line], parses: _Parses) -> list[_Line]:
    """The one line without which a paragraph is valid, or else all of it."""
    openers = [line for line in paragraph if _OPENER.search(line.text)]
    for suspect in (openers + outer_lines)[:_MAX_SUSPECTS]:
        if parses([line for line in paragraph if line is not suspect]):
            return [suspect]
    return paragraph
