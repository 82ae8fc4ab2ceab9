"""Torch modules to ONNX graphs that take the int8 embedding as an input, and back."""

import io
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from math import prod

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn
from torch.nn import functional as F

from training.bundles.layers import streamlined
from training.model import Fusion, Lookup

_OPSET = 17
_LARGE_WEIGHT = 200_000  # numbers
_INT8, _SCALES = ":int8", ":scales"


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
    model = onnx.load_from_string(buffer.getvalue())
    large = [it for it in model.graph.initializer if prod(it.dims) > _LARGE_WEIGHT]
    for weight in large:
        _store_as_int8(model.graph, weight)
    content: bytes = model.SerializeToString()
    return content


def _store_as_int8(graph: onnx.GraphProto, weight: onnx.TensorProto) -> None:
    """With a scale for each row. onnxruntime turns it back into floats once, as it loads."""
    name, values = weight.name, numpy_helper.to_array(weight)
    scales = np.abs(values).max(axis=tuple(range(1, values.ndim)), keepdims=True).clip(1e-8) / 127
    weight.CopyFrom(numpy_helper.from_array(np.rint(values / scales).astype(np.int8), name + _INT8))
    graph.initializer.append(numpy_helper.from_array(scales.astype(np.float32), name + _SCALES))
    graph.node.insert(0, helper.make_node("Mul", [f"{name}:float", name + _SCALES], [name]))
    graph.node.insert(
        0, helper.make_node("Cast", [name + _INT8], [f"{name}:float"], to=onnx.TensorProto.FLOAT)
    )


def weights_of(content: bytes) -> dict[str, Tensor]:
    """The state of the module that a graph was made from, and the `scales` if it uses them."""
    graph = onnx.load_from_string(content).graph
    weights = {i.name: torch.tensor(numpy_helper.to_array(i)) for i in graph.initializer}
    for name in [it.removesuffix(_INT8) for it in weights if it.endswith(_INT8)]:
        weights[name] = weights.pop(name + _INT8) * weights.pop(name + _SCALES)
    for node in graph.node:  # equal weights are stored once
        if node.op_type == "Identity" and node.input[0] in weights:
            weights[node.output[0]] = weights[node.input[0]]
    return {name.removeprefix("inner."): weight for name, weight in weights.items()}
