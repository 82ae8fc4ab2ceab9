"""An immutable, searchable set of files. Its arrays may be mapped from disk."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sencs.arrays import Ids, Mask, Terms, Vectors
from sencs.encoder.bundle import Manifest
from sencs.encoder.encoded import UNIT, EncodedFile, is_exact_only
from sencs.encoder.known import VectorTable
from sencs.index.postings import Postings, invert
from sencs.terms.packed import FileInfo, Label

_SPELLING = "S24"


@dataclass(frozen=True, eq=False)
class Segment:
    """It may hold old versions of files: a mask says which of them are live."""

    files: Sequence[FileInfo]
    unit_starts: Ids  # [files + 1]
    units: NDArray[np.void]
    names: NDArray[np.uint32]  # `units["name"]`, contiguous for scanning
    term_starts: Ids  # [units + 1]
    terms: Terms
    lines: NDArray[np.uint16]  # for each term
    label_starts: Ids  # [units + 1]
    labels: NDArray[np.uint8]
    spellings: NDArray[np.bytes_]  # sorted
    spelling_files: NDArray[np.int32]  # the file that each comes from
    exact_only: Mask  # for each unit
    vectors: Vectors
    postings: Postings  # of the ordinary units
    exact_postings: Postings  # of the others, which thus neither crowd a list nor skew IDF
    is_large: bool = False  # it came of a merge, and is worth saving
    name: str = ""  # of its file, if it has been saved

    @classmethod
    def build(cls, files: Sequence[EncodedFile], manifest: Manifest) -> "Segment":
        units = np.frombuffer(b"".join(file.units.tobytes() for file in files), UNIT)
        terms = np.concatenate([np.empty(0, np.uint32), *(file.terms for file in files)])
        no_vectors = np.empty((0, manifest.dimensions), np.int8)
        exact_only = is_exact_only(units)
        spelled = [file.info.spellings.encode().split() for file in files]
        spellings = np.array([word for words in spelled for word in words], _SPELLING)
        spelling_files = np.arange(len(files), dtype=np.int32).repeat(list(map(len, spelled)))
        alphabetical = spellings.argsort()
        return cls(
            files=[file.info for file in files],
            unit_starts=_starts([len(file.units) for file in files]),
            units=units,
            names=units["name"].copy(),
            term_starts=_starts(units["lengths"].sum(axis=1)),
            terms=terms,
            lines=np.concatenate([np.empty(0, np.uint16), *(file.lines for file in files)]),
            label_starts=_starts(units["label_size"]),
            labels=np.frombuffer(b"".join(file.labels for file in files), np.uint8),
            spellings=spellings[alphabetical],
            spelling_files=spelling_files[alphabetical],
            exact_only=exact_only,
            vectors=np.concatenate([no_vectors, *(file.vectors for file in files)]),
            postings=invert(terms, units["lengths"], manifest.field_lengths, ~exact_only),
            exact_postings=invert(terms, units["lengths"], manifest.field_lengths, exact_only),
        )

    def __len__(self) -> int:
        return len(self.units)

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Each file's place in `files`, by its path."""
        return {file.path: number for number, file in enumerate(self.files)}

    @cached_property
    def vector_table(self) -> VectorTable:
        return VectorTable(self.units["key"], self.vectors)

    def find(self, path: str, digest: str) -> int | None:
        """A file's place in `files`, if it is there in this version."""
        number = self.numbers.get(path)
        return number if number is not None and self.files[number].digest == digest else None

    def extract(self, number: int) -> EncodedFile:
        """A file as it was given to `build`."""
        start, stop = self.unit_starts[number : number + 2]
        return EncodedFile(
            info=self.files[number],
            units=self.units[start:stop],
            terms=self.terms[self.term_starts[start] : self.term_starts[stop]],
            lines=self.lines[self.term_starts[start] : self.term_starts[stop]],
            labels=self.labels[self.label_starts[start] : self.label_starts[stop]].tobytes(),
            vectors=self.vectors[start:stop],
        )

    def per_unit(self, per_file: Mask) -> Mask:
        return np.repeat(per_file, np.diff(self.unit_starts))

    def file_numbers(self, units: Ids) -> Ids:
        return self.unit_starts.searchsorted(units, side="right") - 1

    def label(self, unit: int) -> Label:
        start, stop = self.label_starts[unit : unit + 2]
        return Label.loads(self.labels[start:stop].tobytes())

    def completions(self, prefix: str, live: Mask | None) -> list[str]:
        """The spellings that start with `prefix`, of the files that have `live` units."""
        bounds = np.array([prefix.encode(), prefix.encode() + b"\xff"], _SPELLING)
        found = slice(*self.spellings.searchsorted(bounds))
        words = self.spellings[found]
        if live is not None:
            words = words[live[self.unit_starts[self.spelling_files[found]]]]
        return [word.decode(errors="ignore") for word in set(words.tolist())]


_NOT_ARRAYS = ("files", "postings", "exact_postings", "is_large", "name")
ARRAYS = [field.name for field in fields(Segment) if field.name not in _NOT_ARRAYS]


def _starts(sizes: Sequence[int] | NDArray[Any]) -> Ids:
    return np.append(0, np.cumsum(sizes, dtype=np.int64))
