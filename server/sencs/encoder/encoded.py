"""A file as the index keeps it: a few flat arrays, cheap to store and concatenate."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sencs.arrays import Mask, Terms, Vectors
from sencs.terms.packed import EXACT_ONLY, Field, FileInfo

VECTOR_SCALE = 256  # a unit-length vector is stored as int8 at this scale

UNIT = np.dtype(
    [
        ("key", np.uint64),  # hash of what the model reads: equal keys, equal vectors
        ("shape", np.uint32),  # hash of its graph without the words, or 0 if that is trivial
        ("lengths", np.int32, len(Field)),  # of each field, in terms
        # The rest are the `Columns` that a worker sends.
        ("name", np.uint32),
        ("kind", np.uint32),
        ("role", np.uint32),
        ("part", np.uint32),
        ("range", np.int32, 4),
        ("selection", np.int32, 4),
        ("label_size", np.int32),
    ]
)


class EncodedFile(NamedTuple):
    info: FileInfo
    units: NDArray[np.void]  # of dtype UNIT
    terms: Terms  # unit after unit, field after field, in the order of the text
    lines: NDArray[np.uint16]  # for each term of code, its line from the first of its unit
    labels: bytes  # unit after unit
    vectors: Vectors


def is_exact_only(units: NDArray[np.void]) -> Mask:
    exact_only: Mask = units["role"] & int(EXACT_ONLY) > 0
    return exact_only
