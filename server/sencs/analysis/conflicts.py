"""Hides the markers that a merge leaves in a file. Every offset stays the same."""

import re
from collections.abc import Iterator

from sencs.analysis.masks import Extent, cover

_MARKER = re.compile(rb"^(?:<{7}|\|{7}|={7}|>{7})(?: .*)?$", re.MULTILINE)


def both_sides(data: bytes) -> bytes:
    """Leaves the two sides of each conflict, one after the other."""
    hidden = []
    for opener, divider, closer in _conflicts(data):
        hidden += [opener, divider, closer]
    return cover(data, hidden) if hidden else data


def first_side(data: bytes) -> bytes:
    """Leaves one side, for sides that are not valid together, such as two headers of a function."""
    hidden = []
    for opener, divider, closer in _conflicts(data):
        hidden += [opener, (divider[0], closer[1])]
    return cover(data, hidden) if hidden else data


def _conflicts(data: bytes) -> Iterator[tuple[Extent, Extent, Extent]]:
    """The three markers of each conflict. The middle one takes in the common ancestor's lines."""
    markers: list[Extent] = []
    for marker in _MARKER.finditer(data) if b"<<<<<<<" in data else ():
        if marker[0].startswith(b"<"):
            markers = [marker.span()]
        elif not marker[0].startswith(b">"):
            markers += [marker.span()] if markers else []
        elif len(markers) > 1:
            yield markers[0], (markers[1][0], markers[-1][1]), marker.span()
            markers = []
