"""From scored units to results: one for each definition, with its text."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sencs.analysis import Span
from sencs.arrays import Scores
from sencs.index.snapshot import Snapshot
from sencs.results import Result
from sencs.search.retrieve import Candidates
from sencs.search.texts import Texts
from sencs.terms.packed import KINDS

TEXT_LENGTH = 200
_LEAD = 60  # characters shown before a focus that lies far along its line


class Hit(NamedTuple):
    unit: int  # a definition, or the passage of it that scored best
    score: float
    reasons: tuple[tuple[str, float], ...] = ()
    focus: Span | int | None = None  # a place, or a whole line, or else the definition's name


def group(candidates: Candidates, shares: Scores, reasons: Sequence[str], limit: int) -> list[Hit]:
    """The best definitions, each at its best unit. `shares` is [candidates, reasons]."""
    scores = shares.sum(axis=1).round(4)  # so that float noise cannot break a tie
    order = np.argsort(-scores, kind="stable")
    _, firsts = np.unique(candidates.definitions[order], return_index=True)
    return [
        Hit(
            int(candidates.units[row]),
            float(scores[row]),
            tuple(
                (it, float(share)) for it, share in zip(reasons, shares[row], strict=False) if share
            ),
        )
        for row in order[np.sort(firsts)[:limit]]
    ]


def present(snapshot: Snapshot, texts: Texts, hits: Sequence[Hit]) -> list[Result]:
    """Leaves out a hit whose file has gone since it was indexed."""
    units = np.array([hit.unit for hit in hits], np.int64)
    passages = snapshot.table(units)
    definitions = units - passages["part"]
    rows = zip(hits, passages, snapshot.table(definitions), snapshot.files(units), strict=True)
    results = []
    for hit, passage, definition, file in rows:
        if not (lines := texts.lines(hit.unit)):
            continue
        path, label = texts.path(hit.unit), snapshot.label(hit.unit - int(passage["part"]))
        selection = Span(*definition["selection"].tolist())
        focus = _focus(hit, selection, lines)
        result = Result(
            path=path,
            uri=snapshot.locate(hit.unit)[0].uri or path.as_uri(),
            range=Span(*definition["range"].tolist()),
            selection=selection,
            passage=Span(*passage["range"].tolist()),
            focus=focus,
            text=_shown(lines[focus.line], focus) if focus.line < len(lines) else "",
            name=label.name,
            container=label.container or None,
            kind=KINDS[definition["kind"]],
            language=file.language,
            signature=label.signature,
            summary=label.summary,
            score=hit.score,
            reasons=hit.reasons,
            lines=lines,
        )
        results.append(result)
    return results


def _focus(hit: Hit, selection: Span, lines: Sequence[str]) -> Span:
    if isinstance(hit.focus, Span):
        return hit.focus
    if hit.focus is not None and hit.focus < len(lines):
        line = lines[hit.focus]
        end = len(line.rstrip())
        return Span(hit.focus, min(len(line) - len(line.lstrip()), end), hit.focus, end)
    if selection.end_line > selection.line and selection.line < len(lines):
        return selection._replace(end_line=selection.line, end_column=len(lines[selection.line]))
    return selection


def _shown(line: str, focus: Span) -> str:
    if len(line.strip()) <= TEXT_LENGTH:
        return line.strip()
    start = max(0, focus.column - _LEAD)
    before, rest = line[:start].strip(), line[start:].strip()
    text = f"…{rest}" if before else rest
    return text if len(text) <= TEXT_LENGTH else f"{text[: TEXT_LENGTH - 1]}…"
