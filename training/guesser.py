"""The guesser: from a query, what the code that answers it is probably like.

Shapes: B queries of Q words; D dimensions; V words that can be guessed, which are the commonest.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from training.model import Lookup
from training.reader import WIDTH, Dense, Reader

GUESSABLE = 10_000
_HIDDEN = 768
_DROPOUT = 0.1


class Guess(NamedTuple):
    vector: Tensor  # [B, D]: of the code
    meanings: Tensor  # [B, Q, D]: of each word, as the code would say it; its length is its share
    log_chances: Tensor  # [B, V]: that the code uses each word


class Guesser(nn.Module):
    def __init__(self, dimensions: int, vocabulary: int) -> None:
        super().__init__()
        self.reader = Reader(dimensions, vocabulary)
        self.stress = Dense(WIDTH, 3)  # a word's weight in each part of the guess
        self.translate = Dense(WIDTH, dimensions)
        self.think = Dense(WIDTH + dimensions, _HIDDEN)
        self.conclude = Dense(_HIDDEN, 2 * dimensions)  # for the vector, and for the words
        self.answers = Dense(dimensions, min(GUESSABLE, vocabulary))
        for layer in self.stress, self.translate, self.conclude:  # at first, words mean themselves
            nn.init.zeros_(layer.weight)

    def forward(self, lookup: Lookup, query: Tensor) -> Tensor:
        """The parts of the guess end to end, since a graph has one output."""
        return torch.cat([part.flatten(1) for part in self.guess(lookup, query)], 1)

    def guess(self, lookup: Lookup, query: Tensor) -> Guess:
        is_word = (query > 0).float()
        states = self.reader(lookup, query)
        in_vector, in_meanings, copied = (self.stress(states).float() * 4).unbind(2)

        shares = torch.softmax(in_meanings + (is_word - 1) * 1e4, 1)
        meanings = F.normalize(lookup.unscaled(query), dim=2) + self.translate(states).float() / 4
        meanings = F.normalize(meanings, dim=2) * shares[:, :, None]

        gist = F.normalize(lookup.add_up(query, F.softplus(in_vector) * is_word).float(), dim=1)
        mean = (states * is_word[:, :, None]).sum(1) / is_word.sum(1, keepdim=True).clamp(min=1)
        thought = F.gelu(self.think(torch.cat([mean * 2, gist * 8], 1)))
        thought = F.dropout(thought, _DROPOUT, self.training)
        to_vector, to_words = self.conclude(thought).float().chunk(2, 1)
        logits = self.answers((gist + to_words / 2) * 8).float()

        # A word of the query may itself be in the code.
        guessable = (query * (query < logits.shape[1])).long()
        repeats = (guessable[:, :, None] == guessable[:, None]).float().sum(2)
        logits = logits.scatter_add(1, guessable, (copied + 2) / repeats * (guessable > 0))
        return Guess(F.normalize(gist + to_vector / 4, dim=1), meanings, F.log_softmax(logits, 1))
