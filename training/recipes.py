"""What to train, and for how long."""

from dataclasses import dataclass, field, replace
from typing import Any

from training.model import BRANCHES, ModelConfig


@dataclass(frozen=True)
class Recipe:
    model: ModelConfig = field(default_factory=ModelConfig)
    vocabulary: int = 36_000
    lengths: tuple[int, int, int, int] = (10, 80, 40, 30)  # name, tokens, graph, description
    source_order: bool = False  # read statements as written, not as the graph orders them
    teacher: str | None = "ibm-granite/granite-embedding-english-r2"
    seed: int = 0

    word_epochs: float = 1.5  # of the weighted sums alone, which are cheap
    epochs: float = 1.0  # of the whole model
    guesser_epochs: float = 2.0
    batch: int = 1024
    learning_rate: float = 3e-3
    word_learning_rate: float = 4e-3
    damping: float = 1e-5  # Adam's epsilon for words, or one use would undo a rare word's start
    margin: float | None = None  # a hinge against one wrong description, in place of InfoNCE
    temperature: float = 0.07

    run: int = 16  # neighbours in a file go into a batch together
    rivals: float = 0.3  # the share of a batch that is there as another pair's hard negative
    written: float = 0.04  # the share with a model-written query about a library
    located: float = 0.12  # the share with a question about an application, or a commit's subject
    guessed: float = 0.08  # the share whose code is only guessed words
    detail: float = 0.15  # how often the rest of a doc is the query
    oblique: float = 0.4  # how often a query loses the words of the name
    paraphrase: float = 0.1  # how often any other word is swapped for a plain one
    framed: float = 0.15  # how often a query is put as a question, or names its language
    nameless: float = 0.1  # how often the code loses its name
    thesaurus: float = 0.2  # weight of the loss that draws a word to its alternatives
    distilled: int = 0  # how many queries a teacher embeds, for the student to imitate
    distiller: str = "ibm-granite/granite-embedding-small-english-r2"  # quick enough for that

    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> "Recipe":
        return replace(cls(**fields), model=ModelConfig(**fields["model"]))


DEFAULT = Recipe()

PAPER = Recipe(
    model=ModelConfig(dimensions=512, width=512, heads=8, dropout=0.25, weighs_words=False),
    vocabulary=10_000,
    lengths=(6, 50, 80, 30),
    teacher=None,
    word_epochs=0,
    epochs=5,
    guesser_epochs=0,
    batch=64,
    learning_rate=2.08e-4,
    word_learning_rate=2.08e-4,
    damping=1e-8,
    margin=0.3986,
    run=1,
    rivals=0,
    written=0,
    located=0,
    guessed=0,
    detail=0,
    oblique=0,
    paraphrase=0,
    framed=0,
    nameless=0,
    thesaurus=0,
)

TUNING = Recipe(
    teacher=None,
    word_epochs=0,
    epochs=5,
    batch=128,
    learning_rate=2e-4,
    word_learning_rate=5e-4,
    oblique=0.2,
    thesaurus=0,
)

RECIPES = {"default": DEFAULT, "paper": PAPER}
ABLATIONS = ("no-stage-one", "no-stage-two", *(f"no-{name}" for name in BRANCHES), "source-order")


def narrowed(recipe: Recipe, width: int) -> Recipe:
    model = replace(recipe.model, dimensions=width, width=min(width, recipe.model.width))
    return replace(recipe, model=model)


def ablated(recipe: Recipe, ablation: str) -> Recipe:
    model = replace(
        recipe.model,
        stage_one=ablation != "no-stage-one",
        stage_two=ablation != "no-stage-two",
        branches=tuple(name for name in BRANCHES if ablation != f"no-{name}"),
    )
    return replace(recipe, model=model, source_order=ablation == "source-order", guesser_epochs=0)
