"""Two layers again, in the form that onnxruntime runs fastest. Export checks that they agree."""

from copy import deepcopy
from typing import Any

import torch
from torch import Tensor, nn

from training.model import Attention, BiLSTM, Branch


def streamlined(module: nn.Module) -> nn.Module:
    """A copy that is good for tracing only. Its weights keep their names."""
    module = deepcopy(module)
    for branch in (each for each in module.modules() if isinstance(each, Branch)):
        for layer in branch.children():
            layer.__class__ = _STREAMLINED.get(type(layer), type(layer))
    return module


class _Attention(Attention):
    """Folds keys into queries and values into the output, so that no head is ever split off.

    The products of weights are constants, which onnxruntime computes once.
    """

    def forward(self, x: Tensor, bias: Tensor | None = None) -> Tensor:
        assert bias is not None
        size = self.qkv.in_features
        q, k, v = self.qkv.weight.view(3, self.heads, self.head_size, size)
        q_bias, _, v_bias = self.qkv.bias.view(3, self.heads, 1, self.head_size)
        k = k * self.head_size**-0.5  # a key's bias is the same for all keys, so it cancels
        out = self.out.weight.T.reshape(self.heads, self.head_size, size)
        asking = (k.transpose(1, 2) @ q).reshape(-1, size).T

        queries = torch.addmm((q_bias @ k).flatten(), x.reshape(-1, size), asking)
        scores = queries.reshape(x.shape[0], -1, size) @ x.transpose(1, 2)  # [B, L * heads, L]
        mixed = ((scores + bias[:, None]).softmax(2) @ x).reshape(-1, self.heads * size)
        shift = self.out.bias + v_bias.flatten() @ self.out.weight.T
        answering = (v.transpose(1, 2) @ out).reshape(-1, size)
        return x + torch.addmm(shift, mixed, answering).reshape_as(x)


class _BiLSTM(BiLSTM):
    """One ONNX operator, which runs both ways and stops at each row's length."""

    def forward(self, x: Tensor, real: Tensor) -> Tensor:
        gates = torch.arange(4 * self.ahead.hidden_size).view(4, -1)[[0, 3, 1, 2]].flatten()

        def both(name: str) -> Tensor:
            return torch.stack([getattr(it, name) for it in (self.ahead, self.behind)])[:, gates]

        weights = both("weight_ih_l0"), both("weight_hh_l0")
        biases = torch.cat([both("bias_ih_l0"), both("bias_hh_l0")], dim=1)
        states: Tensor = _Recurrence.apply(  # type: ignore[no-untyped-call]
            self.ahead.hidden_size, x.transpose(0, 1), *weights, biases, real.sum(1).int()
        )
        return states.permute(2, 0, 1, 3).reshape_as(x)


class _Recurrence(torch.autograd.Function):
    @staticmethod
    def forward(_: Any, size: int, x: Tensor, *others: Tensor) -> Tensor:
        return torch.zeros(len(x), 2, x.shape[1], size)  # the tracer needs only the shape

    @staticmethod
    def symbolic(graph: Any, size: int, *inputs: Any) -> Any:
        return graph.op("LSTM", *inputs, hidden_size_i=size, direction_s="bidirectional")


_STREAMLINED: dict[type[nn.Module], type[nn.Module]] = {Attention: _Attention, BiLSTM: _BiLSTM}
