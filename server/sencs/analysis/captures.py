"""Parses a file and runs its language's query. Nothing else touches tree-sitter."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from functools import cache
from importlib import import_module
from itertools import accumulate
from operator import attrgetter
from pathlib import Path
from time import monotonic, thread_time
from typing import TYPE_CHECKING

from sencs.analysis.masks import Extent, blank, cover, fill
from sencs.analysis.registry import Language
from sencs.analysis.repair import Insertion, repairs

if TYPE_CHECKING:
    import tree_sitter

Captures = defaultdict[str, list[Extent]]

MAX_DEPTH = 400  # syntax nested deeper is plain text; a query's cost grows with depth

# The processor time that a parse may take, which is some thirty times what code needs.
_SECONDS = 0.25
_SECONDS_A_BYTE = 5e-6
_CHUNK = 4096

# A query takes quadratic time over an error that is a long row of bare punctuation.
_PUNCTUATION = re.compile(rb"(?<!\W)(\W{100})(\W{1000,})")

_MANY = frozenset(("statement", "text", "def", "update"))  # neither order nor repeats matter

_extent = attrgetter("byte_range")


def capture(data: bytes, language: Language) -> Captures:
    """The extents under each capture name; but for the `_MANY`, in order and without repeats."""
    shown = language.mask(data) if language.mask else data
    captures, broken = _capture(shown, language)
    if broken:
        code = cover(cover(shown, captures["comment"]), captures["text"], fill)
        if insertions := repairs(code, language.keywords):
            repaired = _capture_with(insertions, shown, language)
            if len(repaired["function"]) >= len(captures["function"]):
                captures = repaired
    if language.decorators:
        captures["decorator"] += [found.span(1) for found in re.finditer(language.decorators, data)]
    return captures


def _capture(data: bytes, language: Language) -> tuple[Captures, bool]:
    """The captures, and whether there was a syntax error."""
    import tree_sitter

    grammar, query = _compile(language.grammar, language.queries)
    parser = tree_sitter.Parser(grammar)
    root = _parse(data, parser)
    if root and root.has_error and _PUNCTUATION.search(data):
        root = _parse(_PUNCTUATION.sub(lambda row: row[1] + blank(row[2]), data), parser)
    captures: Captures = defaultdict(list)
    if root is None:
        return captures, False
    cursor = tree_sitter.QueryCursor(query)
    cursor.set_max_start_depth(MAX_DEPTH)
    for name, nodes in cursor.captures(root).items():
        extents = map(_extent, nodes)
        captures[name] = list(extents) if name in _MANY else sorted(dict.fromkeys(extents))
    return captures, root.has_error


def _parse(data: bytes, parser: tree_sitter.Parser) -> tree_sitter.Node | None:
    """Gives up on text that takes far too long, as noise does in some grammars."""
    allowed = _SECONDS + _SECONDS_A_BYTE * len(data)
    earliest, deadline = (
        monotonic() + allowed,
        thread_time() + allowed,
    )  # the first is cheap to read
    try:
        # Only a parse that reads through a function can be stopped.
        return parser.parse(
            lambda offset, _: data[offset : offset + _CHUNK],
            progress_callback=lambda _, __: monotonic() > earliest and thread_time() > deadline,
        ).root_node
    except ValueError:
        return None


def _capture_with(insertions: list[Insertion], data: bytes, language: Language) -> Captures:
    """Parses with some text added, and gives extents in the data as it is."""
    patched = bytearray(data)
    for offset, text in reversed(insertions):
        patched[offset:offset] = text
    added = [0, *accumulate(len(text) for _, text in insertions)]
    starts = [offset + shift for (offset, _), shift in zip(insertions, added, strict=False)]

    def original(offset: int) -> int:
        before = bisect_right(starts, offset)
        return max(offset - added[before], insertions[before - 1].offset) if before else offset

    captures, _ = _capture(bytes(patched), language)
    for extents in captures.values():
        extents[:] = sorted({(original(start), original(end)) for start, end in extents})
    return captures


@cache
def _compile(name: str, queries: tuple[str, ...]) -> tuple[tree_sitter.Language, tree_sitter.Query]:
    import tree_sitter

    package, _, dialect = name.partition(".")
    load = getattr(import_module(f"tree_sitter_{package}"), f"language_{dialect}".rstrip("_"))
    grammar = tree_sitter.Language(load())
    folder = Path(__file__).with_name("languages")
    source = "\n".join((folder / f"{query}.scm").read_text("utf-8") for query in queries)
    return grammar, tree_sitter.Query(grammar, source)
