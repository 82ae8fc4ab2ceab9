"""The two scores of the first stage: BM25F and the cosine."""

from collections.abc import Iterable, Sequence

import numpy as np

from sencs.arrays import Scores, Vectors
from sencs.encoder.encoded import VECTOR_SCALE
from sencs.index.postings import FULL_IMPACT
from sencs.index.snapshot import Matches, Snapshot


def idf(snapshot: Snapshot, terms: Iterable[Matches]) -> Scores:
    """Inverse document frequency from 0 to 1, so that projects of any size compare."""
    size = snapshot.ordinary_count + 1
    frequencies = np.array([len(matches.units) for matches in terms], np.float64)
    scaled: Scores = (np.log(size / (frequencies + 0.5)) / np.log(2 * size)).astype(np.float32)
    return scaled


def bm25(snapshot: Snapshot, terms: Sequence[Matches], weights: Scores) -> Scores:
    """For every unit."""
    scores = np.zeros(snapshot.size, np.float32)
    for (units, impacts), weight in zip(terms, weights / FULL_IMPACT, strict=True):
        if len(units):
            np.add.at(scores, units, impacts * weight)
    return scores


def cosines(vectors: Vectors, others: Vectors) -> Scores:
    """With one other vector, or with each of several."""
    dots: Scores = vectors.astype(np.float32) @ others.astype(np.float32).T  # exact: small integers
    return dots / np.float32(VECTOR_SCALE**2)
