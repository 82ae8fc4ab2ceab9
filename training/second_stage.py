"""Trains the cross-encoder on the first stage's hard negatives, then the blend of all signals.

The blend learns from held-out projects only: on the others, the encoders and the cross-encoder
have seen the answers and would be trusted too much.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional as F
from tqdm import tqdm

from export.bundle import write_bundle
from export.graphs import Int8Lookup
from sencs.encoder import Encoder
from sencs.search.signals import Pairing, pairing, query_traits, signals
from sencs.terms.lexicon import Lexicon
from training.corpus.arrays import Corpus
from training.corpus.prepare import is_held_out
from training.corpus.written import written_queries
from training.paraphrase import Paraphraser
from training.reranker import Blend, CrossEncoder
from training.run import Run
from training.searches import Search, searches

_HARDEST, _OTHERS = 14, 6  # negatives for each query: the first stage's best, and any others
_REPEATS = {"direct": 2, "oblique": 2}  # closest to what people ask, and scarce
_BLEND_WEIGHTS = {"doc": 0.25, "topic": 2.0}
_DOUBTED = 0.01  # the share of answerable queries whose best result may score below 0
_ABSENT = -1  # the answer of a candidate that is only padding

T = TypeVar("T")


class CrossExample(NamedTuple):
    pair: Pairing
    answers: NDArray[np.int64]


class BlendExample(NamedTuple):
    style: str
    inputs: tuple[NDArray[Any], ...]
    answers: NDArray[np.int64]
    first_stage: NDArray[np.float32]


def train_second_stage(run: Run, corpus: Corpus, data: Path) -> None:
    """Searches the packages that have model-written queries, with the run's own encoders."""
    lookup = Int8Lookup.of(run.model.embedding.cpu())
    packages = sorted({query.package for query in written_queries()})
    with TemporaryDirectory() as folder:
        write_bundle(run, Path(folder))
        encoder, paraphrase = Encoder(Path(folder)), Paraphraser(corpus)

        def search(*, held_out: bool) -> Iterator[Search]:
            for name in tqdm([p for p in packages if is_held_out(p) == held_out], "Searching"):
                yield from searches(encoder, paraphrase, data / "sources" / name)

        if "cross" not in run.second_stage:
            trained = train_cross(lookup, cross_examples(search(held_out=False)))
            run.second_stage["cross"] = trained.state_dict()
            run.save()
        cross = CrossEncoder(run.recipe.model.dimensions)
        cross.load_state_dict(run.second_stage["cross"])
        examples = blend_examples(encoder.bundle.lexicon, lookup, cross, search(held_out=True))
    blend = train_blend(lookup, examples)
    print(f"On the queries that the blend learned from:\n{report(lookup, blend, examples)}")
    run.second_stage["blend"] = blend.state_dict()
    run.save()


def cross_examples(searches: Iterable[Search]) -> list[CrossExample]:
    rng, examples = np.random.default_rng(0), []
    for style, query, candidates, answers in searches:
        order = np.argsort(-candidates.score)
        right, wrong = order[answers[order] > 0][:4], order[answers[order] == 0]
        if len(right) and len(wrong):
            whole = pairing(query, candidates)
            for _ in range(_REPEATS.get(style, 1)):
                others = rng.permutation(wrong[_HARDEST:])
                kept = np.concatenate([right, wrong[:_HARDEST], others])[: 1 + _HARDEST + _OTHERS]
                examples.append(CrossExample(_only(whole, kept), answers[kept]))
    return examples


def train_cross(
    lookup: Int8Lookup, examples: Sequence[CrossExample], epochs: int = 3
) -> CrossEncoder:
    torch.manual_seed(0)
    model = CrossEncoder(lookup.table.shape[1])

    def loss(batch: Sequence[CrossExample]) -> Tensor:
        inputs = [_stack(arrays) for arrays in zip(*(e.pair for e in batch), strict=True)]
        inputs[4] = inputs[4].long()
        answers = _stack([e.answers for e in batch], _ABSENT)
        scores = model(lookup, *inputs).masked_fill(answers == _ABSENT, -1e4)
        right = scores.masked_fill(answers <= 0, -1e4)
        mean: Tensor = (scores.logsumexp(1) - right.logsumexp(1)).mean()
        return mean

    ordered = sorted(examples, key=lambda example: len(example.pair.query))  # less padding
    _descend("Cross-encoder", model, loss, ordered, epochs, size=32, rate=4e-3)
    return model.eval()


@torch.no_grad()
def blend_examples(
    lexicon: Lexicon, lookup: Int8Lookup, cross: CrossEncoder, searches: Iterable[Search]
) -> list[BlendExample]:
    examples = []
    for style, query, candidates, answers in searches:
        pair = pairing(query, candidates)
        scores = cross(lookup, *(torch.from_numpy(array)[None] for array in pair))[0].numpy()
        table = signals(lexicon, query, candidates, pair, scores)
        inputs = pair.query, query_traits(query), table, candidates.rows.siblings[:, 0]
        examples.append(BlendExample(style, inputs, answers, candidates.score))
    return examples


def train_blend(lookup: Int8Lookup, examples: Sequence[BlendExample], epochs: int = 8) -> Blend:
    torch.manual_seed(0)
    model = Blend(lookup.table.shape[1])

    def loss(batch: Sequence[BlendExample]) -> Tensor:
        scores, answers = _blend_scores(model, lookup, batch)
        everything = F.pad(scores, (0, 1)).logsumexp(1)  # with "no answer", which scores 0
        numbers = torch.arange(1, int(answers.max().clamp(min=1)) + 1)
        gives = answers[:, None] == numbers[:, None]  # [B, answers, C]
        best = scores[:, None].masked_fill(~gives, -1e4).amax(2)
        found = gives.any(2)
        losses = everything - (best * found).sum(1) / found.sum(1).clamp(min=1)
        weights = torch.tensor([_BLEND_WEIGHTS.get(example.style, 1.0) for example in batch])
        breadth = model.breadth_of(lookup, _stack([example.inputs[0] for example in batch]))[:, 0]
        broad = torch.tensor([float(example.style == "topic") for example in batch])
        losses += F.binary_cross_entropy_with_logits(breadth, broad, reduction="none")
        return (losses * weights).mean()

    usable = [e for e in examples if e.answers.any() or e.style == "nonsense"]
    shuffled = [usable[i] for i in np.random.default_rng(0).permutation(len(usable))]
    _descend("Blend", model, loss, shuffled, epochs, size=128, rate=4e-2)
    with torch.no_grad():
        answerable = [example for example in shuffled if example.answers.any()][:4000]
        best = _blend_scores(model, lookup, answerable)[0].amax(1)
        model.baseline.bias.sub_(best.quantile(_DOUBTED))
    return model.eval()


@torch.no_grad()
def report(lookup: Int8Lookup, blend: Blend, examples: Sequence[BlendExample]) -> str:
    """MRR by style of query, after each stage."""
    styles = defaultdict(list)
    for example in examples:
        styles[example.style].append(example)
    lines = [f"{'style':10}{'queries':>8}{'in top 100':>12}{'first':>8}{'cross':>8}{'blend':>8}"]
    for style, batch in sorted(styles.items()):
        scores, answers = _blend_scores(blend, lookup, batch)
        if style == "nonsense":
            lines.append(
                f"{style:10}{len(batch):8}  {(scores.amax(1) < 0).float().mean():.0%} doubted"
            )
            continue
        stages = [e.first_stage for e in batch], [e.inputs[2][:, 0] for e in batch]
        found = (answers > 0).any(1)
        line = f"{style:10}{len(batch):8}{found.float().mean():12.3f}"
        for stage in (*(_stack(stage, -1e4) for stage in stages), scores):
            best = stage.masked_fill(answers <= 0, -1e4).amax(1, keepdim=True)
            line += f"{(found / (1 + (stage > best).sum(1))).mean():8.3f}"
        lines.append(line)
    return "\n".join(lines)


def _blend_scores(
    model: Blend, lookup: Int8Lookup, batch: Sequence[BlendExample]
) -> tuple[Tensor, Tensor]:
    query, traits, table, files = zip(*(example.inputs for example in batch), strict=True)
    answers = _stack([example.answers for example in batch], _ABSENT)
    shares = model(lookup, _stack(query), _stack(traits), _stack(table), _stack(files, _ABSENT))
    return shares.sum(2).masked_fill(answers == _ABSENT, -1e4), answers


def _descend(
    title: str,
    model: nn.Module,
    loss: Callable[[Sequence[T]], Tensor],
    examples: Sequence[T],
    epochs: int,
    size: int,
    rate: float,
) -> None:
    rng, starts = np.random.default_rng(0), np.arange(0, len(examples), size)
    plan = np.concatenate([rng.permutation(starts) for _ in range(epochs)])
    optimiser = torch.optim.AdamW(model.parameters(), rate, weight_decay=0.02)
    for step, start in enumerate(tqdm(plan, desc=title)):
        optimiser.param_groups[0]["lr"] = rate * min((step + 1) / 30, 1 - step / len(plan))
        optimiser.zero_grad()
        loss(examples[start : start + size]).backward()  # type: ignore[no-untyped-call]
        optimiser.step()


def _only(pair: Pairing, candidates: NDArray[np.int64]) -> Pairing:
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


def _stack(arrays: Sequence[NDArray[Any]], padding: float = 0) -> Tensor:
    shape = np.max([array.shape for array in arrays], axis=0)
    stacked = np.full((len(arrays), *shape), padding, arrays[0].dtype)
    for row, array in zip(stacked, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    return torch.from_numpy(stacked)
