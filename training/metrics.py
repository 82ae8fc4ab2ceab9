"""How well held-out queries find their code in a pool of other code."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from training.batches import Batches
from training.corpus.arrays import Origin, Rows
from training.device import fast_math
from training.model import Sencs

POOL = 1_000
_CHUNK = 500


class Figures(NamedTuple):
    mrr: float
    sr1: float
    sr5: float
    sr10: float
    dcg: float
    queries: int
    pool: int

    @classmethod
    def of(cls, ranks: Tensor, pool: int) -> "Figures":
        """Takes the rank of each right answer, from 1."""
        gains = 1 / ranks, ranks <= 1, ranks <= 5, ranks <= 10, 1 / torch.log2(ranks + 1)
        mrr, sr1, sr5, sr10, dcg = (gain.float().mean().item() for gain in gains)
        return cls(mrr, sr1, sr5, sr10, dcg, len(ranks), pool)

    def __str__(self) -> str:
        return (
            f"MRR {self.mrr:.3f}  SR@1 {self.sr1:.3f}  SR@5 {self.sr5:.3f}  SR@10 {self.sr10:.3f}"
            f"  DCG {self.dcg:.3f}  ({self.queries:,} queries, pools of {self.pool:,})"
        )


def validate(
    model: Sencs,
    batches: Batches,
    *,
    nameless: bool = False,
    in_context: bool = True,
    pools: int = 10,
) -> Figures:
    corpus = batches.corpus
    described = np.isin(corpus.origin, (Origin.DOC, Origin.GIVEN))
    rows = np.random.default_rng(0).permutation(np.flatnonzero(corpus.held_out & described))
    pool = min(POOL, len(rows))
    ranks = [torch.empty(0)]
    for start in range(0, min(len(rows) - pool + 1, pools * pool), max(pool, 1)):
        queries, code = embed(model, batches, rows[start : start + pool], nameless, in_context)
        scores = queries @ code.T
        ranks.append((scores >= scores.diagonal()[:, None]).sum(1).cpu())  # a tie is a loss
    return Figures.of(torch.cat(ranks), pool)


@torch.no_grad()
def embed(
    model: Sencs, batches: Batches, rows: Rows, nameless: bool = False, in_context: bool = True
) -> tuple[Tensor, Tensor]:
    """The vectors of some pairs' queries, and of their code."""
    model.eval()
    queries, code = [], []
    for chunk in np.array_split(rows, -(-len(rows) // _CHUNK)):
        words, inputs = batches.tensor(batches.corpus.query[chunk]), batches.code(chunk, nameless)
        lookup = model.lookup(words, *inputs)
        with fast_math(batches.device):
            queries.append(model.description(lookup, words, in_context))
            code.append(model.code(lookup, *inputs, in_context))
    return torch.cat(queries), torch.cat(code)
