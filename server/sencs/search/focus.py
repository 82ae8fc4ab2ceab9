"""The last step: the line of each result that answers best."""

from collections.abc import Sequence

import numpy as np

from sencs.analysis import Span
from sencs.arrays import Ids, Scores
from sencs.search.evidence import Evidence
from sencs.search.hits import Hit
from sencs.search.lines import match_lines, word_similarity
from sencs.search.words import CandidateWords
from sencs.terms.packed import Field

_CODE_TERMS = 3_000
_NAMED_WEIGHT = 0.3  # of a word that the name or the doc has already answered
_NEIGHBOURS_WEIGHT = 0.4
_LEAST_SHARE = 0.15  # of the query that a line must have, to be shown in place of the name
_PASTED_SHARE = 0.5


def with_focus(evidence: Evidence, hits: Sequence[Hit]) -> list[Hit]:
    """Leaves out a hit that would only show a better one's line again, as a field's class may."""
    if not hits or not len(evidence.query.wording.terms):
        return list(hits)
    places = {unit: row for row, unit in enumerate(evidence.candidates.units.tolist())}
    rows = np.array([places[hit.unit] for hit in hits])
    focused, shown = [], set()
    for hit, row, best in zip(hits, rows.tolist(), _best_lines(evidence, rows), strict=True):
        focus = _focus(evidence, row, best)
        name_line = int(evidence.table["selection"][row, 0])
        line = focus.line if isinstance(focus, Span) else name_line if focus is None else focus
        place = int(evidence.candidates.rows.siblings[row, 0]), line
        if place not in shown or line == name_line:
            focused.append(hit._replace(focus=focus))
            shown.add(place)
    return focused


def _focus(evidence: Evidence, row: int, best_line: int | None) -> Span | int | None:
    unit, table = int(evidence.candidates.units[row]), evidence.table[row]
    first, _, last, _ = table["range"].tolist()
    if evidence.candidates.exactness[row]:
        return None
    pasted = evidence.pasted.get(row)
    if pasted and (pasted.verbatim == 1 or pasted.is_message or pasted.string >= _PASTED_SHARE):
        line = pasted.line
        lines, text = evidence.texts.lines(unit), evidence.query.text
        column = lines[line].find(text) if line < len(lines) else -1
        return Span(line, column, line, column + len(text)) if column >= 0 else line
    use = evidence.candidates.key_uses.get(unit)
    if use and use.strength >= _PASTED_SHARE:
        best_line = use.line
    if best_line is None:
        return first if table["part"] else None
    name_line, name_column, _, name_end = table["selection"].tolist()
    line = min(first + best_line, last)
    return None if line == name_line and name_column != name_end else line


def _best_lines(evidence: Evidence, rows: Ids) -> list[int | None]:
    """From the first line of each unit. None where the name or the doc answers as well as any."""
    table, words = evidence.table[rows], evidence.words
    code = evidence.snapshot.code(evidence.candidates.units[rows], _CODE_TERMS)
    embedding, no_headers = evidence.bundle.embedding, np.empty((len(rows), 0), np.uint32)
    held = CandidateWords(embedding, no_headers, code)
    lines = match_lines(code, word_similarity(embedding, words.wording, held), held.code_places)
    named = np.maximum(
        words.in_fields(Field.NAME, Field.CONTAINER), words.in_fields(Field.SUMMARY, Field.SUMMARY)
    )[rows]
    unanswered = np.where(named == 1, _NAMED_WEIGHT, 1).astype(np.float32)[lines.owners]
    shares = words.share(lines.similarity * unanswered)
    scores: Scores = shares + _NEIGHBOURS_WEIGHT * words.share(lines.with_neighbours() * unanswered)
    # A module's unit ends with a line of its definitions' names, which is not in the file.
    scores[lines.lines > (table["range"][:, 2] - table["range"][:, 0])[lines.owners]] = 0

    name_shares = words.share(named)
    bounds = lines.owners.searchsorted(np.arange(len(rows) + 1)).tolist()
    best: list[int | None] = []
    for place, row in enumerate(table):
        start, stop = bounds[place : place + 2]
        line = start + int(scores[start:stop].argmax()) if start < stop else None
        has_name = not row["part"] and row["selection"][1] != row["selection"][3]
        least = max(_LEAST_SHARE, name_shares[place] / 2) if has_name else 0
        is_better = line is not None and scores[line] > 0 and shares[line] > least
        best.append(int(lines.lines[line]) if is_better else None)
    return best
