"""A run's folder holds one checkpoint, which has all that is needed to resume or export it."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import torch

from training.errors import TrainingError
from training.model import Sencs
from training.recipes import Recipe

FORMAT = 2
CHECKPOINT = "checkpoint.pt"
CORPUS = "corpus.npz"


@dataclass
class Run:
    folder: Path
    recipe: Recipe
    model: Sencs
    vocabulary: list[list[str]]  # stem and spelling
    field_lengths: list[float]
    corpus_digest: int = 0
    step: int = 0
    optimiser: dict[str, Any] = field(default_factory=dict)
    rivals: torch.Tensor | None = None  # see `Batches.rivals`
    second_stage: dict[str, dict[str, torch.Tensor]] = field(default_factory=dict)
    blend: dict[str, Any] | None = None  # its `BlendConfig`; format 1 has only the one

    def save(self) -> None:
        state = vars(self) | {
            "format": FORMAT,
            "recipe": asdict(self.recipe),
            "model": self.model.state_dict(),
        }
        del state["folder"]
        self.folder.mkdir(parents=True, exist_ok=True)
        partial = self.folder / f"{CHECKPOINT}.partial"
        torch.save(state, partial)
        partial.replace(self.folder / CHECKPOINT)

    @classmethod
    def load(cls, folder: Path) -> "Run":
        file = folder / CHECKPOINT
        try:
            state = torch.load(file, map_location="cpu")
        except FileNotFoundError as error:
            raise TrainingError(
                f"{folder} is not a training run: it has no {CHECKPOINT}"
            ) from error
        except (OSError, EOFError, RuntimeError, UnpicklingError) as error:
            raise TrainingError(f"{file} is damaged") from error
        if state.pop("format") > FORMAT:
            raise TrainingError(f"{file} was written by a newer sencs")
        recipe = Recipe.from_dict(state["recipe"])
        model = Sencs(recipe.model, len(state["vocabulary"]))
        model.load_state_dict(state["model"])
        return cls(folder, **state | {"recipe": recipe, "model": model})
