"""From a place in a file to the definition that it belongs to."""

import numpy as np

from sencs.arrays import Ids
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
        self._has_doc = table["lengths"][is_definition, Field.DOC][outer_first] > 0

    def innermost(self, line: int, column: int | None) -> int | None:
        """With no column, a definition that touches the line will do."""
        first = line * _COLUMNS + (column or 0)
        last = (line + 1) * _COLUMNS - 1 if column is None else first
        around = np.flatnonzero((self._starts <= last) & (first <= self._ends))
        return int(self._units[around[-1]]) if len(around) else None

    def documented_after(self, line: int, column: int) -> int | None:
        """The next definition, if it has a doc. Text outside every definition is such a doc."""
        following = int(self._starts.searchsorted(line * _COLUMNS + column))
        is_documented = following < len(self._units) and self._has_doc[following]
        return int(self._units[following]) if is_documented else None
