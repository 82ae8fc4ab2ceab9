"""The first stage: the best units by vector, by BM25F, by name, and by what they are linked to."""

from dataclasses import dataclass

import numpy as np

from sencs.analysis import Role
from sencs.arrays import Ids, Scores, Terms
from sencs.index.snapshot import Rows, Snapshot
from sencs.search.identifiers import exact_names
from sencs.search.messages import KeyUse, key_uses
from sencs.search.phrases import find_phrases
from sencs.search.query import Query
from sencs.search.relevance import bm25, cosines
from sencs.search.wording import MAX_WORDS, Wording
from sencs.terms.packed import KINDS, Field

CANDIDATES = 120
WIDTHS = (8, 4, 4, 4, 20, 24, 176)  # how many terms of each `Field` the cross-encoder reads
_POOLED = 2  # times as many as are kept come from each source
_LEXICAL_WEIGHT = 0.35  # beside a cosine
_REPORT_WEIGHT = 0.35
_LEXICAL_WEIGHT_BESIDE_GUESSES = 0.6
_PHRASES_SOUGHT, _PHRASES_KEPT, _PHRASES_KEPT_FOR_A_NAME = 80, 10, 40
_PHRASE_TERMS = 400
_MENTIONED = 30
_EXACT_ONLY = 4
_LEAST_SHARE = 0.5  # of its words that a query must find in an exact-only unit
# These would otherwise fill the list, and leave no room for the code.
_CROWDING = Role.TEST | Role.PROSE | Role.MESSAGES | Role.GENERATED | Role.EXAMPLE | Role.MIGRATION
_CROWDING_PENALTY = 0.08


@dataclass(frozen=True)
class Candidates:
    """In source order, so that a stable sort breaks ties the same way in any index."""

    units: Ids
    rows: Rows
    exactness: Ids  # the tier of a definition of the very identifier; else 0
    key_uses: dict[int, KeyUse]

    @property
    def definitions(self) -> Ids:
        definitions: Ids = self.units - self.rows.units["part"]
        return definitions

    def field(self, field: Field) -> Terms:
        start = sum(WIDTHS[:field])
        return self.rows.terms[:, start : start + WIDTHS[field]]


def retrieve(snapshot: Snapshot, query: Query, count: int = CANDIDATES) -> Candidates:
    by_words = filter(None, [query.wording, query.hints, query.guesses])
    by_vector = filter(None, [query.guesses or query.wording, query.hints])
    pooled = [snapshot.best(it.bm25, _POOLED * count) for it in by_words]
    pooled += [snapshot.nearest(it.vector, _POOLED * count) for it in by_vector]
    if query.report:
        pooled.append(snapshot.best(query.report.bm25, _POOLED * count))
    pool = snapshot.in_source_order(np.unique(np.concatenate(pooled)))

    scores = _first_stage(snapshot, query, pool)
    tiers = exact_names(snapshot, query, count)
    uses = key_uses(snapshot, query.wording, pool)
    chosen = [
        pool[np.argsort(-scores, kind="stable")[:count]],
        _with_phrase(snapshot, query),
        _mentioned(snapshot, query),
        _exact_only(snapshot, query, count if not len(pool) else _EXACT_ONLY),
        np.array([*tiers, *uses], np.int64),
    ]
    units = snapshot.in_source_order(np.unique(np.concatenate(chosen)))
    exactness = np.array([tiers.get(unit, 0) for unit in units.tolist()], np.int64)
    return Candidates(units, snapshot.rows(units, WIDTHS), exactness, uses)


def fused(snapshot: Snapshot, wording: Wording, units: Ids) -> Scores:
    cosine = cosines(snapshot.vectors(units), wording.vector)
    return cosine + np.float32(_LEXICAL_WEIGHT) * wording.bm25[units]


def _first_stage(snapshot: Snapshot, query: Query, units: Ids) -> Scores:
    scores = fused(snapshot, query.guesses or query.wording, units)  # the guessed vector is better
    if query.hints:
        scores += fused(snapshot, query.hints, units)
    if query.guesses:
        scores += np.float32(_LEXICAL_WEIGHT_BESIDE_GUESSES) * query.wording.bm25[units]
    if query.report:
        scores += np.float32(_REPORT_WEIGHT) * query.report.bm25[units]
    table = snapshot.table(units)
    crowds = (table["role"] & int(_CROWDING) > 0) | (table["kind"] == KINDS.index("constant"))
    scores[crowds] -= _CROWDING_PENALTY
    return scores


def _with_phrase(snapshot: Snapshot, query: Query) -> Ids:
    """Pasted text may have only common words. It is in a unit that has nearly all of them."""
    wording = query.wording
    held = wording.bm25.copy()
    for matches in wording.matches:
        held[matches.units] += 1
    units = snapshot.in_source_order(snapshot.best(held, _PHRASES_SOUGHT))
    lengths = find_phrases(snapshot.code(units, _PHRASE_TERMS), query).longest(len(units))
    kept = _PHRASES_KEPT_FOR_A_NAME if query.symbol else _PHRASES_KEPT
    is_phrase = lengths >= min(max(len(wording.terms), 2), 3)
    return snapshot.top(units[is_phrase], lengths[is_phrase], kept)


def _mentioned(snapshot: Snapshot, query: Query) -> Ids:
    """The best of the units that the query names, or that are in its stack frames."""
    names = {*query.mentions.names}.union(*(frame.names for frame in query.mentions.frames))
    if not names or query.symbol:
        return np.empty(0, np.int64)
    units = snapshot.named(sorted(names))
    units = units[snapshot.table(units)["kind"] != KINDS.index("module")]
    return snapshot.top(units, (query.report or query.wording).bm25[units], _MENTIONED)


def _exact_only(snapshot: Snapshot, query: Query, count: int) -> Ids:
    """Translations and data that hold most of the query's words; never imports or licences."""
    terms = np.unique(query.whole_words[:MAX_WORDS])
    matches = snapshot.matches(terms, exact_only=True)
    if query.report or sum(len(it.units) > 0 for it in matches) < max(_LEAST_SHARE * len(terms), 1):
        return np.empty(0, np.int64)
    units, held = np.unique(np.concatenate([it.units for it in matches]), return_counts=True)
    kept = (held >= _LEAST_SHARE * len(terms)) & snapshot.eligible[units]
    kept[kept] = snapshot.table(units[kept])["role"] & int(Role.PREAMBLE) == 0
    impacts = bm25(snapshot, matches, np.full(len(terms), 1 / len(terms), np.float32))
    return snapshot.top(units[kept], held[kept] + impacts[units[kept]], count)
