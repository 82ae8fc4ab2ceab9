"""The batching and the gradient descent that the cross-encoder and the blend share."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from tqdm import tqdm

T = TypeVar("T")

_WARM_UP_STEPS = 30


def descend(
    title: str,
    model: nn.Module,
    loss: Callable[[T], Tensor],
    batches: Sequence[T],
    epochs: int,
    rate: float,
) -> None:
    rng = np.random.default_rng(0)
    plan = np.concatenate([rng.permutation(len(batches)) for _ in range(epochs)])
    optimiser = torch.optim.AdamW(model.parameters(), rate, weight_decay=0.02)
    model.train()
    for step, number in enumerate(tqdm(plan, desc=title)):
        warmth = (step + 1) / _WARM_UP_STEPS
        optimiser.param_groups[0]["lr"] = rate * min(warmth, 1 - step / len(plan))
        optimiser.zero_grad()
        loss(batches[number]).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
    model.eval()


def in_batches(examples: Sequence[T], size: int) -> list[Sequence[T]]:
    return [examples[start : start + size] for start in range(0, len(examples), size)]


def stack(arrays: Sequence[NDArray[Any]], padding: float = 0) -> Tensor:
    shape = np.max([array.shape for array in arrays], axis=0)
    stacked = np.full((len(arrays), *shape), padding, arrays[0].dtype)
    for row, array in zip(stacked, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    return torch.from_numpy(stacked)
