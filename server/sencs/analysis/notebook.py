"""The code cells of a Jupyter notebook, and where each of their characters lies in its JSON."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from operator import itemgetter

from sencs.analysis.unit import Span

_decode = json.JSONDecoder(strict=False).raw_decode
_skip = re.compile(r"[\s,:]*").match
_LINE_END = re.compile(r"\r\n?|\n")
_ESCAPE = re.compile(r"(?is)\\(?:ud[89ab]..\\ud[c-f]..|u....|.)")
_BASE64 = re.compile(r"(?<![\w+/])(?:[A-Za-z0-9+/]{76,}+=*+(?:\\n)?)++")


class Cell:
    """A cell's code. `locate` turns a span of that code into a span of the notebook."""

    def __init__(self, notebook: str, notebook_lines: list[int], strings: list[int]) -> None:
        self.text = "".join(_decode(notebook, start)[0] for start in strings)
        self._notebook = notebook
        self._notebook_lines = notebook_lines
        self._strings = strings
        self._lines = _line_starts(self.text)

    def locate(self, span: Span) -> Span:
        first = self._lines[span.line] + span.column
        last = self._lines[span.end_line] + span.end_column - 1
        start = self._extent(min(first, len(self.text) - 1))[0]
        end = self._extent(last)[1] if last >= first else start
        return Span(*self._position(start), *self._position(end))

    def _extent(self, character: int) -> tuple[int, int]:
        index, offset = self._runs[bisect_right(self._runs, character, key=itemgetter(0)) - 1]
        offset += character - index
        escape = _ESCAPE.match(self._notebook, offset)
        return offset, escape.end() if escape else offset + 1

    @cached_property
    def _runs(self) -> list[tuple[int, int]]:
        """Where each stretch without escapes starts, in the code and in the notebook."""
        runs, index = [], 0
        for start in self._strings:
            offset, end = start + 1, _decode(self._notebook, start)[1] - 1
            runs.append((index, offset))
            for escape in _ESCAPE.finditer(self._notebook, offset, end):
                index, offset = index + escape.start() - offset + 1, escape.end()
                runs.append((index, offset))
            index += end - offset
        return runs

    def _position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._notebook_lines, offset) - 1
        return line, offset - self._notebook_lines[line]


def code_cells(notebook: str) -> list[Cell]:
    """The cells that hold code."""
    cells, lines = [], _line_starts(notebook)
    with suppress(ValueError, RecursionError):
        for cell in _cells(notebook, _end_of_space(notebook, 0)):
            if strings := _source(notebook, cell):
                cells.append(Cell(notebook, lines, strings))
    return [cell for cell in cells if cell.text.strip()]


def kernel_language(notebook: str) -> str:
    """The name of the language of a notebook's code. Raises ValueError if it is damaged."""
    if notebook.startswith("version https://git-lfs"):
        raise ValueError("is a Git LFS pointer")
    try:
        document = json.loads(notebook, strict=False)
    except (ValueError, RecursionError):
        fault = "has merge conflict markers" if "\n<<<<<<< " in notebook else "is not valid JSON"
        raise ValueError(fault) from None
    match document:
        case (
            {"metadata": {"kernelspec": {"language": str(name)}}}
            | {"metadata": {"language_info": {"name": str(name)}}}
            | {"metadata": {"language": str(name)}}
        ) if name:
            return name
    return "python"


def without_pictures(notebook: str) -> str:
    """A notebook's text on the same lines, without the base64 that makes up most of its size."""
    return _BASE64.sub("", notebook)


def _cells(text: str, start: int) -> Iterator[int]:
    """Where each cell starts. Format 3 keeps the cells in worksheets."""
    for key, value in _fields(text, start):
        if key == "cells":
            yield from _items(text, value, "[]")
        elif key == "worksheets":
            for worksheet in _items(text, value, "[]"):
                yield from _cells(text, worksheet)


def _source(text: str, cell: int) -> list[int]:
    """Where each string of a code cell starts. The source is a list of strings, or just one."""
    fields = dict(_fields(text, cell))
    source = fields.get("source") or fields.get("input")  # the name in format 3
    if source is None or not text.startswith('"code"', fields.get("cell_type", cell)):
        return []
    starts = [source, *_items(text, source, "[]")]
    return [start for start in starts if text[start] == '"']


def _fields(text: str, start: int) -> Iterator[tuple[str, int]]:
    """An object's keys, each with the offset of its value."""
    items = _items(text, start, "{}")
    for key, value in zip(items, items, strict=False):
        yield str(_decode(text, key)[0]), value


def _items(text: str, start: int, brackets: str) -> Iterator[int]:
    """The offsets of what lies between a pair of brackets, if that is what starts here."""
    if text.startswith(brackets[0], start):
        offset = _end_of_space(text, start + 1)
        while not text.startswith(brackets[1], offset):
            yield offset
            offset = _end_of_space(text, _decode(text, offset)[1])


def _end_of_space(text: str, offset: int) -> int:
    space = _skip(text, offset)
    return space.end() if space else offset


def _line_starts(text: str) -> list[int]:
    return [0, *(end.end() for end in _LINE_END.finditer(text))]
