"""A model bundle: a folder of ONNX graphs, their shared embedding, a vocabulary and a manifest."""

import json
import os
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import xxhash
from numpy.typing import NDArray

from sencs.encoder.features import Lengths
from sencs.errors import EngineError
from sencs.terms.lexicon import Lexicon

FORMAT = 1
SHIPPED = Path(__file__).with_name("model")
MANIFEST = "manifest.json"
VOCABULARY = "vocabulary.tsv"
EMBEDDING = "embedding.npy"


class BundleError(EngineError):
    """A bundle cannot be used; the message says why, in one line."""


@dataclass(frozen=True)
class Manifest:
    dimensions: int
    lengths: Lengths
    field_lengths: list[float]  # the average of each `Field` in the training code, for BM25F
    digests: dict[str, str]  # of every other file in the bundle
    model: dict[str, Any]  # the torch model's configuration, so that a bundle can be fine-tuned

    def dumps(self) -> str:
        return json.dumps({"format": FORMAT, **asdict(self)}, indent=2) + "\n"


def digest(content: bytes) -> str:
    return xxhash.xxh3_64_hexdigest(content)


class Bundle:
    """Reads each file on first use, and checks it against the manifest."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or Path(os.environ.get("SENCS_MODEL") or SHIPPED)
        try:
            content = (self.folder / MANIFEST).read_bytes()
            fields = json.loads(content)
            if (version := fields.pop("format")) > FORMAT:
                raise self.error(f"has format {version}, and this sencs reads {FORMAT}: upgrade it")
            self.manifest = Manifest(**fields | {"lengths": Lengths(**fields["lengths"])})
        except OSError as error:
            raise self.error(f"has no readable {MANIFEST}: {error.strerror}") from error
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise self.error(f"has a damaged {MANIFEST}: {error}") from error
        self.stamp = digest(content)

    def read(self, name: str) -> bytes:
        try:
            content = (self.folder / name).read_bytes()
        except OSError as error:
            raise self.error(f"has no readable {name}: {error.strerror}") from error
        if digest(content) != self.manifest.digests.get(name):
            raise self.error(f"has a damaged {name}")
        return content

    def error(self, problem: str) -> BundleError:
        return BundleError(f"the model bundle {self.folder} {problem}")

    @cached_property
    def vocabulary(self) -> str:
        return self.read(VOCABULARY).decode()

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon.loads(self.vocabulary)

    @cached_property
    def embedding(self) -> NDArray[np.int8]:
        """[vocabulary, dimensions], mapped so that all processes share one copy."""
        self.read(EMBEDDING)
        table: NDArray[np.int8] = np.asarray(np.load(self.folder / EMBEDDING, mmap_mode="r"))
        return table
