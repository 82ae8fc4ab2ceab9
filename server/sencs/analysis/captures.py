"""Runs a language's query over a file. Past here, nothing knows of syntax trees."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import cache, partial
from importlib import import_module
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING

from sencs.analysis import parsing
from sencs.analysis.language import Captures, Language
from sencs.analysis.masks import blank
from sencs.analysis.parsing import Parse
from sencs.analysis.recovery import Reading, best_reading, in_order

if TYPE_CHECKING:
    import tree_sitter


MAX_DEPTH = 400  # syntax nested deeper is plain text; a query's cost grows with depth

# A query takes quadratic time over an error that is a long row of bare punctuation.
_PUNCTUATION = re.compile(rb"(?<!\W)(\W{100})(\W{1000,})")
_IS_WORD = bytes(bool(re.match(rb"\w", bytes([byte]))) for byte in range(256))
_LONG_ROW = bytes(1100)  # the same test, many times quicker


_CAPSULE_NAME = b"tree_sitter.Language"  # a capsule keeps a pointer to it, so it must stay alive

_extent = attrgetter("byte_range")


def capture(data: bytes, language: Language, parse: Parse) -> Captures:
    """The extents under each capture name, as `in_order` leaves them."""
    if language.scan:
        return language.scan(data)
    shown = language.mask(data) if language.mask else data
    # Some scanners never return from a token that runs into the end of the text.
    ends_line = shown.endswith(b"\n")
    shown += b"" if ends_line else b"\n"
    read = partial(_read, language=language, parse=parse)
    captures = best_reading(shown, read, partial(_is_valid, language=language), language.keywords)
    if not ends_line:
        _clip(captures, len(data))
    if language.decorators:
        captures["decorator"] += [found.span(1) for found in re.finditer(language.decorators, data)]
    return captures


def _clip(captures: Captures, limit: int) -> None:
    """Cuts off what lies past the limit."""
    for name, extents in captures.items():
        captures[name] = [(start, min(end, limit)) for start, end in extents if start < limit]


def _is_valid(data: bytes, language: Language) -> bool:
    grammar, _ = _compile(language.grammar, language.queries)
    return not parsing.parse(data, grammar).root_node.has_error


def _read(data: bytes, language: Language, parse: Parse) -> Reading:
    import tree_sitter

    grammar, query = _compile(language.grammar, language.queries)
    tree = parse(data, grammar)
    if tree.root_node.has_error and _LONG_ROW in data.translate(_IS_WORD):
        tree = parse(_PUNCTUATION.sub(lambda row: row[1] + blank(row[2]), data), grammar)
    captures: Captures = defaultdict(list)
    cursor = tree_sitter.QueryCursor(query)
    cursor.set_max_start_depth(MAX_DEPTH)
    for name, nodes in cursor.captures(tree.root_node).items():
        captures[name] = in_order(name, map(_extent, nodes))
    if language.refine:
        language.refine(data, captures)
        captures.update({name: in_order(name, extents) for name, extents in captures.items()})
    return Reading(captures, tree.root_node.has_error, _has_wide_error(tree.root_node))


def _has_wide_error(root: tree_sitter.Node) -> bool:
    nodes = [root] if root.has_error else []
    for node in nodes:
        if node.end_point.row > node.start_point.row:
            if node.is_error:
                return True
            nodes += [child for child in node.children if child.has_error]
    return False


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
