"""Trains the code and description encoders, first as weighted sums of words and then whole."""

import math
import time
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F
from tqdm import tqdm

from training import teacher
from training.batches import Batches
from training.corpus.arrays import Corpus, Rows, Words
from training.descent import SECONDS_BETWEEN_SAVES
from training.device import best_device, fast_math
from training.metrics import embed, validate
from training.model import Branch, Sencs
from training.recipes import Recipe
from training.run import Run

_SIDE_BATCH = 512  # for the thesaurus and the teacher
_RIVAL_RANK = 3  # the very nearest code is too often a second right answer


def new_model(recipe: Recipe, corpus: Corpus, cache: Path) -> Sencs:
    torch.manual_seed(recipe.seed)
    model = Sencs(recipe.model, len(corpus.vocabulary))
    if recipe.teacher:
        vectors = teacher.embed(recipe.teacher, corpus.vocabulary[:, 1].tolist(), cache)
        model.embedding.data = teacher.principal_components(vectors, recipe.model.dimensions)
    else:
        model.embedding.data *= recipe.model.dimensions**-0.5
    if recipe.model.weighs_words:  # common words start out counting for little
        commonness = torch.arange(1, len(corpus.vocabulary) + 1).log() - math.log(300)
        for branch in model.modules():
            if isinstance(branch, Branch):
                branch.priors.data = commonness.clamp(max=2) / 2
    return model


def train(run: Run, corpus: Corpus, cache: Path) -> None:
    """Goes on from `run.step`. Each step is seeded by its number, so resuming changes nothing."""
    recipe, device = run.recipe, best_device()
    model = run.model.to(device)
    batches = Batches(corpus, recipe, device)
    epoch = math.ceil(len(batches.rows) / recipe.batch)
    word_steps = round(recipe.word_epochs * epoch)
    steps = word_steps + round(recipe.epochs * epoch)
    lessons = _lessons(recipe, batches, cache) if run.step < steps else None

    optimiser = _optimiser(model, recipe)
    if run.optimiser:
        optimiser.load_state_dict(run.optimiser)

    saved = time.monotonic()
    progress = tqdm(range(run.step, steps), desc="Training", initial=run.step, total=steps)
    for step in progress:
        in_context = step >= word_steps
        if recipe.rivals and word_steps and step == word_steps // 2:
            run.rivals = torch.from_numpy(mine_rivals(model, batches))
        if run.rivals is not None:
            batches.rivals = run.rivals.numpy()
        for group, rate in zip(
            optimiser.param_groups, _rates(recipe, step, word_steps, steps), strict=True
        ):
            group["lr"] = rate

        torch.manual_seed(recipe.seed << 32 | step)
        rng = np.random.default_rng((recipe.seed, step))
        model.train()
        with fast_math(device):
            loss = _loss(model, batches, lessons, in_context, rng)
        optimiser.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        optimiser.step()

        run.step = step + 1
        progress.set_postfix(loss=f"{loss.item():.3f}", refresh=False)
        if run.step % max(epoch, 200) == 0:
            figures = validate(model, batches, in_context=in_context, pools=3)
            progress.write(f"epoch {run.step / epoch:.1f}: {figures}")
        if time.monotonic() - saved > SECONDS_BETWEEN_SAVES or run.step == word_steps:
            run.optimiser, saved = optimiser.state_dict(), time.monotonic()
            run.save()
    run.optimiser = {}
    run.save()


def mine_rivals(model: Sencs, batches: Batches) -> Rows:
    """For each pair, another of its package that the model mistakes for it."""
    rivals = np.full(len(batches.corpus), -1)
    packages = batches.corpus.package[batches.rows]
    for rows in np.split(batches.rows, np.flatnonzero(np.diff(packages)) + 1):
        for part in np.array_split(rows, -(-len(rows) // 4000)):
            if len(part) > 10 * _RIVAL_RANK:
                queries, code = embed(model, batches, part, in_context=False)
                with fast_math(batches.device):
                    scores = (queries @ code.T).fill_diagonal_(-1)
                rivals[part] = part[scores.topk(_RIVAL_RANK).indices[:, -1].cpu()]
    return rivals


def info_nce(
    left: Tensor, right: Tensor, temperature: float, twins: Tensor | None = None
) -> Tensor:
    logits = ((left / temperature) @ right.T).float()
    if twins is not None:
        logits = logits.masked_fill(twins, -math.inf)
    return F.cross_entropy(logits, torch.arange(len(left), device=left.device))


def hinge(queries: Tensor, code: Tensor, margin: float) -> Tensor:
    """The paper's loss. A batch is shuffled, so the next pair's description is a random one."""
    right, wrong = (code * queries).sum(1), (code * queries.roll(1, 0)).sum(1)
    return F.relu(margin - right + wrong).mean()


def _optimiser(model: Sencs, recipe: Recipe) -> torch.optim.AdamW:
    """Three groups: the embedding, the words' priors, and the layers."""
    parameters = dict(model.named_parameters())
    embedding = [parameters.pop("embedding")]
    priors = [parameters.pop(name) for name in list(parameters) if name.endswith("priors")]
    groups: list[dict[str, Any]] = [
        {"params": words, "eps": recipe.damping} for words in (embedding, priors)
    ]
    return torch.optim.AdamW([*groups, {"params": list(parameters.values())}], fused=True)


def _rates(recipe: Recipe, step: int, word_steps: int, steps: int) -> tuple[float, float, float]:
    """Each group's rate falls to zero from where it starts to learn. The paper's stay level."""
    words, layers = recipe.word_learning_rate, recipe.learning_rate
    if not recipe.margin:
        words *= min((step + 1) / (0.02 * steps), 1 - step / steps)
        layers *= (steps - step) / max(steps - word_steps, 1)
    return words, 5 * words, layers


def _loss(
    model: Sencs,
    batches: Batches,
    lessons: tuple[Words, Tensor] | None,
    in_context: bool,
    rng: np.random.Generator,
) -> Tensor:
    recipe, corpus = batches.recipe, batches.corpus
    batch = batches.draw(rng)
    texts = {"queries": batch.queries}
    if recipe.thesaurus:
        entries = rng.integers(len(corpus.phrases), size=_SIDE_BATCH)
        texts["phrases"] = batches.tensor(corpus.phrases[entries])
        texts["alternatives"] = batches.tensor(corpus.alternatives[entries])
    if lessons:
        taught = rng.integers(len(lessons[0]), size=_SIDE_BATCH)
        texts["lessons"] = batches.tensor(lessons[0][taught])

    lookup = model.lookup(*batch.code, *texts.values())
    code = model.code(lookup, *batch.code, in_context)
    said = {name: model.description(lookup, words, in_context) for name, words in texts.items()}
    if recipe.margin:
        return hinge(said["queries"], code, recipe.margin)
    loss = info_nce(said["queries"], code, recipe.temperature, batch.twins)
    if recipe.thesaurus:
        loss += recipe.thesaurus * info_nce(
            said["alternatives"], said["phrases"], recipe.temperature
        )
    if lessons:
        loss += _imitation(said["lessons"], lessons[1][taught], recipe.temperature)
    return loss


def _imitation(student: Tensor, master: Tensor, temperature: float) -> Tensor:
    """Each query should find the others as close to it as the teacher does."""
    itself = torch.eye(len(student), device=student.device) * 1e4
    guess, goal = ((v @ v.T).float() / temperature - itself for v in (student, master))
    return F.cross_entropy(guess, goal.softmax(1))


def _lessons(recipe: Recipe, batches: Batches, cache: Path) -> tuple[Words, Tensor] | None:
    """Some queries, and the teacher's vectors of them."""
    if not recipe.distilled:
        return None
    rows = np.random.default_rng(0).permutation(batches.rows)[: recipe.distilled]
    queries, spellings = batches.corpus.query[rows], batches.corpus.vocabulary[:, 1]
    texts = [" ".join(spellings[query[query > 0][:16]]) for query in queries]
    vectors = teacher.embed(recipe.distiller, texts, cache)
    return queries, F.normalize(vectors - vectors.mean(0), dim=1).to(batches.device)
