"""A training run to a model bundle, and a bundle back to a run that can be tuned further."""

import io
from collections.abc import Mapping
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from export.graphs import Int8Lookup, call, to_onnx, weights_of
from sencs.encoder.bundle import EMBEDDING, MANIFEST, VOCABULARY, Bundle, Manifest, digest
from sencs.encoder.features import Lengths
from sencs.encoder.session import Session
from sencs.search.retrieve import WIDTHS
from sencs.search.signals import QUERY_TRAITS, SIGNALS
from sencs.terms.lexicon import Lexicon
from training.errors import TrainingError
from training.model import BRANCHES, ModelConfig, Sencs
from training.recipes import Recipe
from training.reranker import Blend, CrossEncoder
from training.run import Run

_LEAST_COSINE = 0.999


def write_bundle(run: Run, folder: Path) -> float:
    """Returns the worst cosine between the bundle's outputs and torch's."""
    if len(run.recipe.model.branches) < len(ModelConfig.branches):
        raise TrainingError("a model that lacks a branch is for study, and cannot be exported")
    model = run.model.cpu().eval()
    lookup = Int8Lookup.of(model.embedding)
    table = io.BytesIO()
    np.save(table, lookup.table.numpy())
    lexicon = Lexicon(*zip(*run.vocabulary, strict=True))
    files = {VOCABULARY: lexicon.dumps().encode(), EMBEDDING: table.getvalue()}
    modules = _modules(run)
    for name, inputs in _examples(model, rows=2, length=5).items():
        files[f"{name}.onnx"] = to_onnx(modules[name], lookup, inputs)
    manifest = Manifest(
        dimensions=run.recipe.model.dimensions,
        lengths=Lengths(*run.recipe.lengths),
        field_lengths=run.field_lengths,
        digests={name: digest(content) for name, content in files.items()},
        model=asdict(run.recipe.model),
    )
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in (files | {MANIFEST: manifest.dumps().encode()}).items():
        partial = folder / f"{name}.partial"  # a running daemon may have the old file mapped
        partial.write_bytes(content)
        partial.replace(folder / name)
    cosine = _worst_cosine(Bundle(folder), model, modules)
    if not cosine > _LEAST_COSINE:
        raise TrainingError(f"the bundle disagrees with torch: cosine {cosine:.5f}")
    return cosine


def read_bundle(bundle: Bundle, recipe: Recipe, folder: Path) -> Run:
    """A new run in `folder` that starts from the bundle's weights."""
    manifest, lexicon = bundle.manifest, bundle.lexicon
    config = ModelConfig(**manifest.model)
    recipe = replace(recipe, model=config, lengths=tuple(asdict(manifest.lengths).values()))
    model = Sencs(config, len(lexicon))
    scales = weights_of(bundle.read("description.onnx"))["scales"]
    for name, encoder in _encoders(model).items():
        weights = weights_of(bundle.read(f"{name}.onnx"))
        weights.pop("scales", None)
        encoder.load_state_dict(weights)
    model.embedding.data = torch.tensor(bundle.embedding) * scales[:, None]
    vocabulary = [list(entry) for entry in zip(lexicon.stems, lexicon.spellings, strict=True)]
    second = {name: weights_of(bundle.read(f"{name}.onnx")) for name in ("cross", "blend")}
    return Run(folder, recipe, model, vocabulary, manifest.field_lengths, second_stage=second)


def _encoders(model: Sencs) -> dict[str, nn.Module]:
    """Each branch is a graph of its own, so that each can run on rows of like length."""
    return {**model.code.branches, "fusion": model.code.fusion, "description": model.description}


def _modules(run: Run) -> dict[str, nn.Module]:
    """Without a trained second stage, the blend goes by vectors and words."""
    dimensions = run.recipe.model.dimensions
    second = {"cross": CrossEncoder(dimensions), "blend": Blend(dimensions)}
    for name, state in run.second_stage.items():
        second[name].load_state_dict(state)
    return _encoders(run.model) | second


def _examples(model: Sencs, rows: int, length: int) -> dict[str, dict[str, Tensor]]:
    """Inputs for each graph."""
    generator = torch.Generator().manual_seed(length)
    vocabulary, dimensions = model.embedding.shape
    distinct, candidates = length + 20, length + 1

    def integers(stop: int, *shape: int) -> Tensor:
        return torch.randint(stop, (rows, *shape), generator=generator, dtype=torch.int32)

    def floats(*shape: int) -> Tensor:
        return torch.rand(rows, *shape, generator=generator)

    def words(size: int = length) -> Tensor:
        return (1 + integers(vocabulary - 1, size)) * (torch.arange(size) <= integers(size, 1))

    return {
        **{name: {"words": words()} for name in (*BRANCHES, "description")},
        "fusion": {"vectors": floats(len(BRANCHES), dimensions)},
        "cross": {
            "query": words(),
            "rarity": floats(length),
            "words": words(distinct),
            "kinship": integers(3, distinct, length).to(torch.int8),
            "places": integers(distinct, candidates, sum(WIDTHS)),
            "counts": floats(candidates, length, 2),
        },
        "blend": {
            "query": words(),
            "traits": floats(QUERY_TRAITS),
            "signals": floats(candidates, len(SIGNALS)),
            "files": integers(3, candidates).long(),
        },
    }


@torch.no_grad()
def _worst_cosine(bundle: Bundle, model: Sencs, modules: Mapping[str, nn.Module]) -> float:
    """On other shapes than were traced, and against the embedding as it was before int8."""
    cosines = []
    for rows, length in (1, 1), (16, 23):
        for name, inputs in _examples(model, rows, length).items():
            lookup = model.lookup(torch.arange(len(model.embedding)))
            expected = call(modules[name], lookup, *inputs.values()).flatten(1)
            actual = Session(bundle, name)(**{key: x.numpy() for key, x in inputs.items()})
            cosines.append(F.cosine_similarity(expected, torch.tensor(actual).flatten(1)))
    return torch.cat(cosines).min().item()
