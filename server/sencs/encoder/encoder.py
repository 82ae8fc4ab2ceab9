"""Units and descriptions to vectors."""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from pathlib import Path

import numpy as np
import xxhash
from numpy.typing import NDArray

from sencs.encoder.bundle import Bundle
from sencs.encoder.encoded import (
    KINDS,
    UNIT,
    VECTOR_SCALE,
    EncodedFile,
    Label,
    SourceFile,
    Vectors,
    name_hash,
)
from sencs.encoder.features import Inputs, Ragged, Words, model_inputs, shapes, unit_fields
from sencs.encoder.lexicon import RARE
from sencs.encoder.session import Session
from sencs.encoder.words import split

Known = Callable[[list[int]], Mapping[int, Vectors]]
"""Given keys, returns the vectors that it has already."""

SUMMARY_WEIGHT = 0.6  # of its doc's vector, beside that of its code
_BATCH = 32  # keeps the gathered embeddings within a core's cache
_LENGTH_STEP = 16


class Encoder:
    def __init__(self, folder: Path | None = None) -> None:
        """Opens the bundle in `folder`, else the one that SENCS_MODEL names, else our own."""
        self.bundle = Bundle(folder)
        self.stamp = self.bundle.stamp
        self.encoded = 0  # how many units have gone through the model
        self.code = Session(self.bundle, "code")
        self.description = Session(self.bundle, "description")

    def encode(self, files: Sequence[SourceFile], known: Known | None = None) -> list[EncodedFile]:
        """Encodes files together, which is faster than one by one and gives the same result."""
        lexicon = self.bundle.lexicon
        units = [unit for file in files for unit in file.units]
        fields = [row for f in files for row in unit_fields(lexicon, f.path, f.language, f.units)]
        sequences = [lexicon.pack_sequence(unit.sequence) for unit in units]
        inputs = model_inputs(fields, sequences, self.bundle.manifest.lengths)
        keys = [xxhash.xxh3_64_intdigest(row) for row in np.hstack(inputs).view(np.uint8)]
        vectors = self._reuse_or_encode(inputs, keys, known(keys) if known else {})

        labels = [Label(u.name, u.container or "", u.signature, u.summary).dumps() for u in units]
        terms, lengths = Ragged.of(list(chain.from_iterable(fields)))
        table = np.zeros(len(units), UNIT)
        table["key"] = keys
        table["name"] = [name_hash(unit.name) for unit in units]
        table["shape"] = shapes(sequences)
        table["kind"] = [KINDS.index(unit.kind) for unit in units]
        spans = np.fromiter(chain.from_iterable(u.range + u.selection for u in units), np.int32)
        table["range"], table["selection"] = np.hsplit(spans.reshape(-1, 8), 2)
        table["lengths"] = lengths.reshape(table["lengths"].shape)
        table["label"] = list(map(len, labels))
        offsets = np.append(0, table["lengths"].sum(1).cumsum())

        encoded, start = [], 0
        for file in files:
            stop = start + len(file.units)
            words = set(split(" ".join(unit.name for unit in file.units)))
            encoded.append(
                EncodedFile(
                    path=file.path,
                    language=file.language,
                    ascii=file.ascii,
                    generated=file.generated,
                    units=table[start:stop],
                    terms=terms[offsets[start] : offsets[stop]],
                    labels=b"".join(labels[start:stop]),
                    spellings=" ".join(sorted(w for w in words if lexicon.term(w) >= RARE)),
                    vectors=vectors[start:stop],
                )
            )
            start = stop
        return encoded

    def describe(self, terms: Sequence[int]) -> Vectors:
        """The vector of a description: all zeros if the model knows none of its words."""
        words = [t for t in terms if t < RARE][: self.bundle.manifest.lengths.description]
        if not words:
            return np.zeros(self.bundle.manifest.dimensions, np.int8)
        return _quantise(self.description(words=np.array([words], np.int32))[0])

    def _reuse_or_encode(
        self, inputs: Inputs, keys: list[int], known: Mapping[int, Vectors]
    ) -> Vectors:
        vectors = np.empty((len(keys), self.bundle.manifest.dimensions), np.int8)
        new = []
        for row, key in enumerate(keys):
            if key in known:
                vectors[row] = known[key]
            else:
                new.append(row)
        if new:
            name, tokens, graph, summary = (words[new] for words in inputs)
            code = self._run(self.code, name=name, tokens=tokens, graph=graph)
            documented = summary[:, 0] > 0
            code[documented] += SUMMARY_WEIGHT * self._run(
                self.description, words=summary[documented]
            )
            vectors[new] = _quantise(code / np.linalg.norm(code, axis=1, keepdims=True))
            self.encoded += len(new)
        return vectors

    def _run(self, session: Session, **inputs: Words) -> NDArray[np.float32]:
        """Runs rows of like length together.

        A row's padding follows from its own length and it never runs alone (a single row takes
        another matrix kernel), so its vector is the same to the last bit in any company.
        """
        lengths = np.stack([np.count_nonzero(words, axis=1) for words in inputs.values()], axis=1)
        steps = -(-lengths // _LENGTH_STEP)
        sizes = np.ravel_multi_index(steps.T, steps.max(axis=0, initial=0) + 1)
        vectors = np.empty((len(lengths), self.bundle.manifest.dimensions), np.float32)
        for size in np.unique(sizes):
            alike = np.flatnonzero(sizes == size)
            widths = np.maximum(steps[alike[0]] * _LENGTH_STEP, 1)
            for rows in np.array_split(alike, -(-len(alike) // _BATCH)):
                batch = np.resize(rows, max(len(rows), 2))
                cut = zip(inputs.items(), widths, strict=True)
                feed = {name: words[batch, :width] for (name, words), width in cut}
                vectors[batch] = session(**feed)
        return vectors


def _quantise(vectors: NDArray[np.float32]) -> Vectors:
    scaled: NDArray[np.float32] = np.rint(vectors * VECTOR_SCALE).clip(-127, 127)
    return scaled.astype(np.int8)
