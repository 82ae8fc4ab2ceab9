"""The batching and the descent that the guesser, the cross-encoder and the blend share."""

import time
from collections.abc import Callable, Sequence
from math import ceil
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from tqdm import tqdm

T = TypeVar("T")

SECONDS_BETWEEN_SAVES = 120
_WARM_UP_STEPS = 30


def descend(
    title: str,
    model: nn.Module,
    loss: Callable[[T], Tensor],
    batches: Sequence[T],
    epochs: float,
    rate: float,
    *,
    pretrained: tuple[nn.Module, float] | None = None,
    checkpoint: Path | None = None,
) -> None:
    """A `pretrained` part learns at a rate of its own. With a `checkpoint`, it can be resumed."""
    rng = np.random.default_rng(0)
    plan = np.concatenate([rng.permutation(len(batches)) for _ in range(ceil(epochs))])
    plan = plan[: ceil(epochs * len(batches))]
    part, part_rate = pretrained or (nn.Module(), rate)
    careful = set(part.parameters())
    groups = [[it for it in model.parameters() if it not in careful], list(part.parameters())]
    optimiser = torch.optim.AdamW([{"params": it} for it in groups], weight_decay=0.02, fused=True)
    start, saved = 0, time.monotonic()
    if checkpoint and checkpoint.exists():
        start, weights, moments = torch.load(checkpoint, map_location="cpu")
        model.load_state_dict(weights)
        optimiser.load_state_dict(moments)

    model.train()
    for step in tqdm(range(start, len(plan)), title, len(plan), initial=start):
        share = min((step + 1) / _WARM_UP_STEPS, 1 - step / len(plan))
        for group, peak in zip(optimiser.param_groups, (rate, part_rate), strict=True):
            group["lr"] = peak * share
        torch.manual_seed(step)  # so that resuming changes nothing
        optimiser.zero_grad()
        loss(batches[plan[step]]).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        if checkpoint and time.monotonic() - saved > SECONDS_BETWEEN_SAVES:
            unfinished, saved = checkpoint.with_suffix(".partial"), time.monotonic()
            torch.save((step + 1, model.state_dict(), optimiser.state_dict()), unfinished)
            unfinished.replace(checkpoint)
    model.eval()


def in_batches(examples: Sequence[T], size: int) -> list[Sequence[T]]:
    return [examples[start : start + size] for start in range(0, len(examples), size)]


def stack(arrays: Sequence[NDArray[Any]], padding: float = 0) -> Tensor:
    shape = np.max([array.shape for array in arrays], axis=0)
    stacked = np.full((len(arrays), *shape), padding, arrays[0].dtype)
    for row, array in zip(stacked, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    return torch.from_numpy(stacked)
