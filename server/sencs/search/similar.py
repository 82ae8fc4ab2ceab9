"""Near-duplicates of a definition. Renaming changes its words, so its shape counts too."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from sencs.errors import EngineError
from sencs.index.snapshot import Snapshot
from sencs.indexing.documents import Document, Untitled
from sencs.results import Answer, Filters
from sencs.search.hits import Hit, present
from sencs.search.places import Definitions
from sencs.search.relevance import bm25, cosines, idf
from sencs.search.retrieve import CANDIDATES
from sencs.search.scope import Scope
from sencs.search.texts import Texts
from sencs.terms.packed import Field

_CODE_ONLY = [300 * (field == Field.CODE) for field in Field]
_SAME_SHAPE = 0.3  # of the distance between two functions is left if their shapes agree


class Place(NamedTuple):
    document: Document
    line: int
    column: Callable[[str], int] | None  # given the text of the line


class NoCodeHere(EngineError):
    pass


def find_similar(scope: Scope, place: Place, limit: int, filters: Filters) -> Answer:
    snapshot, _ = scope.snapshot(filters)
    texts = Texts(snapshot)
    file_units = _units_of(scope, snapshot, place.document)
    unit = None
    if file_units and place.line < len(lines := texts.lines(file_units.start)):
        column = place.column and place.column(lines[place.line])
        unit = Definitions(snapshot, file_units).innermost(place.line, column)
    if unit is None and scope.is_complete:
        name = place.document.uri if isinstance(place.document, Untitled) else place.document
        where = f"at line {place.line + 1}" if file_units else "in the index"
        raise NoCodeHere(f"{name} has no code {where}")
    hits = [] if unit is None else most_similar(snapshot, unit, limit)
    results = present(snapshot, texts, hits)
    snapshot.release()
    return Answer(results, scope.is_complete, notes=tuple(scope.notes()))


def most_similar(snapshot: Snapshot, unit: int, limit: int) -> list[Hit]:
    """Other definitions, each scored by its likeness, which is 1 for a copy."""
    from rapidfuzz.distance import Indel  # a search should not wait for its import

    own = snapshot.rows(np.array([unit]), _CODE_ONLY)
    vector, shape = snapshot.vectors(np.array([unit]))[0], int(own.units["shape"][0])
    code = own.terms[0][own.terms[0] > 0]
    count = 2 * max(limit, CANDIDATES)
    matches = snapshot.matches(np.unique(code))
    lexical = bm25(snapshot, matches, idf(snapshot, matches))
    found = np.union1d(snapshot.nearest(vector, count), snapshot.best(lexical, count))
    if shape:
        found = np.union1d(found, snapshot.best(lexical * snapshot.shaped(shape), count))
    found = np.unique(found - snapshot.table(found)["part"])
    found = snapshot.in_source_order(found[found != unit])

    rows = snapshot.rows(found, _CODE_ONLY)
    mine = code.tolist()
    wording = [Indel.normalized_similarity(mine, terms[terms > 0].tolist()) for terms in rows.terms]
    meaning = cosines(snapshot.vectors(found), vector).clip(0, 1)
    distance = 1 - (np.array(wording) + meaning) / 2
    has_same_shape = (rows.units["shape"] == shape) & (shape > 0)
    likeness = 1 - distance * np.where(has_same_shape, _SAME_SHAPE, 1)
    order = np.argsort(-likeness, kind="stable")[:limit]
    return list(map(Hit, found[order].tolist(), likeness[order].tolist()))


def _units_of(scope: Scope, snapshot: Snapshot, document: Document) -> range:
    if found := scope.file_of(document):
        segment, number = found
        for masked, offset in zip(snapshot.segments, snapshot.offsets.tolist(), strict=False):
            if masked.segment is segment:
                return range(*(offset + segment.unit_starts[number : number + 2]).tolist())
    return range(0)
