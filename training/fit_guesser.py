"""Trains the guesser on the corpus's questions, against the finished encoders."""

import zlib
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from training.answers import Answers, gather_answers
from training.batches import Batches
from training.corpus.arrays import Corpus, Origin, Rows
from training.descent import descend
from training.device import best_device, fast_math
from training.guesser import Guess, Guesser
from training.model import Int8Lookup
from training.reader import Reader
from training.run import Run

ASKED = Origin.WRITTEN, Origin.LOCATED, Origin.CHANGE, Origin.GUESSED
_BATCH = 128
_RATE, _PRETRAINED_RATE = 1.5e-3, 1.5e-4
_COSINE_SCALE, _MEANING_SCALE, _MATCH_SCALE = 20, 25, 15
_OVERLAP = 0.6  # the vector and the meanings say much the same, so together each counts for less
_RANKING_WEIGHT, _WORDS_WEIGHT = 0.4, 0.25
_LATER_WORDS = 0.93  # each guessed word counts for this much of the one before it
_WORD_DROPOUT = 0.05


def train_guesser(run: Run, corpus: Corpus, data: Path) -> Guesser:
    device = best_device()
    batches = Batches(corpus, run.recipe, device)
    answers = gather_answers(run.model.to(device), batches, batches.rows_of(*ASKED))
    lookup = Int8Lookup.of(run.model.embedding)
    model = new_guesser(lookup, corpus, data).to(device)
    shuffled = np.random.default_rng(0).permutation(len(answers.queries))
    lengths = (answers.queries > 0).sum(1).cpu().numpy()
    by_length = shuffled[np.argsort(lengths[shuffled], kind="stable")]  # for less padding
    descend(
        "Guesser",
        model,
        lambda rows: _loss(model, lookup, answers, rows),
        np.array_split(by_length, max(1, len(by_length) // _BATCH)),
        run.recipe.guesser_epochs,
        _RATE,
        pretrained=(model.reader.layers, _PRETRAINED_RATE),
        checkpoint=run.folder / "guesser.pt",
    )
    return model


def pretrained_reader(corpus: Corpus, dimensions: int, cache: Path) -> Path:
    """The file of its weights, which a machine with no network can be given."""
    spellings = corpus.vocabulary[:, 1].tolist()
    saved = cache / f"reader-{dimensions}-{zlib.crc32(' '.join(spellings).encode()):08x}.pt"
    if not saved.exists():
        reader = Reader(dimensions, len(spellings))
        reader.load_pretrained(spellings)
        cache.mkdir(parents=True, exist_ok=True)
        torch.save(reader.state_dict(), saved.with_suffix(".partial"))
        saved.with_suffix(".partial").replace(saved)
    return saved


def new_guesser(lookup: Int8Lookup, corpus: Corpus, cache: Path) -> Guesser:
    vocabulary, dimensions = lookup.table.shape
    reader = torch.load(pretrained_reader(corpus, dimensions, cache))
    torch.manual_seed(0)
    model = Guesser(dimensions, vocabulary)
    model.reader.load_state_dict(reader)

    size = len(model.answers.bias)
    guessed = corpus.tokens[(corpus.origin == Origin.GUESSED) & ~corpus.held_out]
    counts = np.bincount(guessed[guessed > 0], minlength=size)[:size]
    model.answers.weight.data = F.normalize(lookup.table[:size].float().cpu(), dim=1).T.contiguous()
    model.answers.bias.data = torch.tensor(np.log(counts + 0.1), dtype=torch.float32) * 0.7
    return model


@torch.no_grad()
def held_out_figures(run: Run, corpus: Corpus, model: Guesser) -> dict[str, float]:
    """MRR among the rivals. Of the written words that a query lacks, the share in its best nine."""
    batches = Batches(corpus, run.recipe, device := best_device())
    asked = np.flatnonzero(corpus.held_out & np.isin(corpus.origin, ASKED) & corpus.query.any(1))
    answers = gather_answers(run.model.to(device), batches, asked)
    lookup, reciprocals, found, new = Int8Lookup.of(run.model.embedding), [], 0, 0
    for rows in torch.split(torch.arange(len(answers.queries)), _BATCH):
        queries = _trimmed(answers.queries[rows])
        guess = _guess(model, lookup, queries)
        *_, scores = _scores(guess, lookup, answers, answers.candidates[rows])
        reciprocals.append(1 / (scores >= scores[:, :1]).sum(1))
        guessable = guess.log_chances.shape[1]
        words = _guessed_words(answers, rows, guessable)
        is_new = (words > 0) & ~(words[:, :, None] == queries[:, None]).any(2)
        best = guess.log_chances.scatter(1, queries * (queries < guessable), -1e4).topk(9).indices
        found += int((is_new & (words[:, :, None] == best[:, None]).any(2)).sum())
        new += int(is_new.sum())
    mrrs = {
        f"{it.name.lower()} MRR": float(torch.cat(reciprocals)[answers.origins == it].mean())
        for it in ASKED
        if it != Origin.GUESSED
    }
    return mrrs | {"new words found": found / max(new, 1)}


def _scores(
    guess: Guess, lookup: Int8Lookup, answers: Answers, candidates: Tensor
) -> tuple[Tensor, Tensor, Tensor]:
    """[B, C] each: by the vector, by the meanings, and by all three parts of the guess."""
    by_vector = _COSINE_SCALE * answers.cosines(guess.vector, candidates)
    by_meanings = _MEANING_SCALE * answers.nearest_words(guess.meanings, lookup.table, candidates)
    by_words = _MATCH_SCALE * answers.matches(guess.log_chances.exp(), candidates)
    return by_vector, by_meanings, (by_vector + by_meanings) * _OVERLAP + by_words


def _loss(model: Guesser, lookup: Int8Lookup, answers: Answers, numbers: Rows) -> Tensor:
    """The answer must beat its rivals by each score, and the written words must be likely."""
    rows = torch.from_numpy(numbers)
    queries, candidates = _trimmed(answers.queries[rows]), answers.candidates[rows]
    queries = queries * (torch.rand_like(queries, dtype=torch.float32) > _WORD_DROPOUT)
    vectors, _, log_chances = guess = _guess(model, lookup, queries)
    by_vector, by_meanings, by_all = _scores(guess, lookup, answers, candidates)
    # The other queries' answers keep the vector from straying where no rival is.
    strangers = _COSINE_SCALE * vectors @ answers.vectors[candidates[:, 0]].float().T
    by_vector = torch.cat([by_vector, strangers.fill_diagonal_(-1e4)], 1)
    first = torch.zeros_like(candidates[:, 0])
    ranking = sum(F.cross_entropy(it, first) for it in (by_vector, by_meanings, by_all))

    words = _guessed_words(answers, rows, log_chances.shape[1])
    weights = (words > 0) * _LATER_WORDS ** torch.arange(words.shape[1], device=words.device)
    likelihood = (log_chances.gather(1, words) * weights).sum() / len(rows)
    return _RANKING_WEIGHT * ranking - _WORDS_WEIGHT * likelihood


def _guess(model: Guesser, lookup: Int8Lookup, queries: Tensor) -> Guess:
    with fast_math(queries.device):
        return model.guess(lookup, queries)


def _guessed_words(answers: Answers, rows: Tensor, guessable: int) -> Tensor:
    """The written words of each row, or only padding if its answer is real code."""
    words = answers.words[answers.candidates[rows, 0], answers.name_length :][:, :16].long()
    return words * (words < guessable) * (answers.origins[rows, None] == Origin.GUESSED)


def _trimmed(queries: Tensor) -> Tensor:
    return queries[:, : int((queries > 0).sum(1).max())]
