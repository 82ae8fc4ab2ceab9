"""Trains the cross-encoder on the first stage's hard negatives."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from sencs.arrays import Ids
from sencs.search.pairing import Pairing
from training.cross_encoder import CrossEncoder
from training.descent import descend, in_batches, stack
from training.model import Int8Lookup
from training.ranking.searches import NEUTRAL, WRONG, Search

_HARDEST, _OTHERS = 14, 6  # negatives for each query: the first stage's best, and any others
# These styles are closest to what people ask, and scarce.
_REPEATS = dict.fromkeys(("direct", "oblique", "behaviour", "symptom", "change", "commit"), 2)


class CrossExample(NamedTuple):
    pair: Pairing
    answers: Ids


def cross_examples(searches: Iterable[Search]) -> list[CrossExample]:
    rng, examples = np.random.default_rng(0), []
    for style, evidence, answers in searches:
        order = np.argsort(-evidence.words.first_stage)
        right, wrong = order[answers[order] > 0][:4], order[answers[order] == WRONG]
        for _ in range(_REPEATS.get(style, 1) if len(right) and len(wrong) else 0):
            others = rng.permutation(wrong[_HARDEST:])
            kept = np.concatenate([right, wrong[:_HARDEST], others])[: 1 + _HARDEST + _OTHERS]
            examples.append(CrossExample(_only(evidence.words.pairing, kept), answers[kept]))
    return examples


def train_cross(
    lookup: Int8Lookup,
    examples: Sequence[CrossExample],
    epochs: int = 2,
    checkpoint: Path | None = None,
) -> CrossEncoder:
    torch.manual_seed(0)
    model = CrossEncoder(lookup.table.shape[1])

    def loss(batch: Sequence[CrossExample]) -> Tensor:
        inputs = Pairing._make(map(stack, zip(*(it.pair for it in batch), strict=True)))._asdict()
        inputs["places"] = inputs["places"].long()
        answers = stack([it.answers for it in batch], NEUTRAL)
        scores = model(lookup, **inputs).masked_fill(answers == NEUTRAL, -1e4)
        right = scores.masked_fill(answers <= 0, -1e4)
        mean: Tensor = (scores.logsumexp(1) - right.logsumexp(1)).mean()
        return mean

    ordered = sorted(examples, key=lambda example: len(example.pair.query))  # less padding
    batches = in_batches(ordered, 32)
    descend("Cross-encoder", model, loss, batches, epochs, rate=4e-3, checkpoint=checkpoint)
    return model


def _only(pair: Pairing, candidates: Ids) -> Pairing:
    """Keeps some candidates, and the words that they use."""
    places = pair.places[candidates]
    used = np.bincount(places.ravel(), minlength=len(pair.words)) > 0
    used[0] = True
    return pair._replace(
        words=pair.words[used],
        kinship=pair.kinship[used],
        places=(used.cumsum() - 1).astype(np.int16)[places],
        counts=pair.counts[candidates],
    )
