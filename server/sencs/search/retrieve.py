"""The first stage: the best units by vector, by BM25F and by name."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sencs.arrays import Ids, Scores, Vectors
from sencs.encoder.encoded import VECTOR_SCALE
from sencs.index.postings import FULL_IMPACT
from sencs.index.snapshot import Matches, Rows, Snapshot
from sencs.search.query import Query, rarity
from sencs.terms.packed import KINDS, Field, name_hash
from sencs.terms.words import name_key

CANDIDATES = 100
WIDTHS = (8, 4, 4, 4, 20, 24, 176)  # how many terms of each `Field` the second stage reads
_LEXICAL_WEIGHT = 0.35  # beside a cosine


@dataclass(frozen=True)
class Candidates:
    """In source order, so that a stable sort breaks ties the same way in any index."""

    units: Ids
    rows: Rows
    cosine: Scores
    lexical: Scores  # BM25F, as a share of the most that this query could score
    exactness: NDArray[np.int64]  # 2 if it defines the very identifier, 1 if in another case style

    @property
    def score(self) -> Scores:
        return fuse(self.cosine, self.lexical)


def first_stage(snapshot: Snapshot, query: Query, count: int = CANDIDATES) -> Candidates:
    lexical = bm25(snapshot, [*query.matches, *query.compounds], float(query.rarity.sum()))
    definitions = _definitions(snapshot, query, lexical, count)
    found = np.union1d(snapshot.best(lexical, count), snapshot.nearest(query.vector, count))
    found = snapshot.in_source_order(np.union1d(found, np.array([*definitions], np.int64)))
    cosine = cosines(snapshot.vectors(found), query.vector)
    exactness = np.array([definitions.get(unit, 0) for unit in found.tolist()], np.int64)
    kept = np.sort(np.lexsort((-fuse(cosine, lexical[found]), -exactness))[:count])
    units = found[kept]
    rows = snapshot.rows(units, WIDTHS)
    return Candidates(units, rows, cosine[kept], lexical[units], exactness[kept])


def fuse(cosine: Scores, lexical: Scores) -> Scores:
    return cosine + np.float32(_LEXICAL_WEIGHT) * lexical


def bm25(snapshot: Snapshot, terms: list[Matches], most: float) -> Scores:
    scores = np.zeros(snapshot.size, np.float32)
    for matches in terms:
        weight = rarity(snapshot, matches) / FULL_IMPACT / max(most, 1e-6)
        np.add.at(scores, matches.units, matches.impacts * np.float32(weight))
    return scores


def cosines(vectors: Vectors, vector: Vectors) -> Scores:
    dots: Scores = vectors.astype(np.float32) @ vector.astype(np.float32)  # exact: small integers
    return dots / np.float32(VECTOR_SCALE**2)


def field_terms(rows: Rows, field: Field) -> NDArray[np.uint32]:
    start = sum(WIDTHS[:field])
    return rows.terms[:, start : start + WIDTHS[field]]


def _definitions(snapshot: Snapshot, query: Query, lexical: Scores, count: int) -> dict[int, int]:
    """The one rule that is set by hand: an identifier finds its definition first."""
    if not query.symbol:
        return {}
    container, name = query.symbol
    named = snapshot.in_source_order(snapshot.named(name_hash(name)))
    named = named[np.argsort(-lexical[named], kind="stable")[:count]]
    rows = snapshot.rows(named, [0] * len(Field))
    found = {}
    for unit, kind, file in zip(named.tolist(), rows.units["kind"], rows.files, strict=True):
        label = snapshot.label(unit)
        owners = name_key(label.container), name_key(file.path.rpartition(".")[0])
        owned = not container or any(owner.endswith(name_key(container)) for owner in owners)
        if KINDS[kind] != "module" and name_key(label.name) == name_key(name) and owned:
            found[unit] = 1 + (label.name == name and container in (None, label.container))
    return found
