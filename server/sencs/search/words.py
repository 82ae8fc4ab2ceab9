"""The words of the candidates, looked up once for all that is compared with them."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sencs.arrays import Scores, Terms
from sencs.index.snapshot import Code
from sencs.search.pairing import known, numbered
from sencs.search.retrieve import WIDTHS
from sencs.terms.packed import Field

HEADER_WIDTH = sum(WIDTHS[: Field.CODE])


class CandidateWords:
    def __init__(self, embedding: NDArray[np.int8], headers: Terms, code: Code) -> None:
        """`headers` is [candidates, HEADER_WIDTH]: the fields before the code."""
        self.code = code
        self.distinct, places = numbered(np.concatenate([code.terms, headers.ravel()]))
        self.code_places = places[: len(code.terms)]
        # A maximum over the first axis is much the quickest.
        self._header_places = places[len(code.terms) :].reshape(headers.shape).T
        # Products of such small integers are exact, so they cannot depend on the other words.
        self.embeddings = embedding[known(self.distinct)].astype(np.float32)

    def __len__(self) -> int:
        return len(self._header_places.T)

    @cached_property
    def inverse_lengths(self) -> Scores:
        """[distinct, 1]. It is 0 for a word that the model lacks, so that it is like nothing."""
        lengths = np.sqrt(np.einsum("ij,ij->i", self.embeddings, self.embeddings))
        inverse: Scores = ((known(self.distinct) > 0) / lengths.clip(1))[:, None]
        return inverse

    def nearest_in_fields(self, similarity: Scores, first: Field, last: Field) -> Scores:
        """[distinct, columns] -> [candidates, columns]"""
        places = self._header_places[sum(WIDTHS[:first]) : sum(WIDTHS[: last + 1])]
        nearest: Scores = similarity.take(places, axis=0).max(axis=0)
        return nearest
