"""A file as the index keeps it: a few flat arrays, cheap to pickle, store and concatenate."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import xxhash
from numpy.typing import NDArray

from sencs.analysis.unit import Unit
from sencs.encoder.features import Field, Terms
from sencs.encoder.words import name_key

KINDS = ("function", "method", "class", "module")
VECTOR_SCALE = 256  # a unit-length vector is stored as int8 at this scale
Vectors = NDArray[np.int8]

UNIT = np.dtype(
    [
        ("key", np.uint64),  # hash of what the model reads: equal keys, equal vectors
        ("name", np.uint32),  # `name_hash` of its name
        ("shape", np.uint32),  # hash of its graph without the words, or 0 if that is trivial
        ("kind", np.uint32),  # place in KINDS
        ("range", np.int32, 4),
        ("selection", np.int32, 4),
        ("lengths", np.int32, len(Field)),  # of each field, in terms
        ("label", np.int32),  # size of its label, in bytes
    ]
)


class SourceFile(NamedTuple):
    path: str  # from the root, with forward slashes
    language: str
    units: list[Unit]
    ascii: bool = True
    generated: bool = False


@dataclass(frozen=True)
class EncodedFile:
    path: str
    language: str
    ascii: bool
    generated: bool
    units: NDArray[np.void]  # of dtype UNIT
    terms: Terms  # unit after unit, field after field, in the order of the text
    labels: bytes  # unit after unit
    spellings: str  # the words of its names that the vocabulary lacks, spaced
    vectors: Vectors


class Label(NamedTuple):
    """What a result shows of a unit."""

    name: str
    container: str
    signature: str
    summary: str

    def dumps(self) -> bytes:
        return b"\xff".join([text.encode(errors="replace") for text in self])  # never in UTF-8

    @classmethod
    def loads(cls, content: bytes) -> "Label":
        return cls(*map(bytes.decode, content.split(b"\xff")))


def name_hash(name: str) -> int:
    return xxhash.xxh32_intdigest(name_key(name).encode())
