"""The guesser: from a query, the words that the answering code probably uses.

Shapes: B queries of Q words; V words that can be guessed, which are the commonest terms.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from training.cross_encoder import inverse_lengths
from training.model import Lookup

GUESSABLE = 8_000
_HIDDEN = 384
_DROPOUT = 0.15


class Guesser(nn.Module):
    """Reads a query with a convolution and attention, and scores each word by its embedding."""

    def __init__(self, dimensions: int, vocabulary: int) -> None:
        super().__init__()
        size = min(GUESSABLE, vocabulary)
        self.senses = nn.Embedding(size, dimensions)  # what people mean by a word, learned anew
        self.answers = nn.Parameter(torch.zeros(size, dimensions))
        self.commonness = nn.Parameter(torch.zeros(size))
        nn.init.zeros_(self.senses.weight)
        self.read = nn.Conv1d(dimensions, _HIDDEN, 3, padding=1)
        self.mix = nn.Linear(_HIDDEN, _HIDDEN)
        self.attend = nn.Linear(_HIDDEN, 1)
        self.think = nn.Sequential(
            nn.Linear(dimensions + _HIDDEN, 2 * _HIDDEN),
            nn.GELU(),
            nn.Dropout(_DROPOUT),
            nn.Linear(2 * _HIDDEN, dimensions),
        )
        self.copy = nn.Linear(_HIDDEN, 1)
        self.scale = nn.Parameter(torch.tensor(1.0))

    def start_from(self, lookup: Lookup) -> None:
        words = torch.arange(len(self.answers))[None]
        vectors = lookup.unscaled(words)
        self.answers.data = (vectors * inverse_lengths(vectors, words))[0]

    def forward(self, lookup: Lookup, query: Tensor) -> Tensor:
        """[B, Q] -> [B, V]: the log probability of each word."""
        size, is_word = self.answers.shape[0], (query > 0).float()[:, :, None]
        guessable = (query * (query < size)).long()
        vectors = lookup.unscaled(query)
        words = vectors * inverse_lengths(vectors, query) + self.senses(guessable) * is_word
        words = F.dropout(words * 4, _DROPOUT, self.training)
        states = F.gelu(self.read(words.transpose(1, 2)).transpose(1, 2)) * is_word
        context = states.sum(1, keepdim=True) / is_word.sum(1, keepdim=True).clamp(min=1)
        states = states + F.gelu(self.mix(context)) * is_word
        attention = torch.softmax(self.attend(states) + (is_word - 1) * 1e4, 1)
        gist = (attention * words).sum(1)
        thought = self.think(torch.cat([gist, (attention * states).sum(1)], 1))
        logits = (gist * self.scale * 4 + thought * 4) @ self.answers.T + self.commonness
        # A word of the query may itself be in the code.
        is_same = (guessable[:, :, None] == guessable[:, None]).float()
        copied = (self.copy(states) * 4 + 2)[:, :, 0] / is_same.sum(2)
        logits = logits.scatter_add(1, guessable, copied * (guessable > 0))
        return F.log_softmax(logits, 1)
