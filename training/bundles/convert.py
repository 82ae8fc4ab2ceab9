"""A training run to a model bundle, and a bundle back to a run that can be tuned further."""

import io
from collections.abc import Mapping
from dataclasses import asdict, fields, replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from sencs.encoder.bundle import EMBEDDING, MANIFEST, VOCABULARY, Bundle, Manifest, digest
from sencs.encoder.features import Lengths
from sencs.encoder.format_one import SECOND_STAGE_OF_FORMAT_ONE
from sencs.encoder.session import Session
from sencs.search.retrieve import WIDTHS
from sencs.terms.lexicon import Lexicon
from training.blend import UNTRAINED, Blend, BlendConfig
from training.bundles.graphs import call, to_onnx, weights_of
from training.cross_encoder import CrossEncoder
from training.errors import TrainingError
from training.guesser import Guesser
from training.model import BRANCHES, Int8Lookup, ModelConfig, Sencs
from training.recipes import Recipe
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
    blend = _blend_config(run)
    examples = _examples(model, blend, rows=2, length=5)
    for name, module in modules.items():
        files[f"{name}.onnx"] = to_onnx(module, lookup, examples[name])
    manifest = Manifest(
        dimensions=run.recipe.model.dimensions,
        lengths=Lengths(*run.recipe.lengths),
        field_lengths=run.field_lengths,
        digests={name: digest(content) for name, content in files.items()},
        model=asdict(run.recipe.model),
        signals=list(blend.signals),
        query_traits=list(blend.query_traits),
        field_widths=list(WIDTHS),
        weak_below=blend.weak_below,
    )
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in (files | {MANIFEST: manifest.dumps().encode()}).items():
        partial = folder / f"{name}.partial"  # a running daemon may have the old file mapped
        partial.write_bytes(content)
        partial.replace(folder / name)
    cosine = _worst_cosine(Bundle(folder), model, modules, blend)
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
        encoder.load_state_dict(_own_weights(bundle, name))
    model.embedding.data = torch.tensor(bundle.embedding) * scales[:, None]
    vocabulary = [list(entry) for entry in zip(lexicon.stems, lexicon.spellings, strict=True)]
    run = Run(folder, recipe, model, vocabulary, manifest.field_lengths)
    for name in "guesser", "cross":
        if f"{name}.onnx" in manifest.digests:
            run.second_stage[name] = _own_weights(bundle, name)
    if tuple(manifest.signals) != UNTRAINED.signals:
        run.second_stage["blend"] = _own_weights(bundle, "blend")
        run.blend = {field.name: getattr(manifest, field.name) for field in fields(BlendConfig)}
    return run


def _own_weights(bundle: Bundle, graph: str) -> dict[str, Tensor]:
    weights = weights_of(bundle.read(f"{graph}.onnx"))
    weights.pop("scales", None)  # they are the embedding's
    return weights


def _encoders(model: Sencs) -> dict[str, nn.Module]:
    """Each branch is a graph of its own, so that each can run on rows of like length."""
    return {**model.code.branches, "fusion": model.code.fusion, "description": model.description}


def _blend_config(run: Run) -> BlendConfig:
    if "blend" not in run.second_stage:
        return UNTRAINED
    stored = run.blend or SECOND_STAGE_OF_FORMAT_ONE
    return BlendConfig(
        tuple(stored["signals"]), tuple(stored["query_traits"]), stored["weak_below"]
    )


def _modules(run: Run) -> dict[str, nn.Module]:
    """What was not trained is left out. With no second stage, vectors and words decide."""
    dimensions = run.recipe.model.dimensions
    second: dict[str, nn.Module] = {"blend": Blend(dimensions, _blend_config(run))}
    if "cross" in run.second_stage:
        second["cross"] = CrossEncoder(dimensions)
    if "guesser" in run.second_stage:
        second["guesser"] = Guesser(dimensions, len(run.vocabulary))
    for name, state in run.second_stage.items():
        # A blend of format 1 has no preferences, and a new one's are 0.
        second[name].load_state_dict(state, strict=name != "blend")
    return _encoders(run.model) | {name: module.eval() for name, module in second.items()}


def _examples(
    model: Sencs, blend: BlendConfig, rows: int, length: int
) -> dict[str, dict[str, Tensor]]:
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
        "guesser": {"query": words()},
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
            "traits": floats(len(blend.query_traits)),
            "signals": floats(candidates, len(blend.signals)),
            "files": integers(3, candidates).long(),
            "definitions": torch.arange(candidates).expand(rows, -1),
        },
    }


@torch.no_grad()
def _worst_cosine(
    bundle: Bundle, model: Sencs, modules: Mapping[str, nn.Module], blend: BlendConfig
) -> float:
    """On other shapes than were traced, and against the embedding as it was before int8."""
    cosines = []
    for rows, length in (1, 1), (16, 23):
        for name in modules:
            inputs = _examples(model, blend, rows, length)[name]
            lookup = model.lookup(torch.arange(len(model.embedding)))
            expected = call(modules[name], lookup, *inputs.values()).flatten(1)
            actual = Session(bundle, name)(**{key: x.numpy() for key, x in inputs.items()})
            cosines.append(F.cosine_similarity(expected, torch.tensor(actual).flatten(1)))
    return torch.cat(cosines).min().item()
