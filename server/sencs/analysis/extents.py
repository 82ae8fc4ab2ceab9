"""Look-ups in sorted lists of extents."""

from bisect import bisect_left

from sencs.analysis.masks import Extent


def first_inside(outer: Extent, extents: list[Extent]) -> Extent | None:
    """The first of some sorted extents that starts inside another."""
    index = bisect_left(extents, (outer[0], 0))
    return extents[index] if index < len(extents) and extents[index][0] < outer[1] else None


def joined(heads: list[Extent], tails: list[Extent]) -> list[Extent]:
    """Each tail, grown back to the start of the nearest head before it."""
    pairs = []
    for start, end in tails:
        if heads_before := bisect_left(heads, (start, 0)):
            pairs.append((heads[heads_before - 1][0], end))
    return pairs


def without(extents: list[Extent], holes: list[Extent]) -> list[Extent]:
    """What is left of the extents around some sorted holes."""
    pieces = []
    for start, end in extents:
        while hole := first_inside((start, end), holes):
            pieces.append((start, hole[0]))
            start = max(hole[1], start + 1)
        pieces.append((start, end))
    return [(start, end) for start, end in pieces if start < end]
