"""A segment that knows which version of each file it holds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sencs.encoder.bundle import Manifest
from sencs.encoder.encoded import EncodedFile, Vectors
from sencs.index.segment import Segment


class Version(NamedTuple):
    digest: str  # of the text
    file: EncodedFile


@dataclass(frozen=True, eq=False)
class Layer:
    """Needs no trust: a file in it is searched only while its digest is that of the real one."""

    segment: Segment
    digests: Sequence[str]
    is_base: bool = False  # large and merged, as opposed to a part of the delta
    name: str = ""  # of its file, if it has been saved

    @classmethod
    def build(cls, versions: Sequence[Version], manifest: Manifest) -> "Layer":
        segment = Segment.build([version.file for version in versions], manifest)
        return cls(segment, [version.digest for version in versions])

    def find(self, name: str, digest: str) -> int | None:
        number = self.segment.numbers.get(name)
        return number if number is not None and self.digests[number] == digest else None

    def version(self, number: int) -> Version:
        return Version(self.digests[number], self.segment.extract(number))

    @cached_property
    def vectors(self) -> "VectorTable":
        return VectorTable(self.segment.units["key"], self.segment.vectors)


class VectorTable:
    """Vectors by the key of what the model read to make them."""

    def __init__(self, keys: NDArray[np.uint64], vectors: Vectors) -> None:
        self._rows = np.argsort(keys)
        self._keys = keys[self._rows]
        self._vectors = vectors

    def __len__(self) -> int:
        return len(self._keys)

    def find(self, keys: NDArray[np.uint64]) -> Iterable[tuple[int, Vectors]]:
        if not len(self):
            return ()
        places = self._keys.searchsorted(keys).clip(max=len(self) - 1)
        held = self._keys[places] == keys
        return zip(keys[held].tolist(), self._vectors[self._rows[places[held]]], strict=True)


def known_vectors(tables: Iterable[VectorTable], keys: list[int]) -> dict[int, Vectors]:
    """The likeliest table should come first: the others are asked only for what it lacks."""
    known: dict[int, Vectors] = {}
    wanted = np.array(keys, np.uint64)
    for table in tables:
        if found := dict(table.find(wanted)):
            known |= found
            wanted = np.array([key for key in keys if key not in known], np.uint64)
    return known
