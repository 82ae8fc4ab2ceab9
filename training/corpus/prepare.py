"""Pairs to a corpus of arrays, through the same features that the server uses."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sencs.encoder.features import Lengths, Ragged, model_inputs
from sencs.terms.lexicon import Lexicon
from sencs.terms.packed import Field, Packed, SourceFile, pack_file
from training.corpus.arrays import FROM_CODE, Corpus, Origin, Rows, Words
from training.corpus.pairs import Pair
from training.corpus.written import opposites, thesaurus
from training.errors import TrainingError

_PHRASE_LENGTH, _ALTERNATIVE_LENGTH = 3, 6


def is_held_out(group: str) -> bool:
    """One group in ten, the same on every run."""
    return zlib.crc32(group.encode()) % 10 == 0


def prepare(
    groups: Iterable[tuple[Sequence[Pair], bool]],
    lexicon: Lexicon,
    lengths: Lengths,
    *,
    source_order: bool = False,
) -> Corpus:
    """Takes each package's pairs, and whether it is held out. Of duplicates, the first stays."""
    seen: set[int] = set()
    swaps: dict[int, list[int]] = {}
    for word, other in ((lexicon.term(a), lexicon.term(b)) for a, b in opposites()):
        swaps.setdefault(word, []).append(other)
        swaps.setdefault(other, []).append(word)

    parts: list[dict[str, NDArray[Any]]] = []
    field_totals, size = np.zeros(len(Field)), 0
    for group, held_out in groups:
        pairs = list(_unseen(group, lexicon, seen))
        if not pairs:
            continue
        files = [pack_file(SourceFile(p.path, p.language, [p.unit]), lexicon) for p in pairs]
        fields, _ = Ragged.of(file.fields for file in files).without_line_ends()
        inputs = model_inputs(fields, Ragged.of(file.sequences for file in files), lengths)
        sources = [lexicon.pack_sequence(p.unit.code) if source_order else b"" for p in pairs]
        origin = np.array([pair.origin for pair in pairs], np.uint8)
        opposite = _opposite_rows(inputs.name, swaps)
        words: dict[str, NDArray[Any]] = {
            "query": _words(lexicon, [pair.query for pair in pairs], lengths.description),
            "detail": _words(lexicon, [pair.detail for pair in pairs], lengths.description),
            "name": inputs.name,
            "tokens": inputs.tokens,
            "graph": inputs.graph,
            "source": Ragged.of([Packed.of(sources)]).padded(lengths.graph * source_order),
            "summary": inputs.description * ~np.isin(origin, FROM_CODE)[:, None],
        }
        parts.append(
            {name: array.astype(np.uint16) for name, array in words.items()}
            | {
                "origin": origin,
                "package": np.full(len(pairs), len(parts), np.int32),
                "language": np.array([pair.language for pair in pairs]),
                "held_out": np.full(len(pairs), held_out),
                "opposite": np.where(opposite < 0, -1, opposite + size),
            }
        )
        field_totals += fields.lengths.reshape(-1, len(Field)).sum(axis=0)
        size += len(pairs)
    if not parts:
        raise TrainingError("there are no pairs to train on")

    phrases, alternatives = thesaurus_terms(lexicon)
    return Corpus(
        **{name: np.concatenate([part[name] for part in parts]) for name in parts[0]},
        phrases=phrases,
        alternatives=alternatives,
        vocabulary=np.array([lexicon.stems, lexicon.spellings]).T,
        field_lengths=np.maximum(field_totals / size, 1).round(1),
    )


def _unseen(pairs: Sequence[Pair], lexicon: Lexicon, seen: set[int]) -> Iterator[Pair]:
    """Drops a pair whose code was met before, or its query under the same name."""
    for pair in pairs:
        unit = pair.unit
        marks = {hash(lexicon.pack(f"{unit.name} {pair.query}".encode()))} if pair.query else set()
        if pair.origin not in (Origin.LOCATED, Origin.CHANGE):  # several may share an answer
            marks.add(hash((pair.origin, lexicon.pack(unit.code[:1000]))))
        if seen.isdisjoint(marks):
            seen |= marks
            yield pair


def _words(lexicon: Lexicon, texts: Iterable[str], length: int) -> Words:
    packed = [lexicon.pack(text.encode()) for text in texts]
    return Ragged.of([Packed.of(packed)]).padded(length).astype(np.uint16)


def _opposite_rows(names: NDArray[np.int32], swaps: dict[int, list[int]]) -> Rows:
    rows = {tuple(name): row for row, name in enumerate(names.tolist())}
    found = np.full(len(names), -1)
    for name, row in rows.items():
        for place, word in enumerate(name):
            for other in swaps.get(word, ()):
                found[row] = rows.get((*name[:place], other, *name[place + 1 :]), found[row])
    return found


def thesaurus_terms(lexicon: Lexicon) -> tuple[Words, Words]:
    entries = thesaurus()
    phrases = _words(lexicon, (phrase for phrase, _ in entries), _PHRASE_LENGTH)
    alternatives = _words(lexicon, (other for _, other in entries), _ALTERNATIVE_LENGTH)
    known = np.flatnonzero(phrases[:, 0].astype(bool) & alternatives[:, 0].astype(bool))
    order = known[np.lexsort(phrases[known].T[::-1])]
    return phrases[order], alternatives[order]
