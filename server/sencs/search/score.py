"""The two stages of a search."""

from typing import NamedTuple

import numpy as np

from sencs.arrays import Scores
from sencs.encoder import Encoder
from sencs.encoder.session import Session
from sencs.index.snapshot import Snapshot
from sencs.search.query import Query, read_query
from sencs.search.retrieve import CANDIDATES, Candidates, first_stage
from sencs.search.signals import REASONS, pairing, query_traits, signals
from sencs.search.similar import most_similar

GUESSES = 3  # all that a query gets if nothing answers it well
_EXACT_NAME = 100.0  # above anything that the learned signals add up to


class Hit(NamedTuple):
    unit: int
    score: float
    reasons: tuple[tuple[str, float], ...] = ()


class Ranker:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._cross = Session(encoder.bundle, "cross")
        self._blend = Session(encoder.bundle, "blend")

    def load(self) -> None:
        """Pays for the first search now."""
        for session in self._encoder.description, self._cross, self._blend:
            session.load()
        self._encoder.bundle.lexicon.load()

    def search(
        self, snapshot: Snapshot, text: str, limit: int, *, explain: bool = False
    ) -> list[Hit]:
        if not snapshot.size:
            return []
        query = read_query(self._encoder, snapshot, text)
        candidates = first_stage(snapshot, query, max(limit, CANDIDATES))
        if not len(candidates.units):
            return []
        shares = np.column_stack(
            [self.second_stage(query, candidates), _EXACT_NAME * candidates.exactness]
        )
        scores = shares.sum(axis=1).round(4)  # so that float noise cannot break a tie
        order = np.argsort(-scores, kind="stable")[:limit]
        if scores[order[0]] < 0:
            order = order[:GUESSES]
        names = (*REASONS, "exact name") if explain else ()
        return [
            Hit(
                int(candidates.units[row]),
                float(scores[row]),
                tuple((n, float(s)) for n, s in zip(names, shares[row], strict=False) if s),
            )
            for row in order
        ]

    def similar(self, snapshot: Snapshot, unit: int, limit: int) -> list[Hit]:
        """The units most like a live one, without it."""
        return [Hit(*found) for found in most_similar(snapshot, unit, limit)]

    def second_stage(self, query: Query, candidates: Candidates) -> Scores:
        """What each of REASONS adds to each candidate's score."""
        if not len(query.terms):  # an identifier of no letters, such as `$`
            return np.zeros((len(candidates.units), len(REASONS)), np.float32)
        pair = pairing(query, candidates)
        cross = self._cross(**{name: array[None] for name, array in pair._asdict().items()})[0]
        shares: Scores = self._blend(
            query=pair.query[None],
            traits=query_traits(query)[None],
            signals=signals(self._encoder.bundle.lexicon, query, candidates, pair, cross)[None],
            files=candidates.rows.siblings[None, :, 0],
        )[0]
        return shares
