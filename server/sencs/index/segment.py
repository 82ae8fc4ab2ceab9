"""An immutable, searchable set of files. Its arrays may be mapped from disk."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sencs.encoder.bundle import Manifest
from sencs.encoder.encoded import UNIT, EncodedFile, Vectors
from sencs.encoder.features import Terms
from sencs.index.postings import Postings, invert
from sencs.terms.packed import Label

_SPELLING = "S24"


class File(NamedTuple):
    path: str
    language: str
    ascii: bool
    generated: bool
    spellings: str


@dataclass(frozen=True, eq=False)
class Segment:
    files: Sequence[File]
    unit_starts: NDArray[np.int64]  # [files + 1]
    units: NDArray[np.void]
    names: NDArray[np.uint32]  # `units["name"]`, contiguous for scanning
    term_starts: NDArray[np.int64]  # [units + 1]
    terms: Terms
    label_starts: NDArray[np.int64]  # [units + 1]
    labels: NDArray[np.uint8]
    spellings: NDArray[np.bytes_]  # sorted
    vectors: Vectors
    postings: Postings

    @classmethod
    def build(cls, files: Sequence[EncodedFile], manifest: Manifest) -> "Segment":
        units = np.frombuffer(b"".join(file.units.tobytes() for file in files), UNIT)
        terms = np.concatenate([np.empty(0, np.uint32), *(file.terms for file in files)])
        no_vectors = np.empty((0, manifest.dimensions), np.int8)
        spellings = set(" ".join(file.spellings for file in files).encode().split())
        return cls(
            files=[File(f.path, f.language, f.ascii, f.generated, f.spellings) for f in files],
            unit_starts=_starts([len(file.units) for file in files]),
            units=units,
            names=units["name"].copy(),
            term_starts=_starts(units["lengths"].sum(axis=1)),
            terms=terms,
            label_starts=_starts(units["label"]),
            labels=np.frombuffer(b"".join(file.labels for file in files), np.uint8),
            spellings=np.array(sorted(spellings), _SPELLING),
            vectors=np.concatenate([no_vectors, *(file.vectors for file in files)]),
            postings=invert(terms, units["lengths"], manifest.field_lengths),
        )

    def __len__(self) -> int:
        return len(self.units)

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Each file's place in `files`, by its path."""
        return {file.path: number for number, file in enumerate(self.files)}

    def extract(self, number: int) -> EncodedFile:
        """A file as it was given to `build`."""
        start, stop = self.unit_starts[number : number + 2]
        return EncodedFile(
            **self.files[number]._asdict(),
            units=self.units[start:stop],
            terms=self.terms[self.term_starts[start] : self.term_starts[stop]],
            labels=self.labels[self.label_starts[start] : self.label_starts[stop]].tobytes(),
            vectors=self.vectors[start:stop],
        )

    def per_unit(self, per_file: NDArray[np.bool_]) -> NDArray[np.bool_]:
        return np.repeat(per_file, np.diff(self.unit_starts))

    def file_numbers(self, units: NDArray[np.int64]) -> NDArray[np.int64]:
        return self.unit_starts.searchsorted(units, side="right") - 1

    def label(self, unit: int) -> Label:
        start, stop = self.label_starts[unit : unit + 2]
        return Label.loads(self.labels[start:stop].tobytes())

    def runs(self, terms: Terms) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Where each term's postings start and stop; the two are equal for an absent term."""
        keys, starts = self.postings.keys, self.postings.starts
        return starts[keys.searchsorted(terms)], starts[keys.searchsorted(terms, side="right")]

    def completions(self, prefix: str) -> list[str]:
        bounds = np.array([prefix.encode(), prefix.encode() + b"\xff"], _SPELLING)
        start, stop = self.spellings.searchsorted(bounds)
        return [word.decode(errors="ignore") for word in self.spellings[start:stop].tolist()]


def _starts(sizes: Sequence[int] | NDArray[Any]) -> NDArray[np.int64]:
    return np.append(0, np.cumsum(sizes, dtype=np.int64))
