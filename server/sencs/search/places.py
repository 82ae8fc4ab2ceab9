"""Between the unit numbers of a snapshot and places in files."""

from pathlib import Path

import numpy as np

from sencs.analysis import Span
from sencs.index.snapshot import Snapshot
from sencs.results import Result
from sencs.search.score import Hit
from sencs.terms.packed import KINDS


def result(snapshot: Snapshot, hit: Hit) -> Result:
    part, unit = snapshot.locate(hit.unit)
    segment = part.segment
    file = segment.files[int(segment.file_numbers(np.array([unit]))[0])]
    row, label = segment.units[unit], segment.label(unit)
    return Result(
        path=Path(part.root, file.path),
        range=Span(*row["range"].tolist()),
        selection=Span(*row["selection"].tolist()),
        name=label.name,
        container=label.container or None,
        kind=KINDS[row["kind"]],
        language=file.language,
        signature=label.signature,
        summary=label.summary,
        score=hit.score,
        ascii=file.ascii,
        reasons=hit.reasons,
    )


def units_of(snapshot: Snapshot, root: Path, name: str) -> dict[int, Span]:
    """The live units of one file."""
    for part, offset in zip(snapshot.segments, snapshot.offsets.tolist(), strict=False):
        if part.root == str(root) and (number := part.segment.numbers.get(name)) is not None:
            start, stop = part.segment.unit_starts[number : number + 2].tolist()
            if start < stop and (part.live is None or part.live[start]):
                spans = part.segment.units["range"][start:stop].tolist()
                return dict(enumerate(map(Span._make, spans), offset + start))
    return {}


def innermost(units: dict[int, Span], line: int, column: int | None) -> int | None:
    def holds(span: Span) -> bool:
        if column is None:
            return span.line <= line <= span.end_line
        return span[:2] <= (line, column) <= span[2:]

    def depth(unit: int) -> tuple[int, ...]:
        span = units[unit]
        return span.line, span.column, -span.end_line, -span.end_column, unit

    return max((unit for unit, span in units.items() if holds(span)), key=depth, default=None)
