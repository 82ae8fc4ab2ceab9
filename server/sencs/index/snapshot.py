"""What one search sees: some segments, less the units that are hidden in them.

Units are numbered through the segments in turn. Nothing that is computed here depends on how
they are spread over segments, so an index gives the same answers whatever its history. The one
exception is `nearest`, where an HNSW index serves it.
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
from sencs.index.postings import Postings
from sencs.index.segment import Segment
from sencs.index.vectors import SegmentVectors, contenders, nearest
from sencs.terms.packed import Field, FileInfo, Label

_HELD_UNITS = 200_000


@dataclass(frozen=True)
class MaskedSegment:
    segment: Segment
    root: str = ""  # the folder that its paths start from
    live: Mask | None = None  # False for a unit whose file changed or went; None if there is none
    allowed: Mask | None = None  # the live units that may be results; None if all of them
    hnsw: Hnsw | None = None  # if one spans it
    text: str | None = None  # of its one file, if that is a buffer
    uri: str | None = None  # of that buffer, if it has no path


class Matches(NamedTuple):
    """The live units that hold a term."""

    units: Ids  # ascending
    impacts: NDArray[np.uint8]


class Rows(NamedTuple):
    """What is known of some units."""

    units: NDArray[np.void]
    terms: Terms  # [units, sum of widths]: the start of each field, padded with zeros
    siblings: Ids  # [units, 2]: the first unit of its file, and one past the last


class Code(NamedTuple):
    """The terms of some units' code, end to end."""

    terms: Terms
    lines: NDArray[np.uint16]  # of each term, from the first line of its unit
    owners: Ids  # of each term, its unit's place among those asked for


class Snapshot:
    def __init__(self, segments: Sequence[MaskedSegment]) -> None:
        self.segments = [masked for masked in segments if len(masked.segment)]
        self.offsets = np.cumsum([0, *(len(masked.segment) for masked in self.segments)])
        self.size = int(self.offsets[-1])

    @cached_property
    def ordinary_count(self) -> int:
        """How many live units the ordinary postings cover."""
        count = 0
        for masked in self.segments:
            ordinary = ~masked.segment.exact_only
            live = ordinary if masked.live is None else ordinary & masked.live
            count += int(np.count_nonzero(live))
        return count

    @cached_property
    def eligible(self) -> Mask:
        """The units that may be results."""
        eligible = np.ones(self.size, np.bool_)
        for masked, offset in zip(self.segments, self.offsets, strict=False):
            if (mask := masked.live if masked.allowed is None else masked.allowed) is not None:
                eligible[offset : offset + len(mask)] = mask
        return eligible

    def locate(self, unit: int) -> tuple[MaskedSegment, int]:
        """A unit's segment, and its number there."""
        number = int(self.offsets.searchsorted(unit, side="right")) - 1
        return self.segments[number], unit - int(self.offsets[number])

    def label(self, unit: int) -> Label:
        masked, local = self.locate(unit)
        return masked.segment.label(local)

    def matches(self, terms: Terms, *, exact_only: bool = False) -> list[Matches]:
        """For each term: among the ordinary units, or else among the exact-only ones."""
        segments = (masked.segment for masked in self.segments)
        postings = [it.exact_postings if exact_only else it.postings for it in segments]
        bounds = np.array([it.bounds(terms) for it in postings], np.int64)
        by_term = bounds.reshape(len(postings), 2, len(terms)).T.tolist()
        return [self._matches(postings, starts, stops) for starts, stops in by_term]

    def most_used(self, terms: Terms) -> tuple[int, int]:
        """Of many terms, the one in most live units: how many those are, and the term."""
        most = np.zeros(len(terms), np.int64)  # counting hidden units too, which is quick
        for masked in self.segments:
            starts, stops = masked.segment.postings.bounds(terms)
            most += stops - starts
        best = 0, 0
        for place in np.argsort(-most):
            if most[place] < max(best[0], 1):
                break
            best = max(best, (len(self.matches(terms[place, None])[0].units), int(terms[place])))
        return best

    def completions(self, prefix: str) -> set[str]:
        """The project's own words, unknown to the model, that start with `prefix`."""
        return {word for it in self.segments for word in it.segment.completions(prefix, it.live)}

    def named(self, name_hashes: Sequence[int]) -> Ids:
        """The eligible units, passages too, that have one of these names."""
        wanted = np.array(name_hashes, np.uint32)
        same = [np.isin(masked.segment.names, wanted) for masked in self.segments]
        return np.flatnonzero(np.concatenate(same) & self.eligible)

    def shaped(self, shape: int) -> Mask:
        return np.concatenate([masked.segment.units["shape"] == shape for masked in self.segments])

    def nearest(self, vector: Vectors, count: int) -> Ids:
        segments = [
            SegmentVectors(
                it.segment.vectors, start, self.eligible[start:stop], it.hnsw, it.segment.name
            )
            for it, (start, stop) in zip(self.segments, pairwise(self.offsets), strict=True)
        ]
        return self.top(*nearest(segments, vector, count), count)

    def best(self, scores: NDArray[Any], count: int) -> Ids:
        """The `count` eligible units with the highest positive scores, in no order."""
        units = contenders(scores, count, self.eligible)
        return self.top(units, scores[units], count)

    def top(self, units: Ids, scores: NDArray[Any], count: int) -> Ids:
        """The `count` of these units with the highest scores, in no order."""
        if len(units) <= count:
            return units
        last = np.sort(scores)[-count]
        above, tied = units[scores > last], units[scores == last]
        if len(above) + len(tied) > count:
            tied = self.in_source_order(tied)[: count - len(above)]
        return np.concatenate([above, tied])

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

    def table(self, units: Ids) -> NDArray[np.void]:
        """The units' rows of dtype UNIT."""
        table = np.empty(len(units), UNIT)
        for masked, rows, local in self._by_segment(units):
            table[rows] = masked.segment.units.take(local)
        return table

    def siblings(self, units: Ids) -> Ids:
        """[units, 2]: the first unit of each one's file, and one past the last."""
        siblings = np.empty((len(units), 2), np.int64)
        for masked, rows, local in self._by_segment(units):
            numbers, offset = masked.segment.file_numbers(local), units[rows[0]] - local[0]
            siblings[rows] = masked.segment.unit_starts[numbers[:, None] + (0, 1)] + offset
        return siblings

    def files(self, units: Ids) -> list[FileInfo]:
        files: dict[int, FileInfo] = {}
        for masked, rows, local in self._by_segment(units):
            numbers = masked.segment.file_numbers(local).tolist()
            files.update(
                zip(rows.tolist(), (masked.segment.files[n] for n in numbers), strict=True)
            )
        return [files[row] for row in range(len(units))]

    def rows(self, units: Ids, widths: Sequence[int]) -> Rows:
        """Reads some units, with the first `widths[field]` terms of each field."""
        table = self.table(units)
        terms = np.zeros((len(units), sum(widths)), np.uint32)
        first_columns = np.cumsum([0, *widths[:-1]])
        for masked, rows, local in self._by_segment(units):
            lengths = table["lengths"][rows]  # [units, fields], as are the next three
            sources = masked.segment.term_starts[local, None] + lengths.cumsum(axis=1) - lengths
            targets = rows[:, None] * terms.shape[1] + first_columns
            counts = np.minimum(lengths, widths)
            read = masked.segment.terms[ranges(sources.ravel(), counts.ravel())]
            terms.put(ranges(targets.ravel(), counts.ravel()), read)
        return Rows(table, terms, self.siblings(units))

    def code(self, units: Ids, most: int | Ids) -> Code:
        """The first `most` terms of each unit's code."""
        lengths = self.table(units)["lengths"][:, Field.CODE].astype(np.int64)
        counts = lengths.clip(max=most)
        starts, owners = counts.cumsum() - counts, np.arange(len(units)).repeat(counts)
        code = Code(np.empty(len(owners), np.uint32), np.empty(len(owners), np.uint16), owners)
        for masked, rows, local in self._by_segment(units):
            code_starts = masked.segment.term_starts[local + 1] - lengths[rows]  # the last field
            sources, targets = ranges(code_starts, counts[rows]), ranges(starts[rows], counts[rows])
            code.terms[targets] = masked.segment.terms[sources]
            code.lines[targets] = masked.segment.lines[sources]
        return code

    def release(self) -> None:
        """After a search of a large index, unmaps the pages of terms and labels that it read.

        The system maps 64 kB around each, and few are read again, so in time all would be held.
        """
        for masked in self.segments if self.size > _HELD_UNITS else ():
            for array in masked.segment.terms, masked.segment.lines, masked.segment.labels:
                sealed.release(array)

    def _by_segment(self, units: Ids) -> Iterator[tuple[MaskedSegment, Ids, Ids]]:
        """Each segment, the places in `units` that are its own, and their numbers in it."""
        numbers = self.offsets.searchsorted(units, side="right") - 1
        for number in set(numbers.tolist()):
            rows = np.flatnonzero(numbers == number)
            yield self.segments[number], rows, units[rows] - self.offsets[number]

    def _matches(
        self, postings: Sequence[Postings], starts: list[int], stops: list[int]
    ) -> Matches:
        """Takes where one term's postings start, and where they stop, in each segment."""
        size = sum(stops) - sum(starts)
        found, end = Matches(np.empty(size, np.int64), np.empty(size, np.uint8)), 0
        for number, (start, stop) in enumerate(zip(starts, stops, strict=True)):
            if start < stop:
                units = postings[number].units[start:stop]
                impacts = postings[number].impacts[start:stop]
                if (live := self.segments[number].live) is not None:
                    kept = live.take(units)
                    units, impacts = units[kept], impacts[kept]
                place = slice(end, end + len(units))
                np.add(units, self.offsets[number], out=found.units[place])
                found.impacts[place] = impacts
                end = place.stop
        return Matches(found.units[:end], found.impacts[:end])
