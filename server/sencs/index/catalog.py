"""The index in memory: a record of each file, and the segments that hold their units."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from sencs.arrays import Mask
from sencs.encoder.bundle import Manifest
from sencs.encoder.encoded import EncodedFile
from sencs.encoder.known import VectorTable
from sencs.index.records import Entry, Record
from sencs.index.segment import Segment
from sencs.results import Remark

_LARGE_UNITS = 1_000  # a segment of this size is worth saving
_FULL_UNITS = 50_000  # segments grow to about this, which bounds the memory that a merge takes
_SMALL_SEGMENTS = 8  # more than this are merged
_RETIRED_TABLES = 64


@dataclass(frozen=True, eq=False)
class View:
    """The catalog at one moment. Unlike the catalog, any thread may read it."""

    live: Mapping[Segment, Mask] = field(default_factory=dict)  # for each file of each segment
    retired: Sequence[VectorTable] = ()  # of segments that were merged away
    files: int = 0
    units: int = 0
    skipped: tuple[Remark, ...] = ()
    degraded: tuple[Remark, ...] = ()
    trouble: str | None = None  # one file that failed through no fault of its own

    def holds(self, name: str, digest: str) -> bool:
        """Whether this version of a file is the live one."""
        places = ((live, segment.find(name, digest)) for segment, live in self.live.items())
        return any(number is not None and live[number] for live, number in places)

    def find(self, name: str, digest: str) -> EncodedFile | None:
        """A version of a file, live or not."""
        for segment in self.live:
            if (number := segment.find(name, digest)) is not None:
                return segment.extract(number)
        return None

    def vector_tables(self) -> list[VectorTable]:
        return [*self.retired, *(segment.vector_table for segment in self.live)]


class Catalog:
    """Each searchable record is live in exactly one segment. `publish` shows changes in `view`."""

    def __init__(self, root: Path, manifest: Manifest) -> None:
        self.records: dict[str, Record] = {}
        self.view = View()
        self._root = root
        self._manifest = manifest
        self._live: dict[Segment, Mask] = {}
        self._holders: dict[str, tuple[Segment, ...]] = {}  # of any version of a file, newest first
        self._places: dict[str, tuple[Segment, int]] = {}  # where each file is live
        self._retired: list[VectorTable] = []
        self._skipped: dict[str, Remark] = {}
        self._degraded: dict[str, Remark] = {}

    @property
    def large(self) -> list[Segment]:
        return [segment for segment in self._live if segment.is_large]

    @property
    def small(self) -> list[Segment]:
        return [segment for segment in self._live if not segment.is_large]

    def has(self, record: Record) -> bool:
        return self._find(record) is not None

    def loose_content(self, name: str) -> EncodedFile | None:
        """A file that is live in a small segment, and so is not saved with it."""
        place = self._places.get(name)
        return place[0].extract(place[1]) if place and not place[0].is_large else None

    def put(self, entries: Sequence[Entry]) -> None:
        new = [file for record, file in entries if file and not self.has(record)]
        if new:
            self._add(Segment.build(new, self._manifest))
        for record, _ in entries:
            self.drop(record.name)
            self.records[record.name] = record
            if record.searchable:
                self._make_live(record)
            if record.skipped:
                self._skipped[record.name] = Remark(self._root / record.name, record.skipped)
            elif record.degraded:
                self._degraded[record.name] = Remark(self._root / record.name, record.degraded)

    def drop(self, name: str) -> None:
        for table in (self.records, self._skipped, self._degraded):
            table.pop(name, None)
        self._hide(name)

    def clear(self) -> None:
        for name in list(self.records):
            self.drop(name)
        self._live.clear()
        self._holders.clear()
        self._retired.clear()

    def absorb(self, segments: Sequence[Segment]) -> None:
        """Moves into new segments the files that they hold, and lets go of those left empty."""
        dead = {segment: ~live for segment, live in self._live.items()}
        for segment in segments:
            self._add(segment)
            for name in segment.numbers.keys() & self._places.keys():
                self._make_live(self.records[name])
        for segment, files in dead.items():
            if not self._live[segment].any():
                self._retire(segment, files)

    def merge(self, segments: Sequence[Segment]) -> list[str]:
        """Returns the files that may have left a large segment for a small one."""
        files = [
            segment.extract(number)
            for segment in segments
            for number in np.flatnonzero(self._live[segment]).tolist()
        ]
        merged = Segment.build(files, self._manifest)
        merged = replace(merged, is_large=len(merged) >= _LARGE_UNITS)
        self.absorb([merged] if files else [])
        has_shrunk = not merged.is_large and any(segment.is_large for segment in segments)
        return list(merged.numbers) if has_shrunk else []

    def select_merge(self) -> list[Segment]:
        """The segments to merge next, so that there stay few of them and little that is dead."""
        half_dead = [it for it in self.large if 2 * self.live_units([it]) <= len(it)]
        chosen = half_dead[:1]
        if not chosen and self.live_units(self.small) < _LARGE_UNITS:
            return self.small if len(self.small) > _SMALL_SEGMENTS else []
        for segment in self.small:
            if self.live_units(chosen) < _FULL_UNITS:
                chosen.append(segment)
        # As in a binary counter, only segments of like size merge, so each unit moves seldom.
        for segment in sorted(self.large, key=lambda it: self.live_units([it])):
            size, more = self.live_units(chosen), self.live_units([segment])
            if segment not in chosen and more <= 2 * size and size + more <= _FULL_UNITS:
                chosen.append(segment)
        return chosen

    def has_full_segment_to_merge(self) -> bool:
        return self.live_units(self.small) >= _FULL_UNITS

    def live_units(self, segments: Iterable[Segment]) -> int:
        return sum(int(np.diff(it.unit_starts) @ self._live[it]) for it in segments)

    def publish(self) -> None:
        remarked = (self.records[name] for name in sorted({*self._skipped, *self._degraded}))
        failed = next((it for it in remarked if it.digest and not it.lasting), None)
        self.view = View(
            live={segment: live.copy() for segment, live in self._live.items()},
            retired=tuple(self._retired),
            files=len(self._places),
            units=self.live_units(self._live),
            trouble=failed and f"{failed.name}: {failed.skipped or failed.degraded}",
            skipped=tuple(self._skipped[name] for name in sorted(self._skipped)),
            degraded=tuple(self._degraded[name] for name in sorted(self._degraded)),
        )

    def _add(self, segment: Segment) -> None:
        self._live[segment] = np.zeros(len(segment.files), np.bool_)
        alone = (segment,)
        for name in segment.numbers:
            self._holders[name] = alone + self._holders.get(name, ())

    def _find(self, record: Record) -> tuple[Segment, int] | None:
        for segment in self._holders.get(record.name, ()):
            if (number := segment.find(record.name, record.digest)) is not None:
                return segment, number
        return None

    def _make_live(self, record: Record) -> None:
        """Makes a file live in the newest segment that holds it, and in no other."""
        place = self._find(record)
        assert place, f"no segment holds {record.name}"
        segment, number = place
        self._hide(record.name)
        self._live[segment][number] = True
        self._places[record.name] = place

    def _hide(self, name: str) -> None:
        if place := self._places.pop(name, None):
            segment, number = place
            self._live[segment][number] = False

    def _retire(self, segment: Segment, dead_files: Mask) -> None:
        """Keeps only the vectors of dead units, for a while: a branch may bring them back."""
        del self._live[segment]
        for name in segment.numbers:
            if others := tuple(it for it in self._holders.pop(name) if it is not segment):
                self._holders[name] = others
        dead = np.flatnonzero(segment.per_unit(dead_files))
        if len(dead):
            self._retired.append(VectorTable(segment.units["key"][dead], segment.vectors[dead]))
        while len(self._retired) > _RETIRED_TABLES or sum(map(len, self._retired)) > _FULL_UNITS:
            del self._retired[0]
