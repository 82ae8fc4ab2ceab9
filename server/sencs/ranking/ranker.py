"""The two stages of a search."""

from typing import NamedTuple

import numpy as np

from sencs.encoder import Encoder
from sencs.encoder.encoded import VECTOR_SCALE
from sencs.encoder.features import Field
from sencs.index.snapshot import Snapshot


class Hit(NamedTuple):
    unit: int
    score: float
    reasons: tuple[tuple[str, float], ...] = ()


class Ranker:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder

    def load(self) -> None:
        """Pays for the first search now."""
        self._encoder.description.load()

    def search(
        self, snapshot: Snapshot, text: str, limit: int, *, explain: bool = False
    ) -> list[Hit]:
        packed = self._encoder.bundle.lexicon.pack(text.encode(errors="replace"))
        terms = np.frombuffer(packed, np.uint32)
        if not snapshot.size or not len(terms):
            return []
        vector = self._encoder.describe(terms.tolist())
        lexical = np.zeros(snapshot.size, np.float32)
        for units, impacts in snapshot.matches(np.unique(terms)):
            lexical[units] += impacts * np.log1p(snapshot.live_count / (len(units) + 0.5))
        count = max(limit, 50)
        found = np.union1d(snapshot.best(lexical, count), snapshot.nearest(vector, count))
        found = snapshot.in_source_order(found)
        rows = snapshot.rows(found, [1] * len(Field))
        scores = rows.vectors @ vector.astype(np.float32) / VECTOR_SCALE**2
        scores += lexical[found] / max(lexical.max(), 1)
        order = np.argsort(-scores, kind="stable")[:limit]
        return [Hit(int(found[row]), float(scores[row])) for row in order]

    def similar(self, snapshot: Snapshot, unit: int, limit: int) -> list[Hit]:
        """The units most like a live one, without it."""
        vector = snapshot.rows(np.array([unit]), [1] * len(Field)).vectors[0]
        found = snapshot.in_source_order(snapshot.nearest(vector, limit + 1))
        found = found[found != unit]
        scores = snapshot.rows(found, [1] * len(Field)).vectors @ vector.astype(np.float32)
        order = np.argsort(-scores, kind="stable")[:limit]
        return [Hit(int(found[row]), float(scores[row]) / VECTOR_SCALE**2) for row in order]
