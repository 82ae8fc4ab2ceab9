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
from sencs.encoder.format_one import SECOND_STAGE_OF_FORMAT_ONE
from sencs.errors import EngineError
from sencs.terms.lexicon import Lexicon

FORMAT = 2
SHIPPED = Path(__file__).with_name("model")
MANIFEST = "manifest.json"
VOCABULARY = "vocabulary.tsv"
EMBEDDING = "embedding.npy"
_SECOND_STAGE = ("cross.onnx", "blend.onnx", "guesser.onnx")


class BundleError(EngineError):
    """A bundle cannot be used; the message says why, in one line."""


@dataclass(frozen=True)
class Manifest:
    dimensions: int
    lengths: Lengths
    field_lengths: list[float]  # the average of each `Field` in the training code, for BM25F
    digests: dict[str, str]  # of every other file in the bundle
    model: dict[str, Any]  # the torch model's configuration, so that a bundle can be fine-tuned
    # What the second stage was trained with.
    signals: list[str]  # the names of the blend's inputs, in order
    query_traits: list[str]
    field_widths: list[int]  # how many terms of each `Field` the cross-encoder reads
    weak_below: float  # an answer whose best score is lower is weak

    def dumps(self) -> str:
        return json.dumps({"format": FORMAT, **asdict(self)}, indent=2) + "\n"


def digest(content: bytes) -> str:
    return xxhash.xxh3_64_hexdigest(content)


class Bundle:
    """Reads each file on first use, and checks it against the manifest."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or Path(os.environ.get("SENCS_MODEL") or SHIPPED)
        self.device_note: str | None = None  # why its graphs do not run on the GPU
        content = self._read_file(MANIFEST)
        try:
            fields = json.loads(content)
            if (version := fields.pop("format")) > FORMAT:
                raise self.error(f"has format {version}, and this sencs reads {FORMAT}: upgrade it")
            if version == 1:
                fields |= SECOND_STAGE_OF_FORMAT_ONE
            self.manifest = Manifest(**fields | {"lengths": Lengths(**fields["lengths"])})
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise self.error(f"has a damaged {MANIFEST}: {error}") from error

    @cached_property
    def stamp(self) -> str:
        """Bundles of one stamp give the same index. The second stage has no part in it."""
        manifest = self.manifest
        files = {name: it for name, it in manifest.digests.items() if name not in _SECOND_STAGE}
        return digest(repr((files, manifest.lengths, manifest.field_lengths)).encode())

    def read(self, name: str) -> bytes:
        content = self._read_file(name)
        if digest(content) != self.manifest.digests.get(name):
            raise self.error(f"has a damaged {name}")
        return content

    def checked(self, name: str) -> Path:
        self.read(name)
        return self.folder / name

    def error(self, problem: str) -> BundleError:
        return BundleError(f"the model bundle {self.folder} {problem}")

    def _read_file(self, name: str) -> bytes:
        try:
            content = (self.folder / name).read_bytes()
        except OSError as error:
            raise self.error(f"has no readable {name}: {error.strerror}") from error
        # git may have checked a text file out with Windows' line ends.
        return content.replace(b"\r\n", b"\n") if name.endswith((".json", ".tsv")) else content

    @cached_property
    def vocabulary(self) -> str:
        return self.read(VOCABULARY).decode()

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon.loads(self.vocabulary)

    @cached_property
    def embedding(self) -> NDArray[np.int8]:
        """[vocabulary, dimensions], mapped so that all processes share one copy."""
        table: NDArray[np.int8] = np.asarray(np.load(self.checked(EMBEDDING), mmap_mode="r"))
        return table
