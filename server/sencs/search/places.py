"""From a place in a file to the definition that it belongs to."""

from bisect import bisect_right

import numpy as np

from sencs.arrays import Ids, Terms
from sencs.index.snapshot import Snapshot
from sencs.terms.packed import Field

_COLUMNS = 1 << 32  # a place is one number, its line times this plus its column


class Definitions:
    """Those of one file."""

    def __init__(self, snapshot: Snapshot, file_units: range) -> None:
        units = np.arange(file_units.start, file_units.stop)
        table = snapshot.table(units)
        is_definition = table["part"] == 0
        spans = table["range"][is_definition].astype(np.int64)
        starts, ends = spans[:, 0] * _COLUMNS + spans[:, 1], spans[:, 2] * _COLUMNS + spans[:, 3]
        outer_first = np.lexsort((-ends, starts))
        self._units: Ids = units[is_definition][outer_first]
        self._starts, self._ends = starts[outer_first], ends[outer_first]
        self._doc_lengths = table["lengths"][is_definition, Field.DOC][outer_first]
        self._edges: list[int] = np.union1d(starts, ends + 1).tolist()
        self._snapshot = snapshot

    def stretch(self, line: int, column: int) -> int:
        """A number that changes wherever a definition starts or ends."""
        return bisect_right(self._edges, line * _COLUMNS + column)

    def innermost(self, line: int, column: int | None) -> int | None:
        """With no column, a definition that touches the line will do."""
        first = line * _COLUMNS + (column or 0)
        last = (line + 1) * _COLUMNS - 1 if column is None else first
        around = np.flatnonzero((self._starts <= last) & (first <= self._ends))
        return int(self._units[around[-1]]) if len(around) else None

    def documented_after(self, line: int, column: int) -> tuple[int, Terms] | None:
        """The next definition and the terms of its doc, if it has one."""
        following = int(self._starts.searchsorted(line * _COLUMNS + column, "right"))
        if following == len(self._units) or not self._doc_lengths[following]:
            return None
        unit = self._units[following : following + 1]
        widths = [int(self._doc_lengths[following]) * (field == Field.DOC) for field in Field]
        return int(unit[0]), self._snapshot.rows(unit, widths).terms[0]
