"""A small pretrained transformer that reads our terms, so that the server needs no tokenizer.

Each term starts from the word pieces of its usual spelling. Shapes: B queries of Q words.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from training.model import Lookup

PRETRAINED = "sentence-transformers/all-MiniLM-L6-v2"
WIDTH = 384
_LAYERS, _HEADS, _POSITIONS = 6, 12, 40
_END_POSITION = 16  # its two markers both go first, but the end marker thinks that it stands here
_MASKED = -1e4


class Dense(nn.Module):
    """`nn.Linear` with its weight the other way round, as the int8 operators of ONNX take it."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(inputs, outputs) * inputs**-0.5)
        self.bias = nn.Parameter(torch.zeros(outputs))

    def forward(self, x: Tensor) -> Tensor:
        product = x @ self.weight
        return product + self.bias.to(product.dtype)

    def copy(self, *layers: nn.Linear) -> None:
        self.weight.data = torch.cat([layer.weight.data for layer in layers]).T.contiguous()
        self.bias.data = torch.cat([layer.bias.data for layer in layers])


class Layer(nn.Module):
    """One layer of BERT."""

    def __init__(self) -> None:
        super().__init__()
        self.qkv, self.out = Dense(WIDTH, 3 * WIDTH), Dense(WIDTH, WIDTH)
        self.up, self.down = Dense(WIDTH, 4 * WIDTH), Dense(4 * WIDTH, WIDTH)
        self.first_norm, self.second_norm = _norm(), _norm()

    def forward(self, x: Tensor, bias: Tensor) -> Tensor:
        shape = x.shape[0], x.shape[1], 3, _HEADS, WIDTH // _HEADS
        q, k, v = self.qkv(x).reshape(shape).permute(2, 0, 3, 1, 4).unbind(0)
        attention = (q @ k.transpose(2, 3) * (WIDTH // _HEADS) ** -0.5 + bias).softmax(3)
        x = self.first_norm(x + self.out((attention @ v).transpose(1, 2).flatten(2)))
        normed: Tensor = self.second_norm(x + self.down(F.gelu(self.up(x))))
        return normed


class Reader(nn.Module):
    table: Tensor  # [vocabulary, WIDTH], int8: it is not trained
    table_scales: Tensor

    def __init__(self, dimensions: int, vocabulary: int) -> None:
        super().__init__()
        self.register_buffer("table", torch.zeros(vocabulary, WIDTH, dtype=torch.int8))
        self.register_buffer("table_scales", torch.zeros(vocabulary, 1))
        self.jargon = Dense(dimensions, WIDTH)  # adds what the encoders know of a word
        nn.init.zeros_(self.jargon.weight)
        self.markers = nn.Parameter(torch.zeros(2, WIDTH))
        self.positions = nn.Parameter(torch.zeros(_POSITIONS, WIDTH))
        self.norm = _norm()
        self.layers = nn.ModuleList(Layer() for _ in range(_LAYERS))

    def forward(self, lookup: Lookup, query: Tensor) -> Tensor:
        """[B, Q] -> [B, Q, WIDTH]"""
        words = F.embedding(query, self.table).float() * F.embedding(query, self.table_scales)
        words = words + self.jargon(F.normalize(lookup.unscaled(query), dim=2))
        markers = self.markers.expand(query.shape[0], -1, -1)
        x = self.norm(torch.cat([markers, words + self.positions[: query.shape[1]]], 1))
        bias = F.pad((query == 0).float() * _MASKED, (2, 0))[:, None, None]
        for layer in self.layers:
            x = layer(x, bias)
        states: Tensor = x[:, 2:]
        return states

    @torch.no_grad()
    def load_pretrained(self, spellings: Sequence[str]) -> None:
        from transformers import AutoModel, AutoTokenizer  # slow

        bert, tokenizer = (it.from_pretrained(PRETRAINED) for it in (AutoModel, AutoTokenizer))
        pieces = bert.embeddings.word_embeddings.weight
        spelled = tokenizer(list(spellings), add_special_tokens=False)["input_ids"]
        words = torch.stack([pieces[ids].sum(0) / max(len(ids), 1) ** 0.5 for ids in spelled])
        self.table_scales = words.abs().amax(1, keepdim=True).clamp(min=1e-8) / 127
        self.table = (words / self.table_scales).round().to(torch.int8)

        positions = bert.embeddings.position_embeddings.weight
        positions = positions + bert.embeddings.token_type_embeddings.weight[0]
        markers = pieces[[tokenizer.cls_token_id, tokenizer.sep_token_id]]
        self.markers.data = markers + positions[[0, _END_POSITION]]
        self.positions.data = positions[1 : 1 + _POSITIONS].clone()
        self.norm.load_state_dict(bert.embeddings.LayerNorm.state_dict())
        for ours, theirs in zip(self.layers, bert.encoder.layer, strict=True):
            assert isinstance(ours, Layer)
            attention = theirs.attention
            ours.qkv.copy(attention.self.query, attention.self.key, attention.self.value)
            ours.out.copy(attention.output.dense)
            ours.up.copy(theirs.intermediate.dense)
            ours.down.copy(theirs.output.dense)
            ours.first_norm.load_state_dict(attention.output.LayerNorm.state_dict())
            ours.second_norm.load_state_dict(theirs.output.LayerNorm.state_dict())


def _norm() -> nn.LayerNorm:
    return nn.LayerNorm(WIDTH, eps=1e-12)
