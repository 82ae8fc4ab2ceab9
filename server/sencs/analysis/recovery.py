"""Reads text that has syntax errors in several ways, and keeps the one with most definitions."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple

from sencs.analysis import conflicts
from sencs.analysis.isolation import faulty_lines, has_runaway
from sencs.analysis.language import Captures
from sencs.analysis.masks import Extent, cover, fill
from sencs.analysis.parsing import ParseTimeout
from sencs.analysis.repair import Insertion, repairs, unclosed_comments, with_a_string_closed


class Reading(NamedTuple):
    """What a query captures in one version of a text."""

    captures: Captures
    has_error: bool
    has_wide_error: bool  # one covers several lines, and so may have swallowed definitions

    @property
    def definitions(self) -> int:
        return len(self.captures["function"]) + len(self.captures["class"])


Read = Callable[[bytes], Reading]

_MANY = frozenset(("statement", "text", "def", "update"))  # neither order nor repeats matter

_definitions = attrgetter("definitions")


def in_order(name: str, extents: Iterable[Extent]) -> list[Extent]:
    """Sorts the extents of a capture and drops repeats, where that matters."""
    return list(extents) if name in _MANY else sorted(dict.fromkeys(extents))


def best_reading(
    data: bytes, read: Read, is_valid: Callable[[bytes], bool], keywords: str
) -> Captures:
    """The captures of the data. `keywords` matches the words that open a block."""
    data, first = _without_conflicts(data, read)
    best = first
    with suppress(ParseTimeout):  # the best reading so far stands
        data, first = _without_unclosed_comments(data, first, read)
        if not first.has_error:
            return first.captures
        best = _mended(data, first, read, keywords)
        literals = first.captures["comment"] + first.captures["text"]
        may_have_lost = best.has_wide_error or has_runaway(data, literals)
        if may_have_lost and (hidden := faulty_lines(data, is_valid)):
            best = max(best, read(cover(data, hidden)), key=_definitions)
    return best.captures


def _without_conflicts(data: bytes, read: Read) -> tuple[bytes, Reading]:
    both_sides = conflicts.both_sides(data)
    reading = read(both_sides)
    if reading.has_error and both_sides != data:
        first_side = conflicts.first_side(data)
        return first_side, read(first_side)
    return both_sides, reading


def _without_unclosed_comments(data: bytes, first: Reading, read: Read) -> tuple[bytes, Reading]:
    if openings := unclosed_comments(data, first.captures["comment"], first.has_error):
        opened = cover(data, openings)
        other = read(opened)
        if (other.definitions, not other.has_error) > (first.definitions, not first.has_error):
            return opened, other
    return data, first


def _mended(data: bytes, first: Reading, read: Read, keywords: str) -> Reading:
    """Reads half-typed code with its blocks closed, or a string too."""
    best = _with_blocks_closed(data, first, read, keywords)
    if not best.has_error:
        return best
    for closed in with_a_string_closed(data, first.captures["comment"], first.captures["text"]):
        other = read(closed)
        if other.has_error:
            other = _with_blocks_closed(closed, other, read, keywords)
        if not other.has_error:
            return other
        best = max(best, other, key=_definitions)
    return best


def _with_blocks_closed(data: bytes, broken: Reading, read: Read, keywords: str) -> Reading:
    """Keeps the broken reading, unless closing its blocks finds as many definitions."""
    code = cover(cover(data, broken.captures["comment"]), broken.captures["text"], fill)
    if insertions := repairs(code, keywords):
        return max(_read_with(insertions, data, read), broken, key=_definitions)
    return broken


def _read_with(insertions: list[Insertion], data: bytes, read: Read) -> Reading:
    """Reads with some text added, and gives extents in the data as it is."""
    patched = bytearray(data)
    for offset, text in reversed(insertions):
        patched[offset:offset] = text
    added = [0, *accumulate(len(text) for _, text in insertions)]
    starts = [offset + shift for (offset, _), shift in zip(insertions, added, strict=False)]

    def original(offset: int) -> int:
        before = bisect_right(starts, offset)
        return max(offset - added[before], insertions[before - 1].offset) if before else offset

    reading = read(bytes(patched))
    total = added[-1]
    head, tail = starts[0], insertions[-1].offset + total  # nearly all lies outside these
    for name, extents in reading.captures.items():
        reading.captures[name] = in_order(
            name,
            [
                (start, end)
                if end < head
                else (start - total, end - total)
                if start >= tail
                else (original(start), original(end))
                for start, end in extents
            ],
        )
    return reading
