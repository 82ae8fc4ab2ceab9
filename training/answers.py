"""What the guesser is taught of a corpus: each row's code, and the rows that it is mistaken for.

Shapes: R rows; B queries; C candidates of T words; D dimensions; V words that can be guessed.
"""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F
from tqdm import tqdm

from training.batches import Batches
from training.corpus.arrays import Origin, Rows, Words
from training.device import fast_math
from training.metrics import embed
from training.model import Sencs

RIVALS = 80
_LEXICAL_WEIGHT = 0.6  # beside the cosine, in choosing them
_SUMMARY_WORDS = 12
_SUMMARY_WEIGHT = 0.6  # as the server has it
_MOST_OTHERS = 4_000  # rows of a package that may be wrong answers, beside those that are asked for
_NAME_SHARE = 0.25
_NAME_IMPACT, _USUAL_LENGTH = 0.5, 30


@dataclass(frozen=True)
class Answers:
    name_length: int
    vectors: Tensor  # [R, D]
    words: Tensor  # [R, T]: of the name, the code and the doc
    impacts: Tensor  # [R, T]: roughly the word's part in BM25F, with its IDF in the package
    queries: Tensor  # [asked, Q]
    origins: Tensor  # [asked]
    candidates: Tensor  # [asked, 1 + RIVALS], into R: the right one first

    def cosines(self, vectors: Tensor, candidates: Tensor) -> Tensor:
        """[B, D], [B, C] -> [B, C]"""
        return (self.vectors[candidates].float() @ vectors[:, :, None])[:, :, 0]

    def matches(self, chances: Tensor, candidates: Tensor) -> Tensor:
        """[B, V], [B, C] -> [B, C]: how much of the guessed words each candidate holds."""
        words = self.words[candidates].long()
        held = chances.gather(1, (words * (words < chances.shape[1])).flatten(1)).view_as(words)
        return (held * self.impacts[candidates]).sum(2)

    def nearest_words(self, meanings: Tensor, embedding: Tensor, candidates: Tensor) -> Tensor:
        """[B, Q, D], [vocabulary, D], [B, C] -> [B, C]: each meaning's best match, added up."""
        scores = []
        for meaning, words in zip(meanings, self.words[candidates], strict=True):
            used, places = words.unique(return_inverse=True)
            vectors = F.normalize(embedding[used].float(), dim=1) * (used > 0)[:, None]
            similarity = vectors @ meaning.T  # [used, Q]
            in_name = F.embedding_bag(places[:, : self.name_length], similarity, mode="max")
            anywhere = F.embedding_bag(places, similarity, mode="max")
            scores.append(anywhere.lerp(in_name, _NAME_SHARE).sum(1))
        return torch.stack(scores)


def gather_answers(model: Sencs, batches: Batches, asked: Rows) -> Answers:
    """The `asked` rows ascend. Their rivals are the rows of their package that are nearest them."""
    corpus, rng, size = batches.corpus, np.random.default_rng(0), 0
    # Guessed words are rivals only of each other.
    groups = 2 * corpus.package + (corpus.origin == Origin.GUESSED)
    is_other = corpus.origin != Origin.NAME
    is_other[asked] = False
    parts = []
    for group in tqdm(np.unique(groups[asked]), "Rivals"):
        own = asked[groups[asked] == group]
        others = rng.permutation(np.flatnonzero(is_other & (groups == group)))[:_MOST_OTHERS]
        # A written pair's detail is a second query for the same answer.
        detailed = own[corpus.detail[own, 0] > 0]
        queries = np.vstack([corpus.query[own], corpus.detail[detailed]])
        rows, count = np.concatenate([own, detailed, others]), len(queries)
        _, names = np.unique(corpus.name[rows], axis=0, return_inverse=True)
        is_twin = torch.from_numpy(names[:count, None] == names)
        if (~is_twin).sum(1).min() < RIVALS:
            continue
        is_doc = corpus.origin[rows, None] == Origin.DOC
        summaries = np.where(is_doc, corpus.query[rows], corpus.summary[rows])
        vectors = _embed_as_indexed(model, batches, rows, summaries)
        words, impacts = _weighed(corpus.name[rows], corpus.tokens[rows], summaries)
        scores = _describe(model, batches, queries) @ vectors.T
        scores += _LEXICAL_WEIGHT * _shared_words(queries, words, impacts)
        rivals = scores.masked_fill(is_twin, -1).topk(RIVALS).indices
        candidates = size + torch.cat([torch.arange(count)[:, None], rivals], 1)
        asking = torch.from_numpy(queries.astype(np.int64))
        origins = torch.from_numpy(corpus.origin[rows[:count]])
        parts.append((vectors.half(), words, impacts.half(), asking, origins, candidates))
        size += len(rows)
    columns = (torch.cat(column).to(batches.device) for column in zip(*parts, strict=True))
    return Answers(corpus.name.shape[1], *columns)


def _embed_as_indexed(model: Sencs, batches: Batches, rows: Rows, summaries: Words) -> Tensor:
    _, code = embed(model, batches, rows)
    is_documented = torch.from_numpy(summaries[:, :1] > 0)
    docs = _describe(model, batches, summaries) * is_documented
    return F.normalize(code.cpu() + _SUMMARY_WEIGHT * docs, dim=1)


@torch.no_grad()
def _describe(model: Sencs, batches: Batches, texts: Words) -> Tensor:
    words = batches.tensor(texts)
    with fast_math(batches.device):
        vectors: Tensor = model.description(model.lookup(words), words)
    return vectors.cpu()


def _weighed(names: Words, tokens: Words, summaries: Words) -> tuple[Tensor, Tensor]:
    body = np.hstack([tokens, summaries[:, :_SUMMARY_WORDS]])
    words = np.hstack([names, body]).astype(np.int32)
    holders = np.bincount(body.ravel(), minlength=words.max() + 1)
    idf = np.log(len(words) / (holders[words] + 1)).clip(0) / np.log(len(words)) * (words > 0)
    lengths = np.count_nonzero(body, axis=1)[:, None] / _USUAL_LENGTH
    in_body = np.broadcast_to(1 / (1.8 + 1.2 * lengths), body.shape)
    impacts = idf * np.hstack([np.full(names.shape, _NAME_IMPACT), in_body])
    return torch.from_numpy(words), torch.from_numpy(impacts).float()


def _shared_words(queries: Words, words: Tensor, impacts: Tensor) -> Tensor:
    """[queries, R]: roughly BM25F."""
    used, places = map(torch.from_numpy, np.unique(np.append(0, queries), return_inverse=True))
    asks = torch.zeros(len(queries), len(used)).scatter_(1, places[1:].view(queries.shape), 1)
    columns = torch.searchsorted(used, words).clamp(max=len(used) - 1)
    columns *= used[columns] == words
    held = F.embedding_bag(
        columns, asks.T.contiguous(), per_sample_weights=impacts * (columns > 0), mode="sum"
    )
    return held.T / asks.sum(1, keepdim=True).sqrt()
