"""How well each line of some units matches a query, word by word."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sencs.arrays import Ids, Scores, run_starts
from sencs.index.snapshot import Code
from sencs.search.pairing import EXPANSION, SAME_TERM, known, relations
from sencs.search.wording import Wording
from sencs.search.words import CandidateWords

_LEAST_COSINE = 0.3  # two words that are less alike than this do not match at all
_NEAREST = 0.9  # the most that any other word counts for
_EXPANSION = 0.6


class LineMatches(NamedTuple):
    """The lines that have some word like one of the query's, unit after unit."""

    owners: Ids  # the place of each line's unit
    lines: Ids  # from the first line of that unit
    similarity: Scores  # [lines, query's terms]: of the nearest word; 1 only for the term itself

    def with_neighbours(self) -> Scores:
        """As `similarity`, over each line and the two after it."""
        window = self.similarity.copy()
        for step in 1, 2:
            is_near = self.lines[step:] - self.lines[:-step] <= 2
            is_near &= self.owners[step:] == self.owners[:-step]
            later = self.similarity[step:] * is_near[:, None]
            np.maximum(window[:-step], later, out=window[:-step])
        return window


def word_similarity(embedding: NDArray[np.int8], wording: Wording, words: CandidateWords) -> Scores:
    """[distinct words, query's terms]"""
    asked = embedding[known(wording.terms)].astype(np.float32)
    scales = (known(wording.terms) > 0) / np.linalg.norm(asked, axis=1).clip(1)
    cosine = (words.embeddings @ asked.T) * words.inverse_lengths * scales
    similarity = np.where(cosine < _LEAST_COSINE, 0, cosine.clip(max=_NEAREST)).astype(np.float32)
    related = relations(words.distinct, wording)
    similarity[(related == EXPANSION) & (similarity < _EXPANSION)] = _EXPANSION
    similarity[related == SAME_TERM] = 1
    return similarity


def match_lines(code: Code, similarity: Scores, places: NDArray[np.int32]) -> LineMatches:
    """Takes the `word_similarity` of the code's terms."""
    like = np.flatnonzero(similarity.sum(axis=1)[places])
    owners, lines = code.owners[like], code.lines[like].astype(np.int64)
    firsts = np.flatnonzero(run_starts(owners) | run_starts(lines))
    best = np.maximum.reduceat(similarity[places[like]], firsts)
    return LineMatches(owners[firsts], lines[firsts], best)


def best_of_each(values: Scores, owners: Ids, count: int) -> Scores:
    """The highest of each owner's values, or of its rows of them; 0 if it has none."""
    firsts = np.flatnonzero(run_starts(owners))
    best = np.zeros((count, *values.shape[1:]), np.float32)
    best[owners[firsts]] = np.maximum.reduceat(values, firsts)
    return best
