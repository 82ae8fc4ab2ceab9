"""SENCS: name, token and dependence-graph encoders, joined by two stages of attention.

Shapes: B units, L words, D dimensions of a vector, W width of a branch. Word 0 is padding.
"""

from dataclasses import dataclass
from typing import Protocol

import torch
from torch import Tensor, nn
from torch.nn import functional as F

BRANCHES = ("name", "tokens", "graph")
_MASKED = -1e4
_SHORT = 16
_GROUPS = 4


@dataclass(frozen=True)
class ModelConfig:
    dimensions: int = 256
    width: int = 32  # a branch reads the first `width` components of each word's embedding
    heads: int = 2
    dropout: float = 0.0
    # Not in the paper: each branch also weighs its words and adds up their whole embeddings.
    weighs_words: bool = True
    branches: tuple[str, ...] = BRANCHES
    stage_one: bool = True
    stage_two: bool = True


class Lookup(Protocol):
    """The word embedding, which all inputs share. Training and inference read it differently."""

    def read(self, words: Tensor, width: int) -> Tensor:
        """[B, L] -> [B, L, width]"""

    def unscaled(self, words: Tensor) -> Tensor:
        """[B, L] -> [B, L, D], each of the right direction but of any length."""

    def add_up(self, words: Tensor, weights: Tensor) -> Tensor:
        """[B, L], [B, L] -> [B, D]"""


class FloatLookup:
    """Copies out the rows that a batch needs, so that gradients stay small until the last step."""

    def __init__(self, embedding: Tensor, *batch: Tensor) -> None:
        used = torch.zeros(len(embedding), dtype=torch.bool, device=embedding.device)
        for words in batch:
            used[words] = True
        self.places = used.cumsum(0) - 1
        self.rows = embedding.index_select(0, used.nonzero()[:, 0])

    def read(self, words: Tensor, width: int) -> Tensor:
        return F.embedding(self.places[words], self.rows[:, :width].contiguous())

    def unscaled(self, words: Tensor) -> Tensor:
        return F.embedding(self.places[words], self.rows)

    def add_up(self, words: Tensor, weights: Tensor) -> Tensor:
        real = words > 0
        counts = real.sum(1)
        return F.embedding_bag(
            self.places[words[real]],
            self.rows,
            counts.cumsum(0) - counts,
            mode="sum",
            per_sample_weights=weights[real].float(),
        )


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


class Attention(nn.Module):
    """Multi-head self-attention over the positions of one item, added to its input."""

    def __init__(self, size: int, inner: int, heads: int) -> None:
        super().__init__()
        self.heads, self.head_size = heads, inner // heads
        self.qkv = nn.Linear(size, 3 * inner)
        self.out = _silent(nn.Linear(inner, size))

    def forward(self, x: Tensor, bias: Tensor | None = None) -> Tensor:
        shape = x.shape[0], x.shape[1], self.heads, self.head_size
        q, k, v = (part.reshape(shape).transpose(1, 2) for part in self.qkv(x).chunk(3, dim=2))
        scores = (q * self.head_size**-0.5) @ k.transpose(2, 3)  # [B, heads, L, L]
        if bias is not None:
            scores = scores + bias[:, None, None, :]
        mixed: Tensor = self.out((scores.softmax(3) @ v).transpose(1, 2).flatten(2))
        return x + mixed


class BiLSTM(nn.Module):
    """Two plain LSTMs, since packed sequences are several times slower on a CPU."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.ahead = nn.LSTM(width, width // 2, batch_first=True)
        self.behind = nn.LSTM(width, width // 2, batch_first=True)

    def forward(self, x: Tensor, real: Tensor) -> Tensor:
        # Reverses the words of each row and leaves its padding last, where nothing reads it.
        rows, length, width = x.shape
        steps = torch.arange(length, device=x.device)
        mirror = (real.sum(1, keepdim=True) - 1 - steps).clamp(min=0)
        mirror = mirror + torch.arange(rows, device=x.device)[:, None] * length
        behind = self.behind(F.embedding(mirror, x.reshape(-1, width)))[0]
        return torch.cat([self.ahead(x)[0], F.embedding(mirror, behind.flatten(0, 1))], dim=2)


class Perceptron(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.layer = nn.Linear(width, width)

    def forward(self, x: Tensor, real: Tensor) -> Tensor:
        return torch.tanh(self.layer(x))


class Branch(nn.Module):
    """One input to one vector: read each word in context, attend (stage one), max-pool."""

    def __init__(self, config: ModelConfig, vocabulary: int, *, ordered: bool) -> None:
        super().__init__()
        self.config = config
        width = config.width
        self.dropout = nn.Dropout(config.dropout)
        self.reader = BiLSTM(width) if ordered else Perceptron(width)
        self.attention = Attention(width, width, config.heads) if config.stage_one else None
        if config.weighs_words:
            self.priors = nn.Parameter(torch.zeros(vocabulary))
            self.gate = _silent(nn.Linear(width, 1))
            self.widen = _silent(nn.Linear(width, config.dimensions))

    def forward(self, lookup: Lookup, words: Tensor, in_context: bool = True) -> Tensor:
        """Without `in_context`, only the weighted sum: ten times cheaper, to start training."""
        real = words > 0
        present = real.float()
        if not in_context:
            return self._weigh(lookup, words, present, self.priors[words])
        bias = (1 - present) * _MASKED
        states = self.reader(self.dropout(lookup.read(words, self.config.width)), real)
        if self.attention is not None:
            states = self.attention(states, bias)  # [B, L, W]
        pooled: Tensor = (states + bias[:, :, None]).amax(1) * present[:, :1]
        if not self.config.weighs_words:
            return pooled
        salience = self.priors[words] + self.gate(states)[:, :, 0]
        widened: Tensor = self.widen(pooled)
        return self._weigh(lookup, words, present, salience) + widened

    @staticmethod
    def _weigh(lookup: Lookup, words: Tensor, present: Tensor, salience: Tensor) -> Tensor:
        weights = F.softplus(salience.float()) * present
        return lookup.add_up(words, weights) * (present.sum(1, keepdim=True) + 1) ** -0.5


class Fusion(nn.Module):
    """The branches' vectors to one: attend (stage two), and add up."""

    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        self.attention = (
            Attention(config.dimensions, config.width, config.heads) if config.stage_two else None
        )

    def forward(self, vectors: Tensor, in_context: bool = True) -> Tensor:
        if self.attention is not None and in_context:
            vectors = self.attention(vectors)
        return F.normalize(vectors.sum(1).float(), dim=1)


class CodeEncoder(nn.Module):
    def __init__(self, config: ModelConfig, vocabulary: int) -> None:
        super().__init__()
        self.branches = nn.ModuleDict(
            {n: Branch(config, vocabulary, ordered=n != "tokens") for n in config.branches}
        )
        self.fusion = Fusion(config)

    def forward(
        self, lookup: Lookup, name: Tensor, tokens: Tensor, graph: Tensor, in_context: bool = True
    ) -> Tensor:
        inputs = dict(zip(BRANCHES, (name, tokens, graph), strict=True))
        vectors = torch.stack(
            [_by_length(it, lookup, inputs[n], in_context) for n, it in self.branches.items()], 1
        )  # [B, 3, D]
        fused: Tensor = self.fusion(vectors, in_context)
        return fused


class DescriptionEncoder(nn.Module):
    def __init__(self, config: ModelConfig, vocabulary: int) -> None:
        super().__init__()
        self.branch = Branch(config, vocabulary, ordered=True)

    def forward(self, lookup: Lookup, words: Tensor, in_context: bool = True) -> Tensor:
        return F.normalize(self.branch(lookup, words, in_context).float(), dim=1)


class Sencs(nn.Module):
    def __init__(self, config: ModelConfig, vocabulary: int) -> None:
        super().__init__()
        self.config = config
        self.embedding = nn.Parameter(torch.randn(vocabulary, config.dimensions))
        self.code = CodeEncoder(config, vocabulary)
        self.description = DescriptionEncoder(config, vocabulary)

    def lookup(self, *batch: Tensor) -> FloatLookup:
        return FloatLookup(self.embedding, *batch)


def _by_length(branch: nn.Module, lookup: Lookup, words: Tensor, in_context: bool) -> Tensor:
    """Runs rows of like length together: most of a batch is padding, and attention squares it."""
    if not in_context or words.shape[1] <= _SHORT:
        whole: Tensor = branch(lookup, words, in_context)
        return whole
    lengths, order = (words > 0).sum(1).sort(stable=True)
    groups = zip(order.chunk(_GROUPS), lengths.chunk(_GROUPS), strict=True)
    vectors = [branch(lookup, words[rows, : max(int(sizes[-1]), 1)]) for rows, sizes in groups]
    return torch.cat(vectors)[order.argsort()]


def _silent(layer: nn.Linear) -> nn.Linear:
    """Starts a layer at zero, so that it adds nothing until it has learned something."""
    nn.init.zeros_(layer.weight)
    nn.init.zeros_(layer.bias)
    return layer
