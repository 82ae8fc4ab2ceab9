"""The index in memory: a record of each file, and the layers that hold their units."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sencs.encoder.bundle import Manifest
from sencs.index.layer import Layer, VectorTable, Version
from sencs.index.vectors import Mask
from sencs.results import Remark

_DELTA_UNITS = 1_000  # a delta of this size is worth saving as a base
BASE_UNITS = 50_000  # bases grow to about this, which bounds the memory that building one takes
_DELTA_LAYERS = 8
_RETIRED_TABLES = 64


class Record(NamedTuple):
    """What was found when a file was last read."""

    name: str
    fingerprint: tuple[int, ...]
    digest: str = ""  # empty if it gave no text to index
    skipped: str = ""
    degraded: str = ""
    lasting: bool = True  # False if the trouble is not in the file, so each start tries again

    @property
    def searchable(self) -> bool:
        return bool(self.digest) and not self.skipped


class Entry(NamedTuple):
    record: Record
    version: Version | None = None  # None if it is not searchable, or the catalog has it


@dataclass(frozen=True, eq=False)
class View:
    """The catalog at one moment. Unlike the catalog, any thread may read it."""

    live: Mapping[Layer, Mask] = field(default_factory=dict)  # for each file of each layer
    retired: Sequence[VectorTable] = ()
    files: int = 0
    units: int = 0
    skipped: tuple[Remark, ...] = ()
    degraded: tuple[Remark, ...] = ()
    trouble: str | None = None  # one file that failed through no fault of its own

    def holds(self, name: str, digest: str) -> bool:
        places = ((live, layer.find(name, digest)) for layer, live in self.live.items())
        return any(number is not None and live[number] for live, number in places)

    def find(self, name: str, digest: str) -> Version | None:
        """A version of a file, current or not."""
        for layer in self.live:
            if (number := layer.find(name, digest)) is not None:
                return layer.version(number)
        return None


class Catalog:
    """Each searchable record is live in exactly one layer. Changes show in the next `view`."""

    def __init__(self, root: Path, manifest: Manifest) -> None:
        self.records: dict[str, Record] = {}
        self.view = View()
        self._root = root
        self._manifest = manifest
        self._live: dict[Layer, Mask] = {}
        self._holders: dict[str, tuple[Layer, ...]] = {}  # of any version of a file, newest first
        self._places: dict[str, tuple[Layer, int]] = {}
        self._retired: list[VectorTable] = []
        self._skipped: dict[str, Remark] = {}
        self._degraded: dict[str, Remark] = {}

    @property
    def bases(self) -> list[Layer]:
        return [layer for layer in self._live if layer.is_base]

    @property
    def delta(self) -> list[Layer]:
        return [layer for layer in self._live if not layer.is_base]

    def has(self, record: Record) -> bool:
        return self._find(record) is not None

    def version(self, name: str) -> Version | None:
        place = self._places.get(name)
        return place[0].version(place[1]) if place else None

    def put(self, entries: Sequence[Entry]) -> None:
        new = [version for record, version in entries if version and not self.has(record)]
        if new:
            self._add(Layer.build(new, self._manifest))
        for record, _ in entries:
            self.drop(record.name)
            self.records[record.name] = record
            if record.searchable:
                self._place(record)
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

    def absorb(self, layers: Sequence[Layer]) -> None:
        """Moves into new layers the files that they hold, and lets go of those left empty."""
        dead = {layer: ~live for layer, live in self._live.items()}
        for layer in layers:
            self._add(layer)
            for name in layer.segment.numbers.keys() & self._places.keys():
                self._place(self.records[name])
        for layer, files in dead.items():
            if not self._live[layer].any():
                self._retire(layer, files)

    def merge(self, layers: Iterable[Layer]) -> None:
        places = [(layer, n) for layer in layers for n in np.flatnonzero(self._live[layer])]
        merged = Layer.build([layer.version(int(n)) for layer, n in places], self._manifest)
        self.absorb(
            [replace(merged, is_base=len(merged.segment) >= _DELTA_UNITS)] if places else []
        )

    def untidy(self) -> list[Layer]:
        """The layers to merge next, so that there stay few of them and little that is dead."""
        chosen = [base for base in self.bases if 2 * self.size([base]) <= len(base.segment)][:1]
        if not chosen and self.size(self.delta) < _DELTA_UNITS:
            return self.delta if len(self.delta) > _DELTA_LAYERS else []
        for layer in self.delta:
            if self.size(chosen) < BASE_UNITS:
                chosen.append(layer)
        # As in a binary counter, only layers of like size merge, so each unit moves seldom.
        for base in sorted(self.bases, key=lambda base: self.size([base])):
            size, more = self.size(chosen), self.size([base])
            if base not in chosen and more <= 2 * size and size + more <= BASE_UNITS:
                chosen.append(base)
        return chosen

    def size(self, layers: Iterable[Layer]) -> int:
        """How many units are live in some layers."""
        return sum(int(np.diff(layer.segment.unit_starts) @ self._live[layer]) for layer in layers)

    def publish(self) -> None:
        skipped = (self.records[name] for name in self._skipped)
        failed = [record for record in skipped if record.digest and not record.lasting]
        self.view = View(
            live={layer: live.copy() for layer, live in self._live.items()},
            retired=tuple(self._retired),
            files=len(self._places),
            units=self.size(self._live),
            trouble=f"{min(failed).name} {min(failed).skipped}" if failed else None,
            skipped=tuple(self._skipped[name] for name in sorted(self._skipped)),
            degraded=tuple(self._degraded[name] for name in sorted(self._degraded)),
        )

    def _add(self, layer: Layer) -> None:
        self._live[layer] = np.zeros(len(layer.digests), np.bool_)
        alone = (layer,)
        for name in layer.segment.numbers:
            self._holders[name] = alone + self._holders.get(name, ())

    def _find(self, record: Record) -> tuple[Layer, int] | None:
        for layer in self._holders.get(record.name, ()):
            if (number := layer.find(record.name, record.digest)) is not None:
                return layer, number
        return None

    def _place(self, record: Record) -> None:
        """Makes a file live in the newest layer that holds it, and in no other."""
        place = self._find(record)
        assert place, f"no layer holds {record.name}"
        self._hide(record.name)
        self._live[place[0]][place[1]] = True
        self._places[record.name] = place

    def _hide(self, name: str) -> None:
        if place := self._places.pop(name, None):
            self._live[place[0]][place[1]] = False

    def _retire(self, layer: Layer, dead_files: Mask) -> None:
        """Keeps only the vectors of dead units, for a while: a branch may bring them back."""
        del self._live[layer]
        segment = layer.segment
        for name in segment.numbers:
            if others := tuple(it for it in self._holders.pop(name) if it is not layer):
                self._holders[name] = others
        dead = np.flatnonzero(segment.per_unit(dead_files))
        if len(dead):
            self._retired.append(VectorTable(segment.units["key"][dead], segment.vectors[dead]))
        while len(self._retired) > _RETIRED_TABLES or sum(map(len, self._retired)) > BASE_UNITS:
            del self._retired[0]
