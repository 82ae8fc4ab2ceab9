"""Fits the blend to searches, and sets the score below which an answer is weak."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from sencs.arrays import Ids, Scores, Words
from sencs.search.pairing import known
from sencs.search.signals import compute_signals, compute_traits
from training.blend import Blend, BlendConfig
from training.descent import descend, in_batches, stack
from training.model import Int8Lookup
from training.ranking.searches import NEUTRAL, NO_ANSWER, Search

# Each style's share of the loss, whatever the number of its searches.
SHARES = {
    "blind behaviour": 6,
    "blind symptom": 3,
    "behaviour": 6,
    "symptom": 4,
    "short": 6,
    "blind noncode": 5,
    "noncode": 3,
    "test": 2,
    "text": 2,
    "pasted": 5,
    "report": 5,
    "change": 24,
    "commit": 3,
    "good hints": 8,
    "few hints": 1.5,
    "wrong hints": 6,
    "foreign": 3,
    "direct": 20,
    "oblique": 7,
    "topic": 16,
    "doc": 2,
    "name": 1,
    "test name": 1,
    "nonsense": 1,
}
_DOUBTED = 0.005  # the share of answerable queries whose best result may score below 0
_WEAK = 0.07  # the share of questions answered in the top three that may be called weak
_QUESTIONS = ("blind behaviour", "blind symptom", "blind noncode", "short", "test", "text")
# A question about an application may be broad or narrow, and nothing says which.
_OF_KNOWN_BREADTH = ("topic", "direct", "oblique", "doc", "name")
_PADDING = -2  # the answer of a candidate that is not there
_NEVER = -1e4


class BlendExample(NamedTuple):
    style: str
    query: Words
    traits: Scores
    signals: Scores
    files: Ids
    definitions: Ids
    answers: Ids


class _Batch(NamedTuple):
    styles: list[str]
    inputs: tuple[Tensor, ...]
    answers: Tensor

    @classmethod
    def of(cls, examples: Sequence[BlendExample]) -> "_Batch":
        styles, query, traits, signals, files, definitions, answers = zip(*examples, strict=True)
        inputs = *map(stack, (query, traits, signals)), stack(files, -1), stack(definitions, -1)
        return cls(list(styles), inputs, stack(answers, _PADDING))

    def scores(self, model: Blend, lookup: Int8Lookup) -> Tensor:
        scores: Tensor = model(lookup, *self.inputs).sum(2)
        return scores.masked_fill(self.answers == _PADDING, _NEVER)


def blend_examples(searches: Iterable[Search], config: BlendConfig) -> list[BlendExample]:
    return [
        BlendExample(
            style=style,
            query=known(evidence.query.wording.terms),
            traits=compute_traits(evidence.query, config.query_traits),
            signals=compute_signals(evidence, config.signals),
            files=evidence.candidates.rows.siblings[:, 0],
            definitions=evidence.candidates.definitions,
            answers=answers,
        )
        for style, evidence, answers in searches
    ]


def train_blend(
    lookup: Int8Lookup, examples: Sequence[BlendExample], config: BlendConfig, epochs: int = 10
) -> Blend:
    torch.manual_seed(0)
    model = Blend(lookup.table.shape[1], config)
    usable = [it for it in examples if (it.answers > 0).any() or it.style in NO_ANSWER]
    counts = Counter(example.style for example in usable)
    total = sum(SHARES[style] for style in counts)
    weights = {style: SHARES[style] / total * len(usable) / counts[style] for style in counts}

    def loss(batch: _Batch) -> Tensor:
        scores = batch.scores(model, lookup).masked_fill(batch.answers == NEUTRAL, _NEVER)
        breadth = model.breadth_of(lookup, batch.inputs[0])[:, 0]
        is_broad = torch.tensor([float(style == "topic") for style in batch.styles])
        losses = _ranking_loss(scores, batch.answers, is_broad)
        is_known = torch.tensor([float(style in _OF_KNOWN_BREADTH) for style in batch.styles])
        losses += is_known * F.binary_cross_entropy_with_logits(breadth, is_broad, reduction="none")
        return (losses * torch.tensor([weights[style] for style in batch.styles])).mean()

    shuffled = [usable[place] for place in np.random.default_rng(0).permutation(len(usable))]
    batches = list(map(_Batch.of, in_batches(shuffled, 128)))
    descend("Blend", model, loss, batches, epochs, rate=3e-2)
    _calibrate(model, lookup, usable)
    return model


def report(lookup: Int8Lookup, blend: Blend, examples: Sequence[BlendExample]) -> str:
    """By style: how often a candidate is right, the MRR, and how often the answer is weak."""
    styles = defaultdict(list)
    for example in examples:
        styles[example.style].append(example)
    lines = [f"{'style':18}{'queries':>8}{'retrieved':>11}{'MRR@10':>8}{'weak':>7}"]
    for style, group in sorted(styles.items()):
        best, ranks = outcomes(lookup, blend, group)
        mrr, weak = np.mean((ranks <= 10) / ranks), np.mean(best < blend.config.weak_below)
        lines.append(
            f"{style:18}{len(group):8}{np.mean(ranks < np.inf):11.3f}{mrr:8.3f}{weak:7.0%}"
        )
    return "\n".join(lines)


@torch.no_grad()
def outcomes(
    lookup: Int8Lookup, blend: Blend, examples: Sequence[BlendExample]
) -> tuple[Scores, Scores]:
    """Each search's best score, and the rank of its first right definition (infinite if none)."""
    best, ranks = [], []
    for some in in_batches(examples, 256):
        for example, scores in zip(
            some, _Batch.of(some).scores(blend, lookup).numpy(), strict=True
        ):
            scores, is_right = scores[: len(example.answers)], example.answers > 0
            best.append(scores.max())
            above = (scores > scores[is_right].max(initial=-np.inf)) & (example.answers != NEUTRAL)
            ranks.append(1 + len(set(example.definitions[above])) if is_right.any() else np.inf)
    return np.array(best, np.float32), np.array(ranks, np.float32)


def _ranking_loss(scores: Tensor, answers: Tensor, is_broad: Tensor) -> Tensor:
    """[B]: the cross entropy of each answer's candidates, against all and against "no answer"."""
    everything = F.pad(scores, (0, 1)).logsumexp(1)  # "no answer" scores 0
    numbers = torch.arange(1, int(answers.max().clamp(min=1)) + 1)
    gives = answers[:, None] == numbers[:, None]  # [B, answers, C]
    giving, is_found = scores[:, None].masked_fill(~gives, _NEVER), gives.any(2)
    # A topic's answers are whole files, and a file must not win by the number of its units.
    right = torch.where(is_broad[:, None] > 0, giving.amax(2), giving.logsumexp(2))
    return everything - (right * is_found).sum(1) / is_found.sum(1).clamp(min=1)


@torch.no_grad()
def _calibrate(model: Blend, lookup: Int8Lookup, examples: Sequence[BlendExample]) -> None:
    best, ranks = outcomes(lookup, model, examples)
    floor = float(np.quantile(best[ranks < np.inf], _DOUBTED))
    model.baseline.bias.sub_(floor)
    is_question = np.isin([example.style for example in examples], _QUESTIONS)
    if len(answered := best[is_question & (ranks <= 3)]):
        weak_below = round(max(0.0, float(np.quantile(answered, _WEAK)) - floor), 3)
        model.config = replace(model.config, weak_below=weak_below)
