"""A prepared corpus: only arrays, so that training needs no parser and no network."""

import zlib
from dataclasses import dataclass, fields
from enum import IntEnum
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from training.errors import TrainingError

Rows = NDArray[np.int64]
Words = NDArray[np.uint16]  # [rows, length], padded with zeros on the right


class Origin(IntEnum):
    DOC = 0  # the query is the unit's doc summary
    NAME = 1  # the query is the unit's name, which the unit has lost
    WRITTEN = 2  # a model wrote the query
    GIVEN = 3  # from a file of pairs
    LOCATED = 4  # a model's question about an application
    CHANGE = 5  # the subject of a commit that wrote the unit
    GUESSED = 6  # the unit is only the words that a model expects in the answer
    BYSTANDER = 7  # no query: the unit is there as a wrong answer


# The query of any other pair is in someone's own words.
FROM_CODE = Origin.DOC, Origin.NAME, Origin.GIVEN


@dataclass(frozen=True)
class Corpus:
    """Pairs, in order of package, file and place, and the word lists that augment them."""

    query: Words
    detail: Words
    name: Words
    tokens: Words
    graph: Words
    source: Words  # as `graph`, in source order; only prepared for the ablation that reads it
    summary: Words  # the unit's doc, if the query is something else
    origin: NDArray[np.uint8]
    package: NDArray[np.int32]
    language: NDArray[np.str_]
    held_out: NDArray[np.bool_]
    opposite: Rows  # the pair whose name differs only by an opposite word, or -1
    phrases: Words  # what the thesaurus explains, sorted
    alternatives: Words  # what it offers for each
    vocabulary: NDArray[np.str_]  # [terms, 2]: stem and spelling
    field_lengths: NDArray[np.float64]

    def __len__(self) -> int:
        return len(self.query)

    def digest(self) -> int:
        return zlib.crc32(self.tokens.tobytes(), zlib.crc32(self.query.tobytes()))

    def save(self, file: Path) -> None:
        partial = file.with_suffix(".partial.npz")
        np.savez(partial, **{field.name: getattr(self, field.name) for field in fields(self)})
        partial.replace(file)

    @classmethod
    def load(cls, file: Path) -> "Corpus":
        try:
            with np.load(file) as arrays:
                return cls(**arrays)
        except (ValueError, TypeError, EOFError, BadZipFile) as error:
            raise TrainingError(f"{file} is not a prepared corpus") from error
