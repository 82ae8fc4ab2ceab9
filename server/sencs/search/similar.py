"""Near-duplicates of a unit. Renaming changes its words, so its shape counts too."""

import numpy as np

from sencs.index.snapshot import Snapshot
from sencs.search.retrieve import CANDIDATES, bm25, cosines
from sencs.terms.packed import Field

_CODE_ONLY = [300 * (field == Field.CODE) for field in Field]


def most_similar(snapshot: Snapshot, unit: int, limit: int) -> list[tuple[int, float]]:
    """Units and their likeness, which is 1 for a copy."""
    from rapidfuzz.distance import Indel  # a search should not wait for its import

    own = snapshot.rows(np.array([unit]), _CODE_ONLY)
    vector, shape = snapshot.vectors(np.array([unit]))[0], int(own.units["shape"][0])
    code = own.terms[0][own.terms[0] > 0]
    count = max(limit, CANDIDATES) + 1
    lexical = bm25(snapshot, snapshot.matches(np.unique(code)), 1)
    found = np.union1d(snapshot.nearest(vector, count), snapshot.best(lexical, count))
    if shape:
        found = np.union1d(found, snapshot.best(lexical * snapshot.shaped(shape), count))
    found = snapshot.in_source_order(found[found != unit])

    rows = snapshot.rows(found, _CODE_ONLY)
    mine = code.tolist()
    wording = [Indel.normalized_similarity(mine, terms[terms > 0].tolist()) for terms in rows.terms]
    meaning = cosines(snapshot.vectors(found), vector).clip(0, 1)
    unlikeness = 1 - (np.array(wording) + meaning) / 2
    likeness = 1 - unlikeness * np.where((rows.units["shape"] == shape) & (shape > 0), 0.3, 1)
    order = np.argsort(-likeness, kind="stable")[:limit]
    return list(zip(found[order].tolist(), likeness[order].tolist(), strict=True))
