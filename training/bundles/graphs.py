"""Torch modules to ONNX graphs that take the int8 embedding as an input, and back."""

import io
import warnings
from collections.abc import Mapping
from dataclasses import dataclass

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn
from torch.nn import functional as F

from training.bundles.layers import streamlined
from training.model import Fusion, Lookup

_OPSET = 17


@dataclass
class Int8Lookup:
    table: Tensor  # [vocabulary, dimensions], int8
    scales: Tensor  # [vocabulary]

    @classmethod
    def of(cls, embedding: Tensor) -> "Int8Lookup":
        scales = embedding.detach().abs().amax(1).clamp(min=1e-8) / 127
        return cls((embedding.detach() / scales[:, None]).round().to(torch.int8), scales)

    def read(self, words: Tensor, width: int) -> Tensor:
        return self.unscaled(words)[..., :width] * self.scales[words].unsqueeze(-1)

    def unscaled(self, words: Tensor) -> Tensor:
        return F.embedding(words, self.table).float()

    def add_up(self, words: Tensor, weights: Tensor) -> Tensor:
        return ((weights * self.scales[words]).unsqueeze(1) @ self.unscaled(words)).squeeze(1)


def call(module: nn.Module, lookup: Lookup, *inputs: Tensor) -> Tensor:
    """Every module but the fusion reads words."""
    output: Tensor = module(*inputs) if isinstance(module, Fusion) else module(lookup, *inputs)
    return output


class _Graph(nn.Module):
    scales: Tensor

    def __init__(self, inner: nn.Module, scales: Tensor) -> None:
        super().__init__()
        self.inner = inner
        self.register_buffer("scales", scales)

    def forward(self, table: Tensor, *inputs: Tensor) -> Tensor:
        return call(self.inner, Int8Lookup(table, self.scales), *inputs)


def to_onnx(module: nn.Module, lookup: Int8Lookup, examples: Mapping[str, Tensor]) -> bytes:
    """Every axis of every input but the embedding is dynamic."""
    axes = {n: {axis: f"{n}_{axis}" for axis in range(x.ndim)} for n, x in examples.items()}
    buffer = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):  # about tracing, which `verify` checks
        torch.onnx.export(
            _Graph(streamlined(module), lookup.scales).eval(),
            (lookup.table, *examples.values()),
            buffer,  # type: ignore[arg-type]
            input_names=["embedding", *examples],
            output_names=["output"],
            dynamic_axes=axes | {"output": {0: "rows"}},
            opset_version=_OPSET,
            do_constant_folding=False,  # weights keep their names, for `weights_of`
            dynamo=False,
        )
    return buffer.getvalue()


def weights_of(content: bytes) -> dict[str, Tensor]:
    """The state of the module that a graph was made from, and the `scales` if it uses them."""
    graph = onnx.load_from_string(content).graph
    weights = {i.name: torch.tensor(numpy_helper.to_array(i)) for i in graph.initializer}
    for node in graph.node:  # equal weights are stored once
        if node.op_type == "Identity" and node.input[0] in weights:
            weights[node.output[0]] = weights[node.input[0]]
    return {name.removeprefix("inner."): weight for name, weight in weights.items()}
