"""How near each candidate comes to what the guesser takes each word of the query to mean."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sencs.arrays import Scores
from sencs.encoder import Guess
from sencs.encoder.encoded import VECTOR_SCALE
from sencs.search.lines import LineMatches, best_of_each, match_lines
from sencs.search.words import CandidateWords
from sencs.terms.packed import Field

_LEAST_ON_A_LINE = 0.25  # a cosine


@dataclass(frozen=True)
class MeaningEvidence:
    words: CandidateWords
    guess: Guess

    def share(self, cosines: Scores) -> Scores:
        """Weighs the last axis, which has the query's words."""
        shares: Scores = (cosines * self.guess.shares).sum(axis=-1)
        return shares

    def in_fields(self, first: Field, last: Field) -> Scores:
        """[candidates, query's words]: the nearest word's cosine, in fields before the code."""
        return self.words.nearest_in_fields(self._cosines, first, last)

    @cached_property
    def in_code(self) -> Scores:
        cosines = self._cosines.take(self.words.code_places, axis=0)
        return best_of_each(cosines, self.words.code.owners, len(self.words))

    @cached_property
    def anywhere(self) -> Scores:
        return np.maximum(self.in_code, self.in_fields(Field.NAME, Field.DOC))

    @cached_property
    def lines(self) -> LineMatches:
        telling = self._cosines * (self._cosines > _LEAST_ON_A_LINE)
        return match_lines(self.words.code, telling, self.words.code_places)

    @cached_property
    def _cosines(self) -> Scores:
        """[distinct words, query's words]"""
        dots = self.words.embeddings @ self.guess.meanings.astype(np.float32).T
        cosines: Scores = dots * (self.words.inverse_lengths / VECTOR_SCALE)
        return cosines
