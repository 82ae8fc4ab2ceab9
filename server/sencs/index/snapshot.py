"""What one search sees: some segments, less the units that are hidden in them.

Units are numbered through the segments in turn. Nothing that is computed here depends on how
they are spread over segments, so an index gives the same answers whatever its history. The one
exception is `nearest`, where an HNSW graph serves it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sencs.arrays import Ids, Mask, Terms, Vectors, ranges
from sencs.encoder.encoded import UNIT
from sencs.index import sealed
from sencs.index.hnsw import Hnsw
from sencs.index.segment import Segment
from sencs.index.vectors import SegmentVectors, contenders, nearest
from sencs.terms.packed import FileInfo, Label

_HELD_UNITS = 200_000


@dataclass(frozen=True)
class MaskedSegment:
    segment: Segment
    root: str = ""  # the folder that its paths start from
    live: Mask | None = None  # False for a unit whose file changed or went; None if there is none
    allowed: Mask | None = None  # the live units that may be results; None if all of them
    hnsw: Hnsw | None = None  # if one spans it


class Matches(NamedTuple):
    """The live units that hold a term."""

    units: Ids  # ascending
    impacts: NDArray[np.uint8]


class Rows(NamedTuple):
    """What is known of some units."""

    units: NDArray[np.void]
    terms: Terms  # [units, sum of widths]: the start of each field, padded with zeros
    files: list[FileInfo]
    siblings: Ids  # [units, 2]: the first unit of its file, and one past the last


class Snapshot:
    def __init__(self, segments: Sequence[MaskedSegment]) -> None:
        self.segments = [masked for masked in segments if len(masked.segment)]
        self.offsets = np.cumsum([0, *(len(masked.segment) for masked in self.segments)])
        self.size = int(self.offsets[-1])
        self.live_count = sum(
            len(masked.segment) if masked.live is None else int(np.count_nonzero(masked.live))
            for masked in self.segments
        )

    def locate(self, unit: int) -> tuple[MaskedSegment, int]:
        """A unit's segment, and its number there."""
        number = int(self.offsets.searchsorted(unit, side="right")) - 1
        return self.segments[number], unit - int(self.offsets[number])

    def label(self, unit: int) -> Label:
        masked, local = self.locate(unit)
        return masked.segment.label(local)

    def matches(self, terms: Terms) -> list[Matches]:
        bounds = np.array(
            [masked.segment.posting_bounds(terms) for masked in self.segments], np.int64
        )
        return [self._matches(runs) for runs in bounds.reshape(len(self.segments), 2, len(terms)).T]

    def most_used(self, terms: Terms) -> tuple[int, int]:
        """Of many terms, the one in most live units: how many those are, and the term."""
        most = np.zeros(len(terms), np.int64)  # counting hidden units too, which is quick
        for masked in self.segments:
            most -= np.subtract(*masked.segment.posting_bounds(terms))
        best = 0, 0
        for place in np.argsort(-most):
            if most[place] < max(best[0], 1):
                break
            best = max(best, (len(self.matches(terms[place, None])[0].units), int(terms[place])))
        return best

    def completions(self, prefix: str) -> set[str]:
        """The project's own words, unknown to the model, that start with `prefix`."""
        return {word for masked in self.segments for word in masked.segment.completions(prefix)}

    def named(self, name_hash: int) -> Ids:
        same = [masked.segment.names == name_hash for masked in self.segments]
        return np.flatnonzero(np.concatenate(same) & self._eligible)

    def shaped(self, shape: int) -> Mask:
        return np.concatenate([masked.segment.units["shape"] == shape for masked in self.segments])

    def nearest(self, vector: Vectors, count: int) -> Ids:
        segments = [
            SegmentVectors(
                it.segment.vectors, start, self._eligible[start:stop], it.hnsw, it.segment.name
            )
            for it, (start, stop) in zip(self.segments, pairwise(self.offsets), strict=True)
        ]
        return self._top(*nearest(segments, vector, count), count)

    def best(self, scores: NDArray[Any], count: int) -> Ids:
        """The `count` allowed units with the highest positive scores, in no order."""
        units = contenders(scores, count, self._eligible)
        return self._top(units, scores[units], count)

    def in_source_order(self, units: Ids) -> Ids:
        """Sorts by root, path and place in the file: the order that breaks every tie."""
        places = []
        for masked, rows, local in self._by_segment(units):
            files = masked.segment.files
            numbers = masked.segment.file_numbers(local).tolist()
            for number, unit in zip(numbers, units[rows].tolist(), strict=True):
                places.append((masked.root, files[number].path, unit))
        return np.array([unit for _, _, unit in sorted(places)], np.int64)

    def vectors(self, units: Ids) -> Vectors:
        vectors = np.empty((len(units), self.segments[0].segment.vectors.shape[1]), np.int8)
        for masked, rows, local in self._by_segment(units):
            vectors[rows] = masked.segment.vectors.take(local, axis=0)
        return vectors

    def rows(self, units: Ids, widths: Sequence[int]) -> Rows:
        """Reads some units, with the first `widths[field]` terms of each field."""
        table = np.empty(len(units), UNIT)
        terms = np.zeros((len(units), sum(widths)), np.uint32)
        siblings = np.empty((len(units), 2), np.int64)
        files: dict[int, FileInfo] = {}
        most, columns = np.array(widths), np.cumsum([0, *widths[:-1]])
        for masked, rows, local in self._by_segment(units):
            segment = masked.segment
            table[rows] = read = segment.units.take(local)
            lengths = read["lengths"]
            starts = segment.term_starts[local, None] + lengths.cumsum(axis=1) - lengths
            places = rows[:, None] * terms.shape[1] + columns
            counts = np.minimum(lengths, most).ravel()
            terms.put(ranges(places.ravel(), counts), segment.terms[ranges(starts.ravel(), counts)])
            numbers = segment.file_numbers(local)
            offset = units[rows[0]] - local[0]
            siblings[rows] = segment.unit_starts[numbers[:, None] + (0, 1)] + offset
            files.update(zip(rows.tolist(), map(segment.files.__getitem__, numbers), strict=True))
        return Rows(table, terms, [files[row] for row in range(len(units))], siblings)

    def release(self) -> None:
        """After a search of a large index, unmaps the pages of terms and labels that it read.

        The system maps 64 kB around each, and few are read again, so in time all would be held.
        """
        for masked in self.segments if self.size > _HELD_UNITS else ():
            sealed.release(masked.segment.terms)
            sealed.release(masked.segment.labels)

    def _by_segment(self, units: Ids) -> Iterator[tuple[MaskedSegment, Ids, Ids]]:
        numbers = self.offsets.searchsorted(units, side="right") - 1
        for number in set(numbers.tolist()):
            rows = np.flatnonzero(numbers == number)
            yield self.segments[number], rows, units[rows] - self.offsets[number]

    def _matches(self, bounds: Ids) -> Matches:
        """Takes where one term's postings start, and where they stop, in each masked."""
        size = int(np.sum(bounds[1] - bounds[0]))
        found, end = Matches(np.empty(size, np.int64), np.empty(size, np.uint8)), 0
        for masked, offset, start, stop in zip(
            self.segments, self.offsets, *bounds.tolist(), strict=False
        ):
            if start < stop:
                postings = masked.segment.postings
                units, impacts = postings.units[start:stop], postings.impacts[start:stop]
                if masked.live is not None:
                    live = masked.live.take(units)
                    units, impacts = units[live], impacts[live]
                place = slice(end, end := end + len(units))
                np.add(units, offset, out=found.units[place])
                found.impacts[place] = impacts
        return Matches(found.units[:end], found.impacts[:end])

    def _top(self, units: Ids, scores: NDArray[Any], count: int) -> Ids:
        if len(units) <= count:
            return units
        last = np.sort(scores)[-count]
        above, tied = units[scores > last], units[scores == last]
        if len(above) + len(tied) > count:
            tied = self.in_source_order(tied)[: count - len(above)]
        return np.concatenate([above, tied])

    @cached_property
    def _eligible(self) -> Mask:
        eligible = np.ones(self.size, np.bool_)
        for masked, offset in zip(self.segments, self.offsets, strict=False):
            if (mask := masked.live if masked.allowed is None else masked.allowed) is not None:
                eligible[offset : offset + len(mask)] = mask
        return eligible
