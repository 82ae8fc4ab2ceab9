"""Text to a syntax tree: in bounded time, and for a file being typed, from its last tree."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from time import monotonic, thread_time
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tree_sitter import Language, Tree

Parse = Callable[[bytes, "Language"], "Tree"]

# The processor time that a parse may take, which is some thirty times what code needs.
_SECONDS = 0.25
_SECONDS_A_BYTE = 5e-6
_CHUNK = 4096


class ParseTimeout(Exception):
    """A text took far more processor time to parse than code does, as noise may."""


def parse(data: bytes, grammar: Language, edited: Tree | None = None) -> Tree:
    """The syntax tree of the data. Raises `ParseTimeout`."""
    from tree_sitter import Parser

    allowed = _SECONDS + _SECONDS_A_BYTE * len(data)
    deadline = thread_time() + allowed
    earliest = monotonic() + allowed  # this clock is cheaper to read
    reuse: dict[str, Any] = {"old_tree": edited} if edited else {}  # it refuses None
    try:
        # Only a parse that reads through a function can be stopped.
        return Parser(grammar).parse(
            lambda offset, _: data[offset : offset + _CHUNK],
            progress_callback=lambda _, __: monotonic() > earliest and thread_time() > deadline,
            **reuse,
        )
    except ValueError as error:
        raise ParseTimeout(f"parsing took more than {allowed:.2f} s") from error


class Reparse:
    """A `Parse` that reuses what a text shares with the last one that had no syntax error.

    Recovery from an error depends on what was reused, so a text with one is parsed afresh.
    """

    def __init__(self) -> None:
        self._last: tuple[Tree, bytes] | None = None

    def __call__(self, data: bytes, grammar: Language) -> Tree:
        tree = None
        if self._last and self._last[0].language == grammar:
            tree = parse(data, grammar, _edited(*self._last, data))
        if not tree or tree.root_node.has_error:
            tree = parse(data, grammar)
        if not tree.root_node.has_error:
            self._last = tree, data
        return tree


def _edited(tree: Tree, old: bytes, new: bytes) -> Tree:
    """A copy of the tree of `old`, told of the one replacement that gives `new`."""
    start = _shared(old, new)
    same_end = _shared(old[start:][::-1], new[start:][::-1])
    places = (old, start), (old, len(old) - same_end), (new, len(new) - same_end)
    points = [(text.count(b"\n", 0, at), at - text.rfind(b"\n", 0, at) - 1) for text, at in places]
    tree = tree.copy()
    tree.edit(start, places[1][1], places[2][1], *points)
    return tree


def _shared(one: bytes, other: bytes) -> int:
    """The length of their common prefix."""
    lengths = range(1, min(len(one), len(other)) + 1)
    return bisect_left(lengths, True, key=lambda length: not other.startswith(one[:length]))
