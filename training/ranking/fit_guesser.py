"""Trains the guesser on model-written pairs of a query and its words."""

import zlib
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from sencs.arrays import Words
from sencs.encoder.features import Ragged
from sencs.terms.lexicon import Lexicon
from sencs.terms.packed import Packed
from training.bundles.graphs import Int8Lookup
from training.corpus.applications import written_questions
from training.corpus.written import guesses
from training.guesser import GUESSABLE, Guesser
from training.ranking.applications import is_held_out
from training.ranking.descent import descend

_QUERY_TERMS, _GUESSED_TERMS = 32, 12
_BATCH = 256
_WORD_DROPOUT = 0.1
_LATER_WORDS = 0.93  # each counts for this much of the one before it

Pairs = Sequence[tuple[str, str]]


def guesser_pairs() -> tuple[Pairs, Pairs]:
    """Those to learn from, and those of the questions that are held out for the blend."""
    hinted = [query for query in written_questions() if query.hints]
    asked = {
        held_out: [(it.query, " ".join(it.hints)) for it in hinted if is_held_out(it) == held_out]
        for held_out in (False, True)
    }
    return sorted([*guesses(), *asked[False]], key=lambda it: zlib.crc32(it[0].encode())), asked[
        True
    ]


def train_guesser(lookup: Int8Lookup, lexicon: Lexicon, pairs: Pairs, epochs: int = 6) -> Guesser:
    torch.manual_seed(0)
    model = Guesser(lookup.table.shape[1], len(lexicon))
    model.start_from(lookup)
    queries, targets = _terms(lexicon, pairs)
    counts = np.bincount(targets[targets > 0], minlength=len(model.commonness))
    model.commonness.data = torch.tensor(np.log(counts + 0.1), dtype=torch.float32) / 2
    by_length = np.argsort(np.count_nonzero(queries, axis=1), kind="stable")
    batches = np.array_split(by_length, max(1, len(pairs) // _BATCH))

    def loss(rows: np.ndarray) -> Tensor:
        query = torch.from_numpy(queries[rows, : np.count_nonzero(queries[rows[-1]]) + 1])
        target = torch.from_numpy(targets[rows]).long()
        query = query * (torch.rand(query.shape) > _WORD_DROPOUT)
        weights = (target > 0) * _LATER_WORDS ** torch.arange(target.shape[1])
        mean: Tensor = -(model(lookup, query).gather(1, target) * weights).sum() / weights.sum()
        return mean

    descend("Guesser", model, loss, batches, epochs, rate=2e-3)
    return model


@torch.no_grad()
def new_words_found(lookup: Int8Lookup, lexicon: Lexicon, model: Guesser, pairs: Pairs) -> float:
    """Of the written words that a query lacks, the share among the best nine such guesses."""
    queries, targets = map(torch.from_numpy, _terms(lexicon, pairs))
    asked = (queries * (queries < len(model.commonness))).long()
    best = model(lookup, queries).scatter(1, asked, -1e4).topk(9).indices
    is_new = (targets > 0) & ~(targets[:, :, None] == queries[:, None]).any(2)
    is_found = (targets[:, :, None] == best[:, None]).any(2)
    return float((is_new & is_found).sum() / is_new.sum())


def _terms(lexicon: Lexicon, pairs: Pairs) -> tuple[Words, Words]:
    queries, targets = (
        Ragged.of([Packed.of([lexicon.pack(text.encode()) for text in texts])])
        for texts in zip(*pairs, strict=True)
    )
    guessable = min(GUESSABLE, len(lexicon))
    return queries.padded(_QUERY_TERMS), targets.distinct().padded(_GUESSED_TERMS, guessable)
