"""Parses a file and runs its language's query. Nothing else touches tree-sitter."""

from __future__ import annotations

from collections import defaultdict
from functools import cache
from importlib import import_module
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING

from sencs.analysis.registry import Language

if TYPE_CHECKING:
    import tree_sitter

Extent = tuple[int, int]  # a start and an end, in bytes
Captures = defaultdict[str, list[Extent]]

MAX_DEPTH = 400  # syntax nested deeper is plain text; a query's cost grows with depth

_extent = attrgetter("start_byte", "end_byte")


def capture(data: bytes, language: Language) -> Captures:
    """The extents under each capture name, in source order and without repeats."""
    import tree_sitter

    grammar, query = _compile(language)
    tree = tree_sitter.Parser(grammar).parse(language.mask(data) if language.mask else data)
    cursor = tree_sitter.QueryCursor(query)
    cursor.set_max_start_depth(MAX_DEPTH)
    found = cursor.captures(tree.root_node)
    return defaultdict(
        list, {name: sorted(set(map(_extent, nodes))) for name, nodes in found.items()}
    )


@cache
def _compile(language: Language) -> tuple[tree_sitter.Language, tree_sitter.Query]:
    import tree_sitter

    package, _, dialect = language.grammar.partition(".")
    load = getattr(import_module(f"tree_sitter_{package}"), f"language_{dialect}".rstrip("_"))
    grammar = tree_sitter.Language(load())
    folder = Path(__file__).with_name("languages")
    source = "\n".join((folder / f"{name}.scm").read_text("utf-8") for name in language.queries)
    return grammar, tree_sitter.Query(grammar, source)
