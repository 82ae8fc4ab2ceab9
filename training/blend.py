"""The blend: a weighted sum of the signals, whose weights depend on the query.

Shapes: B queries of Q words; C candidates; S signals.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from sencs.search.signals import QUERY_TRAITS, SIGNALS, priors
from training.cross_encoder import inverse_lengths
from training.model import Lookup

_TOPICS = 6  # with more, it learns its training projects by heart
_SMALL_WEIGHT, _LARGE_WEIGHT = -1.0, 4.0  # before the softplus
_FIRST_STAGE = ("vector", "words")


@dataclass(frozen=True)
class BlendConfig:
    signals: tuple[str, ...] = tuple(SIGNALS)
    query_traits: tuple[str, ...] = tuple(QUERY_TRAITS)
    weak_below: float = 0.0


# For a run with no second stage. The two scores of the first stage count equally.
UNTRAINED = BlendConfig(_FIRST_STAGE, ("length",))


class Blend(nn.Module):
    """No weight of a match can be negative, so a better match never lowers a score."""

    is_prior: Tensor

    def __init__(self, dimensions: int, config: BlendConfig) -> None:
        super().__init__()
        self.config = config
        signals, traits = len(config.signals), len(config.query_traits)
        self.sense = nn.Linear(dimensions, 8)
        self.breadth = nn.Linear(16, 1)
        self.weights = zero_init(nn.Linear(traits + 1, signals + 1))  # and the crowding's
        self.baseline = zero_init(nn.Linear(traits, 1))
        # What a query's words say of the kind of answer: a colour is likely in a style sheet.
        self.topics = nn.Linear(dimensions, _TOPICS)
        self.preferences = zero_init(nn.Linear(_TOPICS, signals))
        is_prior = torch.tensor([name in priors.SIGNALS for name in config.signals])
        self.register_buffer("is_prior", is_prior.float(), persistent=False)
        starts = [_LARGE_WEIGHT if it in _FIRST_STAGE else _SMALL_WEIGHT for it in config.signals]
        self.weights.bias.data = torch.tensor([*starts, _SMALL_WEIGHT])

    def breadth_of(self, lookup: Lookup, query: Tensor) -> Tensor:
        """[B, 1]: the log odds that a query is about a topic, and not one definition."""
        words = _read(self.sense, lookup, query)
        logit: Tensor = self.breadth(torch.cat([words[:, 0], words.amax(1)], 1))
        return logit

    def forward(
        self,
        lookup: Lookup,
        query: Tensor,  # [B, Q]
        traits: Tensor,  # [B, traits]
        signals: Tensor,  # [B, C, S]
        files: Tensor,  # [B, C]
        definitions: Tensor,  # [B, C]
    ) -> Tensor:
        """[B, C, S + 2]: each signal's share of a score, the crowding's, and the baseline."""
        breadth = torch.tanh(self.breadth_of(lookup, query) / 2)
        weights = F.softplus(self.weights(torch.cat([traits, breadth], 1)))
        topics = F.dropout(_read(self.topics, lookup, query).amax(1), 0.2, self.training)
        preferences = self.preferences(topics) * self.is_prior
        shares = signals * (weights[:, :-1] + preferences)[:, None]
        crowding = _better_in_file(shares.sum(2).detach(), files, definitions)
        baseline = self.baseline(traits)[:, None].expand(-1, signals.shape[1], -1)
        return torch.cat([shares, -torch.log1p(crowding) * weights[:, None, -1:], baseline], 2)


def zero_init(layer: nn.Linear) -> nn.Linear:
    nn.init.zeros_(layer.weight)
    nn.init.zeros_(layer.bias)
    return layer


def _read(layer: nn.Linear, lookup: Lookup, query: Tensor) -> Tensor:
    """[B, Q, outputs], with 0 for padding."""
    vectors = lookup.unscaled(query)
    words: Tensor = F.relu(layer(vectors * inverse_lengths(vectors, query) * 4))
    return words * (query > 0)[:, :, None]


def _better_in_file(scores: Tensor, files: Tensor, definitions: Tensor) -> Tensor:
    """[B, C, 1]: how many other definitions of each candidate's file score higher."""
    is_better = (scores[:, None] > scores[:, :, None] + 1e-4).float()  # [B, this, other]
    same_definition = (definitions[:, :, None] == definitions[:, None]).float()
    same_file = (files[:, :, None] == files[:, None]).float()
    leads_its_definition = 1 - (is_better * same_definition).amax(2)
    return (is_better * (same_file - same_definition)) @ leads_its_definition[:, :, None]
