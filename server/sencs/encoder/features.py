"""Units to the arrays of terms that the model and the index read. Training uses the same code."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sencs.analysis.unit import Unit
from sencs.encoder.lexicon import OWNER, RARE, RESERVED, Lexicon

Terms = NDArray[np.uint32]
Words = NDArray[np.int32]  # [rows, length] of known terms, padded with zeros on the right

_SHAPE = np.full(32, 16_777_619, np.uint32).cumprod(dtype=np.uint32)  # a polynomial hash
_SHORTEST_SHAPE = 10


class Field(IntEnum):
    NAME = 0
    CONTAINER = 1
    FILE = 2
    FOLDER = 3  # innermost first, and then the language, which queries often name
    SUMMARY = 4
    DOC = 5
    CODE = 6


@dataclass(frozen=True)
class Lengths:
    """How many words of each input the model reads."""

    name: int = 10
    tokens: int = 80
    graph: int = 80
    description: int = 30


class Inputs(NamedTuple):
    name: Words
    tokens: Words
    graph: Words
    description: Words


class Ragged(NamedTuple):
    """Rows of terms of any length, end to end."""

    terms: Terms
    lengths: NDArray[np.int64]

    @classmethod
    def of(cls, packed: Sequence[bytes]) -> "Ragged":
        sizes = np.fromiter(map(len, packed), np.int64, len(packed))
        return cls(np.frombuffer(b"".join(packed), np.uint32), sizes // 4)

    def padded(self, width: int, *, distinct: bool = False) -> Words:
        """The first `width` known terms of each row, or with `distinct` their first uses."""
        rows = np.repeat(np.arange(len(self.lengths)), self.lengths)
        kept = np.flatnonzero(self.terms < RARE)
        if distinct:
            _, firsts = np.unique(rows[kept] << 32 | self.terms[kept], return_index=True)
            kept = kept[np.sort(firsts)]
        rows = rows[kept]
        counts = np.bincount(rows, minlength=len(self.lengths))
        columns = np.arange(len(kept)) - (np.cumsum(counts) - counts)[rows]
        fits = columns < width
        words = np.zeros((len(self.lengths), width), np.int32)
        words[rows[fits], columns[fits]] = self.terms[kept[fits]]
        return words


def unit_fields(
    lexicon: Lexicon, path: str, language: str, units: Sequence[Unit]
) -> list[list[bytes]]:
    """The packed terms of each unit of a file, in the order of `Field`."""
    pack = lexicon.pack
    *folders, name = _utf8(path).split(b"/")
    place = (
        pack(name.rpartition(b".")[0] or name),
        pack(b" ".join([*folders[::-1], language.encode()])),
    )
    return [
        [
            pack(_utf8(unit.name)),
            pack(_utf8(unit.container or "")),
            *place,
            pack(_utf8(unit.summary)),
            pack(unit.doc),
            pack(unit.code),
        ]
        for unit in units
    ]


def model_inputs(
    fields: Sequence[Sequence[bytes]], sequences: Sequence[bytes], lengths: Lengths
) -> Inputs:
    """Takes each unit's packed fields and packed graph sequence."""
    owner = np.uint32(OWNER).tobytes()
    names = [f[Field.NAME] + owner + f[Field.CONTAINER] for f in fields]
    code = [f[Field.CODE][: 4 * 6 * lengths.tokens] for f in fields]  # words repeat, but not more
    return Inputs(
        Ragged.of(names).padded(lengths.name),
        Ragged.of(code).padded(lengths.tokens, distinct=True),
        Ragged.of(sequences).padded(lengths.graph),
        Ragged.of([f[Field.SUMMARY] for f in fields]).padded(lengths.description),
    )


def shapes(sequences: Sequence[bytes]) -> NDArray[np.uint32]:
    """Hashes the edge markers and operators that start each packed graph sequence."""
    terms, lengths = Ragged.of(sequences)
    marks = Ragged(np.where(terms < len(RESERVED), terms, RARE), lengths).padded(len(_SHAPE))
    hashes: NDArray[np.uint32] = marks.astype(np.uint32) @ _SHAPE
    return hashes * (marks[:, _SHORTEST_SHAPE - 1] > 0)


def _utf8(text: str) -> bytes:
    return text.encode(errors="replace")
