"""Draws batches of pairs in which the wrong answers are hard ones."""

from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from training.corpus.arrays import FROM_CODE, Corpus, Origin, Rows, Words
from training.paraphrase import Paraphraser, among, compact
from training.recipes import Recipe

_OWNER = 1  # the word between a name and its container
_LARGEST_SHARE = 0.3  # of the batches, for one language among several
FRAMES = (
    *("{} ...", "... {}", "... in {}", "how to ... in {}", "{} how to ...", "how to ..."),
    *("how do i ...", "where do we ...", "code that ...", "{} function to ..."),
)
_FRAME_LENGTH = 3
_TOGETHER, _NEIGHBOURHOOD = 32, 600  # so many rows are drawn from among so many in a row


class Code(NamedTuple):
    name: Tensor
    tokens: Tensor
    graph: Tensor


class Batch(NamedTuple):
    queries: Tensor
    code: Code
    twins: Tensor  # [B, B]: another pair that may be as right an answer, such as an overload


class Batches:
    def __init__(self, corpus: Corpus, recipe: Recipe, device: torch.device) -> None:
        self.corpus, self.recipe, self.device = corpus, recipe, device
        self.rows = np.flatnonzero(~corpus.held_out & (corpus.query[:, 0] > 0))
        self.rivals = np.full(len(corpus), -1)  # mined between the two phases of training
        self._from_code = self.rows_of(*FROM_CODE)
        self._cumulative = _balanced(corpus.language[self._from_code]).cumsum()
        shares = [
            (self.rows_of(Origin.LOCATED, Origin.CHANGE), recipe.located),
            (self.rows_of(Origin.WRITTEN), recipe.written),
            (self.rows_of(Origin.GUESSED), recipe.guessed),
        ]
        self._asked = [(rows, share) for rows, share in shares if len(rows)]
        self._paraphrase = Paraphraser(corpus.phrases, corpus.alternatives)
        self._terms = {
            word: n for n, forms in enumerate(corpus.vocabulary.tolist()) for word in forms
        }

    def rows_of(self, *origins: Origin) -> Rows:
        rows: Rows = self.rows[np.isin(self.corpus.origin[self.rows], origins)]
        return rows

    def draw(self, rng: np.random.Generator) -> Batch:
        rows = self.draw_rows(rng, self.recipe.batch)
        names = self.corpus.name[rows].astype(np.int64) @ rng.integers(
            1 << 40, size=self.corpus.name.shape[1]
        )
        named = self.corpus.name[rows, 0] != _OWNER
        twins = (names[:, None] == names) & named & ~np.eye(len(rows), dtype=np.bool_)
        return Batch(
            self.tensor(self.queries(rows, rng)),
            self.code(rows, nameless=rng.random(len(rows)) < self.recipe.nameless),
            torch.from_numpy(twins).to(self.device),
        )

    def draw_rows(self, rng: np.random.Generator, size: int) -> Rows:
        recipe = self.recipe
        asked = [_in_neighbourhoods(rows, round(size * share), rng) for rows, share in self._asked]
        runs = max(1, round((size * (1 - recipe.rivals) - sum(map(len, asked))) / recipe.run))
        starts = self._cumulative.searchsorted(rng.random(runs) * self._cumulative[-1])
        in_runs = self._from_code.take(starts[:, None] + np.arange(recipe.run), mode="wrap")
        rows = rng.permutation(np.concatenate([*asked, *in_runs]))
        opposites = self.corpus.opposite[rows]
        rivals = np.where(opposites >= 0, opposites, self.rivals[rows])
        rivals = rivals[rivals >= 0][: round(size * recipe.rivals)]
        return rng.permutation(np.unique(np.concatenate([rows, rivals])))

    def queries(self, rows: Rows, rng: np.random.Generator) -> Words:
        corpus, recipe = self.corpus, self.recipe
        origin = corpus.origin[rows]
        written = ~np.isin(origin, FROM_CODE)
        detailed = rng.random(len(rows)) < np.where(written, 0.6, recipe.detail)
        detailed &= corpus.detail[rows, 0] > 0
        queries = np.where(detailed[:, None], corpus.detail[rows], corpus.query[rows])
        oblique = (rng.random(len(rows)) < recipe.oblique) & ~written
        avoid = among(queries, own_name(corpus.name[rows])) | (origin == Origin.NAME)[:, None]
        queries = self._paraphrase(queries, avoid & oblique[:, None], recipe.paraphrase, rng)
        return self._as_typed(queries, corpus.language[rows], rng)

    def _as_typed(
        self, queries: Words, languages: NDArray[np.str_], rng: np.random.Generator
    ) -> Words:
        """People ask "how to ...", and name the language, and mean nothing by it. Docs never do."""
        frames = np.zeros((len(queries), 2, _FRAME_LENGTH), np.uint16)
        for row in np.flatnonzero(rng.random(len(queries)) < self.recipe.framed):
            for side, text in enumerate(rng.choice(FRAMES).format(languages[row]).split("...")):
                words = [self._terms.get(word, 0) for word in text.split()]
                frames[row, side, : len(words)] = words
        return compact(np.hstack([frames[:, 0], queries, frames[:, 1]]), queries.shape[1])

    def code(self, rows: Rows, nameless: NDArray[np.bool_] | bool = False) -> Code:
        """A nameless unit has lost its name's words wherever they stood."""
        corpus = self.corpus
        graph = corpus.source if self.recipe.source_order else corpus.graph
        inputs = [corpus.name[rows], corpus.tokens[rows], graph[rows]]
        losing = np.flatnonzero(np.broadcast_to(nameless, len(rows)))
        lost = own_name(inputs[0][losing])
        for words in inputs:
            words[losing] = compact(words[losing] * ~among(words[losing], lost), words.shape[1])
        return Code(*map(self.tensor, inputs))

    def tensor(self, words: Words) -> Tensor:
        length = max(1, int(np.count_nonzero(words.any(axis=0))))
        return torch.from_numpy(words[:, :length].astype(np.int64)).to(self.device)


def own_name(names: Words) -> Words:
    """Names without their containers."""
    own: Words = names * ((names == _OWNER).cumsum(axis=1) == 0)
    return own


def _in_neighbourhoods(rows: Rows, count: int, rng: np.random.Generator) -> Rows:
    """Draws rows in groups, so that each has others of its own project beside it."""
    starts = rng.integers(len(rows), size=count // _TOGETHER + 1).repeat(_TOGETHER)[:count]
    return rows.take(starts + rng.integers(_NEIGHBOURHOOD, size=count), mode="wrap")


def _balanced(languages: NDArray[np.str_]) -> NDArray[np.float64]:
    """A weight for each pair that lifts scarce languages and caps plentiful ones."""
    _, language, counts = np.unique(languages, return_inverse=True, return_counts=True)
    shares = counts**0.7
    if len(counts) * _LARGEST_SHARE > 1:
        for _ in range(100):
            shares = np.minimum(shares, _LARGEST_SHARE * shares.sum())
    weights: NDArray[np.float64] = (shares / counts)[language]
    return weights
