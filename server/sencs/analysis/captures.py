"""Runs a language's query over a file. Past here, nothing knows of syntax trees."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib import import_module
from itertools import accumulate
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING

from sencs.analysis.language import Captures, Language
from sencs.analysis.masks import Extent, blank, cover, fill
from sencs.analysis.parsing import Parse, ParseTimeout
from sencs.analysis.repair import Insertion, repairs, with_a_string_closed

if TYPE_CHECKING:
    import tree_sitter

_Attempt = tuple[Captures, bool]  # and whether there was a syntax error

MAX_DEPTH = 400  # syntax nested deeper is plain text; a query's cost grows with depth

# A query takes quadratic time over an error that is a long row of bare punctuation.
_PUNCTUATION = re.compile(rb"(?<!\W)(\W{100})(\W{1000,})")
_IS_WORD = bytes(bool(re.match(rb"\w", bytes([byte]))) for byte in range(256))
_LONG_ROW = bytes(1100)  # the same test, many times quicker

_MANY = frozenset(("statement", "text", "def", "update"))  # neither order nor repeats matter

_CAPSULE_NAME = b"tree_sitter.Language"  # a capsule keeps a pointer to it, so it must stay alive

_extent = attrgetter("byte_range")


def capture(data: bytes, language: Language, parse: Parse) -> Captures:
    """The extents under each capture name; but for the `_MANY`, in order and without repeats."""
    if language.scan:
        return language.scan(data)
    shown = language.mask(data) if language.mask else data
    # Some scanners never return from a token that runs into the end of the text.
    ends_line = shown.endswith(b"\n")
    shown += b"" if ends_line else b"\n"
    captures, broken = _capture(shown, language, parse)
    if broken:
        with suppress(ParseTimeout):  # the first reading stands
            captures = _mended(shown, captures, language, parse)
    if not ends_line:
        _clip(captures, len(data))
    if language.decorators:
        captures["decorator"] += [found.span(1) for found in re.finditer(language.decorators, data)]
    return captures


def _clip(captures: Captures, limit: int) -> None:
    """Cuts off what lies past the limit."""
    for name, extents in captures.items():
        captures[name] = [(start, min(end, limit)) for start, end in extents if start < limit]


def _mended(data: bytes, first: Captures, language: Language, parse: Parse) -> Captures:
    """The best reading of data with a syntax error: with its blocks closed, or a string too."""
    best, broken = _repaired(data, first, language, parse)
    for closed in with_a_string_closed(data, first["comment"], first["text"]) if broken else ():
        other, broken = _capture(closed, language, parse)
        if broken:
            other, broken = _repaired(closed, other, language, parse)
        if not broken:
            return other
        best = max(best, other, key=lambda captures: len(captures["function"]))
    return best


def _repaired(data: bytes, captures: Captures, language: Language, parse: Parse) -> _Attempt:
    """Keeps the captures of broken data, unless closing its blocks finds as many functions."""
    code = cover(cover(data, captures["comment"]), captures["text"], fill)
    if insertions := repairs(code, language.keywords):
        repaired, broken = _capture_with(insertions, data, language, parse)
        if len(repaired["function"]) >= len(captures["function"]):
            return repaired, broken
    return captures, True


def _capture(data: bytes, language: Language, parse: Parse) -> _Attempt:
    import tree_sitter

    grammar, query = _compile(language.grammar, language.queries)
    tree = parse(data, grammar)
    if tree.root_node.has_error and _LONG_ROW in data.translate(_IS_WORD):
        tree = parse(_PUNCTUATION.sub(lambda row: row[1] + blank(row[2]), data), grammar)
    captures: Captures = defaultdict(list)
    cursor = tree_sitter.QueryCursor(query)
    cursor.set_max_start_depth(MAX_DEPTH)
    for name, nodes in cursor.captures(tree.root_node).items():
        captures[name] = _in_order(name, map(_extent, nodes))
    if language.refine:
        language.refine(data, captures)
        captures.update({name: _in_order(name, extents) for name, extents in captures.items()})
    return captures, tree.root_node.has_error


def _capture_with(
    insertions: list[Insertion], data: bytes, language: Language, parse: Parse
) -> _Attempt:
    """Parses with some text added, and gives extents in the data as it is."""
    patched = bytearray(data)
    for offset, text in reversed(insertions):
        patched[offset:offset] = text
    added = [0, *accumulate(len(text) for _, text in insertions)]
    starts = [offset + shift for (offset, _), shift in zip(insertions, added, strict=False)]

    def original(offset: int) -> int:
        before = bisect_right(starts, offset)
        return max(offset - added[before], insertions[before - 1].offset) if before else offset

    captures, broken = _capture(bytes(patched), language, parse)
    total = added[-1]
    head, tail = starts[0], insertions[-1].offset + total  # nearly all lies outside these
    for name, extents in captures.items():
        moved = [
            (start, end)
            if end < head
            else (start - total, end - total)
            if start >= tail
            else (original(start), original(end))
            for start, end in extents
        ]
        captures[name] = _in_order(name, moved)
    return captures, broken


def _in_order(name: str, extents: Iterable[Extent]) -> list[Extent]:
    return list(extents) if name in _MANY else sorted(dict.fromkeys(extents))


@cache
def _compile(name: str, queries: tuple[str, ...]) -> tuple[tree_sitter.Language, tree_sitter.Query]:
    import tree_sitter

    package, _, dialect = name.partition(".")
    load = getattr(import_module(f"tree_sitter_{package}"), f"language_{dialect}".rstrip("_"))
    grammar = tree_sitter.Language(_as_capsule(load()))
    folder = Path(__file__).with_name("languages")
    source = "\n".join((folder / f"{query}.scm").read_text("utf-8") for query in queries)
    return grammar, tree_sitter.Query(grammar, source)


def _as_capsule(grammar: object) -> object:
    """Some wheels give their grammar as a bare address, which tree-sitter has deprecated."""
    if not isinstance(grammar, int):
        return grammar
    from ctypes import PYFUNCTYPE, c_char_p, c_void_p, py_object, pythonapi

    new_capsule = PYFUNCTYPE(py_object, c_void_p, c_char_p, c_void_p)(("PyCapsule_New", pythonapi))
    return new_capsule(grammar, _CAPSULE_NAME, None)
