"""Units and descriptions to vectors."""

import threading
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import xxhash
from numpy.typing import NDArray

from sencs.arrays import Ids, Scores, Vectors, Words
from sencs.encoder.bundle import Bundle
from sencs.encoder.encoded import UNIT, VECTOR_SCALE, EncodedFile, is_exact_only
from sencs.encoder.features import Inputs, Ragged, model_inputs, shapes
from sencs.encoder.known import Keys, VectorTable, fill_known
from sencs.encoder.session import Session
from sencs.terms.lexicon import RARE
from sencs.terms.packed import Columns, Packed, PackedFile, SourceFile, pack_file

SUMMARY_WEIGHT = 0.6  # of its doc's vector, beside that of its code
_BATCH_UNITS = 2_000  # bounds the memory that a huge file takes
_BATCH_WORDS = 1_536  # more would push their embeddings out of the cache
_LENGTH_STEP = 8


class Guess(NamedTuple):
    """What the code that answers a query is expected to be like."""

    vector: Vectors
    meanings: Vectors  # [words, dimensions]: each word of the query as the code would say it
    shares: Scores  # of each word in the query's meaning
    log_chances: Scores  # for each common term, that the code uses it


class Encoder:
    def __init__(self, folder: Path | None = None) -> None:
        """Opens the bundle in `folder`, else the one that SENCS_MODEL names, else our own."""
        self.bundle = Bundle(folder)
        self.encoded = 0  # how many units have gone through the model
        self.description = Session(self.bundle, "description")
        self._branches = [Session(self.bundle, name) for name in Inputs._fields[:3]]
        self._fusion = Session(self.bundle, "fusion")
        has_guesser = "guesser.onnx" in self.bundle.manifest.digests
        self.guesser = Session(self.bundle, "guesser") if has_guesser else None
        self._counting = threading.Lock()

    def encode(
        self, files: Sequence[SourceFile], known: Sequence[VectorTable] = ()
    ) -> list[EncodedFile]:
        return self.encode_packed([pack_file(file, self.bundle.lexicon) for file in files], known)

    def encode_packed(
        self, files: Sequence[PackedFile], known: Sequence[VectorTable] = ()
    ) -> list[EncodedFile]:
        """Encodes files together, which is faster than one by one and gives the same result."""
        if not files:
            return []
        fields, lines = Ragged.of(file.fields for file in files).without_line_ends()
        sequences = Ragged.of(file.sequences for file in files)
        inputs = model_inputs(fields, sequences, self.bundle.manifest.lengths)

        table = np.zeros(len(sequences.lengths), UNIT)
        table["key"] = list(map(xxhash.xxh3_64_intdigest, np.hstack(inputs)))
        table["shape"] = shapes(sequences)
        table["lengths"] = fields.lengths.reshape(table["lengths"].shape)
        for name in Columns._fields:
            column = b"".join(getattr(file.columns, name) for file in files)
            table[name] = np.frombuffer(column, np.uint32).reshape(table[name].shape)
        exact_only = is_exact_only(table)
        table["key"][exact_only] = 0  # so that no other unit takes their empty vector
        vectors = self._reuse_or_encode(inputs, table["key"], np.flatnonzero(~exact_only), known)
        term_starts = np.append(0, table["lengths"].sum(axis=1).cumsum())

        stops = accumulate((len(file.sequences.sizes) for file in files), initial=0)
        return [
            EncodedFile(
                info=file.info,
                units=table[start:stop],
                terms=fields.terms[term_starts[start] : term_starts[stop]],
                lines=lines[term_starts[start] : term_starts[stop]],
                labels=file.labels,
                vectors=vectors[start:stop],
            )
            for file, (start, stop) in zip(files, pairwise(stops), strict=True)
        ]

    def describe(self, terms: Sequence[int]) -> Vectors:
        """The vector of a description: all zeros if the model knows none of its words."""
        words = [t for t in terms if t < RARE][: self.bundle.manifest.lengths.description]
        if not words:
            return np.zeros(self.bundle.manifest.dimensions, np.int8)
        return _quantise(self.description(words=np.array([words], np.int32))[0])

    def guess(self, terms: Sequence[int]) -> Guess | None:
        """None if the bundle has no guesser, or it knows no word of the query."""
        words = [t for t in terms if t < RARE][: self.bundle.manifest.lengths.description]
        if not (self.guesser and words):
            return None
        output = self.guesser(query=np.array([words], np.int32))[0]
        size = self.bundle.manifest.dimensions
        vector, weighted, log_chances = np.split(output, [size, size * (1 + len(words))])
        meanings = weighted.reshape(len(words), size)
        shares = np.linalg.norm(meanings, axis=1).clip(1e-9)
        return Guess(_quantise(vector), _quantise(meanings / shares[:, None]), shares, log_chances)

    def describe_each(self, texts: Sequence[str]) -> Vectors:
        """The vectors of those descriptions that have a word which the model knows."""
        terms = Ragged.of([Packed.of([self.bundle.lexicon.pack(text.encode()) for text in texts])])
        words = terms.padded(self.bundle.manifest.lengths.description)
        return _quantise(self._run(self.description, words[words[:, 0] > 0]))

    def _reuse_or_encode(
        self, inputs: Inputs, keys: Keys, wanted: Ids, known: Sequence[VectorTable]
    ) -> Vectors:
        vectors = np.zeros((len(keys), self.bundle.manifest.dimensions), np.int8)
        new = fill_known(vectors, keys, wanted, known)
        for rows in _slices(new, _BATCH_UNITS):
            vectors[rows] = self._vectors(Inputs._make(words[rows] for words in inputs))
        with self._counting:
            self.encoded += len(new)
        return vectors

    def _vectors(self, inputs: Inputs) -> Vectors:
        *code, summary = inputs
        branches = np.stack(list(map(self._run, self._branches, code)), axis=1)
        vectors = self._fusion(vectors=branches)
        documented = summary[:, 0] > 0
        vectors[documented] += SUMMARY_WEIGHT * self._run(self.description, summary[documented])
        return _quantise(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))

    def _run(self, session: Session, words: Words) -> NDArray[np.float32]:
        """Runs rows of like length together.

        A row's padding follows from its own length and it never runs alone (a single row takes
        another matrix kernel), so its vector is the same to the last bit in any company.
        """
        lengths = np.count_nonzero(words, axis=1)
        widths = np.maximum(lengths + -lengths % _LENGTH_STEP, 1)
        vectors = np.empty((len(words), self.bundle.manifest.dimensions), np.float32)
        for width in set(widths.tolist()):
            for rows in _slices(np.flatnonzero(widths == width), 1 + _BATCH_WORDS // width):
                batch = rows if len(rows) > 1 else rows.repeat(2)
                vectors[batch] = session(words=words[batch, :width])
        return vectors


def _slices(rows: NDArray[np.int64], size: int) -> Iterator[NDArray[np.int64]]:
    return (rows[start : start + size] for start in range(0, len(rows), size))


def _quantise(vectors: NDArray[np.float32]) -> Vectors:
    scaled: NDArray[np.float32] = np.rint(vectors * VECTOR_SCALE).clip(-127, 127)
    return scaled.astype(np.int8)
