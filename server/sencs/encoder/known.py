"""Vectors that were made before, so that a unit goes through the model only once."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from sencs.arrays import Ids, Vectors

Keys = NDArray[np.uint64]


class VectorTable:
    """Vectors by the key of what the model read to make them."""

    def __init__(self, keys: Keys, vectors: Vectors) -> None:
        self._rows = np.argsort(keys)
        self._keys = keys[self._rows]
        self._vectors = vectors

    def __len__(self) -> int:
        return len(self._keys)

    def fill(self, vectors: Vectors, keys: Keys, wanted: Ids) -> Ids:
        """Copies into the `wanted` rows the vectors that it has, and returns the other rows."""
        places = self._keys.searchsorted(keys[wanted]).clip(max=len(self) - 1)
        held = self._keys[places] == keys[wanted]
        vectors[wanted[held]] = self._vectors[self._rows[places[held]]]
        missing: Ids = wanted[~held]
        return missing


def fill_known(vectors: Vectors, keys: Keys, wanted: Ids, tables: Iterable[VectorTable]) -> Ids:
    """As `VectorTable.fill`, from several tables. The likeliest should come first."""
    for table in tables:
        if len(table) and len(wanted):
            wanted = table.fill(vectors, keys, wanted)
    return wanted
