"""Packed terms to the arrays that the model reads. Training uses the same code."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sencs.arrays import Terms, Words, ranges, sort_terms
from sencs.terms.lexicon import LINE_END_TERM, OWNER, RARE, RESERVED
from sencs.terms.packed import Field, Packed

_SHAPE = np.full(32, 16_777_619, np.uint32).cumprod(dtype=np.uint32)  # a polynomial hash
_SHORTEST_SHAPE = 10
_REPEATS = 6  # the code's distinct words are sought among this many times as many of its first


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
    def of(cls, parts: Iterable[Packed]) -> "Ragged":
        contents, sizes = map(b"".join, zip(Packed.of([]), *parts, strict=True))
        lengths = np.frombuffer(sizes, np.uint32).astype(np.int64) // 4
        return cls(np.frombuffer(contents, np.uint32), lengths)

    @property
    def starts(self) -> NDArray[np.int64]:
        starts: NDArray[np.int64] = self.lengths.cumsum() - self.lengths
        return starts

    def field(self, field: Field, most: int = sys.maxsize) -> "Ragged":
        """Of rows that are the fields of units, one field: its first `most` terms."""
        rows = slice(field, None, len(Field))
        lengths = self.lengths[rows].clip(max=most)
        return Ragged(self.terms[ranges(self.starts[rows], lengths)], lengths)

    def only(self, kept: NDArray[np.bool_]) -> "Ragged":
        places = np.flatnonzero(kept)
        ends = places.searchsorted(self.lengths.cumsum())
        return Ragged(self.terms[places], np.diff(ends, prepend=0))

    def without_line_ends(self) -> tuple["Ragged", NDArray[np.uint16]]:
        """The other terms, and for each how many line ends come before it in its row."""
        is_word = self.terms != LINE_END_TERM
        words = self.only(is_word)
        ends_before = np.flatnonzero(is_word) - np.arange(len(words.terms))
        lines = ends_before - (self.starts - words.starts).repeat(words.lengths)
        return words, lines.clip(max=np.iinfo(np.uint16).max).astype(np.uint16)

    def distinct(self) -> "Ragged":
        """The first use of each term in each row."""
        terms, order = sort_terms(self.terms)
        rows = np.arange(len(self.lengths)).repeat(self.lengths)[order]
        first = np.ones(len(order), np.bool_)
        first[order[1:]] = (terms[1:] != terms[:-1]) | (rows[1:] != rows[:-1])
        return self.only(first)

    def padded(self, width: int, below: int = RARE) -> Words:
        """The first `width` terms of each row that are `below` a bound: by default, the known."""
        kept = self.only(self.terms < below)
        columns = np.arange(width)
        words = np.append(kept.terms, np.uint32(0)).view(np.int32)
        padded: Words = words.take(kept.starts[:, None] + columns, mode="clip")
        padded *= columns < kept.lengths[:, None]
        return padded


def model_inputs(fields: Ragged, sequences: Ragged, lengths: Lengths) -> Inputs:
    names = fields.field(Field.NAME).padded(lengths.name)
    containers = fields.field(Field.CONTAINER).padded(lengths.name)
    named = np.hstack([names, np.full((len(names), 1), OWNER, np.int32), containers])
    flush_left = np.argsort(named == 0, axis=1, kind="stable")[:, : lengths.name]
    return Inputs(
        np.take_along_axis(named, flush_left, axis=1),
        fields.field(Field.CODE, _REPEATS * lengths.tokens).distinct().padded(lengths.tokens),
        sequences.padded(lengths.graph),
        fields.field(Field.SUMMARY).padded(lengths.description),
    )


def shapes(sequences: Ragged) -> NDArray[np.uint32]:
    """Hashes the edge markers and operators that start each graph sequence."""
    marks = sequences.padded(len(_SHAPE), below=len(RESERVED))
    hashes: NDArray[np.uint32] = marks.view(np.uint32) @ _SHAPE
    return hashes * (marks[:, _SHORTEST_SHAPE - 1] > 0)
