"""Says a query again in other words, so that the model cannot lean on the name."""

import numpy as np
from numpy.typing import NDArray

from training.corpus.arrays import Words


class Paraphraser:
    def __init__(self, phrases: Words, alternatives: Words) -> None:
        self._alternatives = alternatives
        self._span = phrases.shape[1]
        self._keys = _keys(phrases)

    def __call__(
        self, queries: Words, avoid: NDArray[np.bool_], chance: float, rng: np.random.Generator
    ) -> Words:
        """Swaps or drops the words marked in `avoid`, and swaps others by `chance`."""
        rows, length = queries.shape
        slots = np.zeros((rows, length + self._span, self._alternatives.shape[1]), np.uint16)
        slots[:, :length, 0] = queries * ~avoid
        due = np.pad(
            (avoid | (rng.random(queries.shape) < chance)) & (queries > 0),
            ((0, 0), (0, self._span)),
        )
        padded = np.pad(queries, ((0, 0), (0, self._span)))
        for span in range(self._span, 0, -1):  # the longest phrase wins
            row, column = np.nonzero(due)
            phrases = np.zeros((len(row), self._span), np.uint16)
            phrases[:, :span] = padded[row[:, None], column[:, None] + np.arange(span)]
            start = self._keys.searchsorted(_keys(phrases))
            stop = self._keys.searchsorted(_keys(phrases), side="right")
            known = (start < stop) & (phrases[:, span - 1] > 0)
            row, column = row[known], column[known]
            covered = row[:, None], column[:, None] + np.arange(span)
            slots[covered], due[covered] = 0, False
            slots[row, column] = self._alternatives[rng.integers(start[known], stop[known])]
        said = compact(slots.reshape(rows, -1), length)
        return np.where(said[:, :1] > 0, said, queries)


def compact(words: Words, length: int) -> Words:
    """Closes the gaps in each row."""
    row, column = np.nonzero(words)
    counts = np.bincount(row, minlength=len(words))
    place = np.arange(len(row)) - (counts.cumsum() - counts)[row]
    fits = place < length
    closed = np.zeros((len(words), length), np.uint16)
    closed[row[fits], place[fits]] = words[row[fits], column[fits]]
    return closed


def among(words: Words, others: Words) -> NDArray[np.bool_]:
    """Marks each word that the same row of `others` holds too."""
    marks = np.zeros(words.shape, np.bool_)
    for column in others.T:
        marks |= words == column[:, None]
    return marks


def _keys(phrases: Words) -> NDArray[np.int64]:
    return phrases.astype(np.int64) @ (1 << 16 * np.arange(phrases.shape[1])[::-1])
