"""A file as the index keeps it: a few flat arrays, cheap to store and concatenate."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sencs.encoder.features import Terms
from sencs.terms.packed import Field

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
