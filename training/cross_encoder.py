"""The cross-encoder. Its inputs are the fields of `sencs.search.pairing.Pairing`.

Shapes: B queries of Q words; C candidates of T words, U of them distinct; D dimensions.
"""

from itertools import accumulate, pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from sencs.search.retrieve import WIDTHS
from sencs.terms.packed import Field
from training.model import Lookup

_HEADER = 16  # the start of the code, where the signature is, counts as a field of its own
_EDGES = [0, *accumulate(WIDTHS)]
_SPANS = list(pairwise(sorted([*_EDGES, _EDGES[Field.CODE] + _HEADER])))
_PHRASED = Field.NAME, Field.SUMMARY, len(_SPANS) - 1
_COVERED = Field.NAME, Field.CONTAINER, Field.SUMMARY
_HIDDEN = 64


class CrossEncoder(nn.Module):
    """Compares every word of a query with every word of a unit, and reads the grid by field."""

    def __init__(self, dimensions: int) -> None:
        super().__init__()
        self.sense = nn.Linear(dimensions, _HIDDEN)
        self.context = nn.Conv1d(_HIDDEN, _HIDDEN, 3, padding=1)
        self.shift = nn.Linear(_HIDDEN, dimensions, bias=False)  # what a word means in this query
        self.shift.weight.data *= 0.05
        self.role = nn.Linear(_HIDDEN + 2, 8)
        self.weight = nn.Linear(
            dimensions, 1, bias=False
        )  # of a unit's word, when the query misses it
        self.kinship = nn.Parameter(torch.tensor([[0, 0], [0.1, 0.3], [0.5, 0.3]]))
        per_word = 2 * len(_SPANS) - 1 + len(_PHRASED) + 1 + 2 + 8
        self.word = nn.Sequential(
            nn.Linear(per_word, _HIDDEN), nn.ReLU(), nn.Linear(_HIDDEN, _HIDDEN), nn.ReLU()
        )
        self.unit = nn.Sequential(
            nn.Linear(_HIDDEN + 4 * len(_COVERED) + 1, _HIDDEN), nn.ReLU(), nn.Linear(_HIDDEN, 1)
        )

    def forward(
        self,
        lookup: Lookup,
        query: Tensor,  # [B, Q]
        rarity: Tensor,  # [B, Q], 0 for padding
        words: Tensor,  # [B, U]
        kinship: Tensor,  # [B, U, Q]
        places: Tensor,  # [B, C, T]
        counts: Tensor,  # [B, C, Q, 2]
    ) -> Tensor:
        real = (rarity > 0).float()[:, :, None]
        asked, offered = lookup.unscaled(query), lookup.unscaled(words)
        asked = asked * inverse_lengths(asked, query)
        to_unit = inverse_lengths(offered, words)  # applied to the products, which are smaller
        sense = torch.tanh(self.sense(asked) * 4) * real
        sense = sense + torch.tanh(self.context(sense.transpose(1, 2))).transpose(1, 2)
        role = self.role(torch.cat([sense, rarity[:, :, None], (rarity > 0.999)[:, :, None]], 2))
        importance = F.softplus(role[:, :, :1] + 2 * rarity[:, :, None]) * real  # [B, Q, 1]

        # Two similarities of each pair of words: as the encoders have it, and in context.
        bonus = F.embedding(kinship.long(), self.kinship)
        plain, contextual = (
            F.relu(offered @ meaning.transpose(1, 2) * to_unit + bonus[..., i])
            * real.transpose(1, 2)
            for i, meaning in enumerate([asked, asked + self.shift(sense)])
        )  # [B, U, Q]
        flat = (
            places
            + torch.arange(words.shape[0], device=words.device)[:, None, None] * words.shape[1]
        )
        spans = [flat[:, :, start:stop] for start, stop in _SPANS]
        features = [F.embedding(span, plain.flatten(0, 1)).amax(2) for span in spans[:-1]]
        grids = [F.embedding(span, contextual.flatten(0, 1)) for span in spans]  # [B, C, T, Q]
        features += [grid.amax(2) for grid in grids]
        for field in _PHRASED:  # this word and the next, side by side in the unit too
            following = F.pad(contextual[:, :, 1:], (0, 1)).flatten(0, 1)
            phrase = torch.minimum(
                grids[field][:, :, :-1], F.embedding(spans[field][:, :, 1:], following)
            )
            features.append(phrase.amax(2))
        features.append(torch.log1p(F.relu(grids[-1] - 0.3).sum(2)) / 2)
        roles = role[:, None].expand(-1, places.shape[1], -1, -1)
        per_word = self.word(torch.cat([torch.stack(features, 3), counts, roles], 3))
        total = importance.sum(1, keepdim=True)
        pooled = (per_word * importance[:, None]).sum(2) / total  # [B, C, hidden]

        # The other way round: how much of what the unit says did the query ask for?
        said = torch.stack([plain.amax(2), contextual.amax(2)], 2)
        stress = F.softplus(self.weight(offered) * to_unit * 4 + 1)
        echo = torch.cat([said * stress, (said[:, :, :1] > 0.9) * stress, stress], 2).flatten(0, 1)
        summary = [pooled, torch.log(total).expand(-1, places.shape[1], -1)]
        for field in _COVERED:
            present = places[:, :, _EDGES[field] : _EDGES[field + 1], None] > 0
            sums = (F.embedding(spans[field], echo) * present).sum(2)
            summary += [sums[:, :, :3] / (sums[:, :, 3:] + 0.1), torch.log1p(sums[:, :, 3:]) / 2]
        scores: Tensor = self.unit(torch.cat(summary, 2))[:, :, 0] * 4
        return scores


def inverse_lengths(vectors: Tensor, words: Tensor) -> Tensor:
    """0 for padding and for a word that the model lacks, so that they are like nothing."""
    lengths: Tensor = vectors.norm(dim=2, keepdim=True)
    return (words > 0)[:, :, None] / (lengths + 1e-6)
