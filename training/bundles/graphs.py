"""Torch modules to ONNX graphs that take the int8 embedding as an input, and back."""

import io
import warnings
from collections.abc import Mapping
from math import prod

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from training.bundles.layers import streamlined
from training.model import Fusion, Int8Lookup, Lookup

_OPSET = 17
_RUNTIME = "com.microsoft"  # the domain of onnxruntime's own operators
_LARGE_WEIGHT = 140_000  # numbers
_WEIGHT_RANGE = 63  # with all 8 bits, a processor that lacks VNNI would overflow its sums
_INT8, _SCALES = ":int8", ":scales"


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
    model.opset_import.append(helper.make_opsetid(_RUNTIME, 1))
    _multiply_in_int8(model.graph)
    content: bytes = model.SerializeToString()
    return content


def _multiply_in_int8(graph: onnx.GraphProto) -> None:
    """Stores each large matrix as int8, with a scale for each column, and uses it as it is."""
    large = {it.name: it for it in graph.initializer if prod(it.dims) > _LARGE_WEIGHT}
    for node in graph.node:
        if node.op_type == "MatMul" and (weight := large.get(node.input[1])):
            name, values = weight.name, numpy_helper.to_array(weight)
            scales = np.abs(values).max(axis=0).clip(1e-8) / np.float32(_WEIGHT_RANGE)
            integers = np.rint(values / scales).astype(np.int8)
            weight.CopyFrom(numpy_helper.from_array(integers, name + _INT8))
            graph.initializer.append(numpy_helper.from_array(scales, name + _SCALES))
            inputs = [node.input[0], name + _INT8, name + _SCALES]
            node.CopyFrom(
                helper.make_node("DynamicQuantizeMatMul", inputs, node.output, domain=_RUNTIME)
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
