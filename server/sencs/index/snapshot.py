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

from sencs.encoder.encoded import UNIT, Vectors
from sencs.encoder.features import Terms, runs
from sencs.index import sealed
from sencs.index.segment import File, Segment
from sencs.index.vectors import Block, Ids, Link, Mask, VectorSearch, contenders
from sencs.terms.packed import Label

_HELD_UNITS = 200_000


@dataclass(frozen=True)
class Part:
    segment: Segment
    root: str = ""  # the folder that its paths start from
    live: Mask | None = None  # False for a unit whose file changed or went; None if there is none
    allowed: Mask | None = None  # the live units that may be results; None if all of them
    link: Link | None = None


class Matches(NamedTuple):
    """The live units that hold a term."""

    units: Ids  # ascending
    impacts: NDArray[np.uint8]


class Rows(NamedTuple):
    """What is known of some units."""

    units: NDArray[np.void]
    terms: Terms  # [units, sum of widths]: the start of each field, padded with zeros
    files: list[File]
    siblings: Ids  # [units, 2]: the first unit of its file, and one past the last


class Snapshot:
    def __init__(self, parts: Sequence[Part]) -> None:
        self.parts = [part for part in parts if len(part.segment)]
        self.offsets = np.cumsum([0, *(len(part.segment) for part in self.parts)])
        self.size = int(self.offsets[-1])
        self.live_count = sum(
            len(part.segment) if part.live is None else int(np.count_nonzero(part.live))
            for part in self.parts
        )

    def locate(self, unit: int) -> tuple[Part, int]:
        """A unit's part, and its number in that part's segment."""
        number = int(self.offsets.searchsorted(unit, side="right")) - 1
        return self.parts[number], unit - int(self.offsets[number])

    def label(self, unit: int) -> Label:
        part, local = self.locate(unit)
        return part.segment.label(local)

    def matches(self, terms: Terms) -> list[Matches]:
        bounds = np.array([part.segment.runs(terms) for part in self.parts], np.int64)
        return [self._matches(runs) for runs in bounds.reshape(len(self.parts), 2, len(terms)).T]

    def most_used(self, terms: Terms) -> tuple[int, int]:
        """Of many terms, the one in most live units: how many those are, and the term."""
        most = np.zeros(len(terms), np.int64)  # counting hidden units too, which is quick
        for part in self.parts:
            most -= np.subtract(*part.segment.runs(terms))
        best = 0, 0
        for place in np.argsort(-most):
            if most[place] < max(best[0], 1):
                break
            best = max(best, (len(self.matches(terms[place, None])[0].units), int(terms[place])))
        return best

    def completions(self, prefix: str) -> set[str]:
        """The project's own words, unknown to the model, that start with `prefix`."""
        return {word for part in self.parts for word in part.segment.completions(prefix)}

    def named(self, name_hash: int) -> Ids:
        same = [part.segment.names == name_hash for part in self.parts]
        return np.flatnonzero(np.concatenate(same) & self._eligible)

    def shaped(self, shape: int) -> Mask:
        return np.concatenate([part.segment.units["shape"] == shape for part in self.parts])

    def nearest(self, vector: Vectors, count: int) -> Ids:
        blocks = [
            Block(part.segment.vectors, start, self._eligible[start:stop], part.link)
            for part, (start, stop) in zip(self.parts, pairwise(self.offsets), strict=True)
        ]
        return self._top(*VectorSearch(blocks).near(vector, count), count)

    def best(self, scores: NDArray[Any], count: int) -> Ids:
        """The `count` allowed units with the highest positive scores, in no order."""
        units = contenders(scores, count, self._eligible)
        return self._top(units, scores[units], count)

    def in_source_order(self, units: Ids) -> Ids:
        """Sorts by root, path and place in the file: the order that breaks every tie."""
        places = []
        for part, rows, local in self._by_part(units):
            files = part.segment.files
            numbers = part.segment.file_numbers(local).tolist()
            for number, unit in zip(numbers, units[rows].tolist(), strict=True):
                places.append((part.root, files[number].path, unit))
        return np.array([unit for _, _, unit in sorted(places)], np.int64)

    def vectors(self, units: Ids) -> Vectors:
        vectors = np.empty((len(units), self.parts[0].segment.vectors.shape[1]), np.int8)
        for part, rows, local in self._by_part(units):
            vectors[rows] = part.segment.vectors.take(local, axis=0)
        return vectors

    def rows(self, units: Ids, widths: Sequence[int]) -> Rows:
        """Reads some units, with the first `widths[field]` terms of each field."""
        table = np.empty(len(units), UNIT)
        terms = np.zeros((len(units), sum(widths)), np.uint32)
        siblings = np.empty((len(units), 2), np.int64)
        files: dict[int, File] = {}
        most, columns = np.array(widths), np.cumsum([0, *widths[:-1]])
        for part, rows, local in self._by_part(units):
            segment = part.segment
            table[rows] = read = segment.units.take(local)
            lengths = read["lengths"]
            starts = segment.term_starts[local, None] + lengths.cumsum(axis=1) - lengths
            places = rows[:, None] * terms.shape[1] + columns
            counts = np.minimum(lengths, most).ravel()
            terms.put(runs(places.ravel(), counts), segment.terms[runs(starts.ravel(), counts)])
            numbers = segment.file_numbers(local)
            offset = units[rows[0]] - local[0]
            siblings[rows] = segment.unit_starts[numbers[:, None] + (0, 1)] + offset
            files.update(zip(rows.tolist(), map(segment.files.__getitem__, numbers), strict=True))
        return Rows(table, terms, [files[row] for row in range(len(units))], siblings)

    def release(self) -> None:
        """After a search of a large index, unmaps the pages of terms and labels that it read.

        The system maps 64 kB around each, and few are read again, so in time all would be held.
        """
        for part in self.parts if self.size > _HELD_UNITS else ():
            sealed.release(part.segment.terms)
            sealed.release(part.segment.labels)

    def _by_part(self, units: Ids) -> Iterator[tuple[Part, Ids, Ids]]:
        numbers = self.offsets.searchsorted(units, side="right") - 1
        for number in set(numbers.tolist()):
            rows = np.flatnonzero(numbers == number)
            yield self.parts[number], rows, units[rows] - self.offsets[number]

    def _matches(self, bounds: Ids) -> Matches:
        """Takes where one term's postings start, and where they stop, in each part."""
        size = int(np.sum(bounds[1] - bounds[0]))
        found, end = Matches(np.empty(size, np.int64), np.empty(size, np.uint8)), 0
        for part, offset, start, stop in zip(
            self.parts, self.offsets, *bounds.tolist(), strict=False
        ):
            if start < stop:
                postings = part.segment.postings
                units, impacts = postings.units[start:stop], postings.impacts[start:stop]
                if part.live is not None:
                    live = part.live.take(units)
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
        for part, offset in zip(self.parts, self.offsets, strict=False):
            if (mask := part.live if part.allowed is None else part.allowed) is not None:
                eligible[offset : offset + len(mask)] = mask
        return eligible
