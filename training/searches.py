"""Queries with known answers, run through the server's own first stage on whole projects."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from sencs.encoder import Encoder
from sencs.encoder.features import Ragged
from sencs.index.segment import Segment
from sencs.index.snapshot import MaskedSegment, Snapshot
from sencs.search.query import Query, read_query
from sencs.search.retrieve import Candidates, first_stage
from sencs.search.traits import path_traits
from sencs.terms.packed import Packed, SourceFile
from sencs.terms.words import split
from training.batches import FRAMES
from training.corpus.pairs import describes
from training.corpus.projects import read_project
from training.corpus.written import topics, written_queries
from training.paraphrase import Paraphraser, among

_DOC_QUERIES, _NAME_QUERIES, _TEST_QUERIES, _NONSENSE = 120, 12, 8, 6  # for each project

_FRAMED = 0.12

T = TypeVar("T")


class Question(NamedTuple):
    style: str
    text: str
    answers: list[list[int]]  # each answer is found by any one of its units


class Search(NamedTuple):
    style: str
    query: Query
    candidates: Candidates
    answers: NDArray[np.int64]  # for each candidate, the answer that it gives, from 1; or 0


def searches(encoder: Encoder, paraphrase: Paraphraser, folder: Path) -> Iterator[Search]:
    """A doc can be the query only where all docs are hidden; the rest is asked with them shown."""
    files, rng = read_project(folder), random.Random(folder.name)
    written = list(_written(folder.name, files))
    bare = [
        file._replace(units=[unit._replace(summary="", doc=b"") for unit in file.units])
        for file in files
    ]
    shown = [*written, *_topics(folder.name, files), *_named(files, rng), *_nonsense(encoder, rng)]
    hidden = [*written[::3], *_documented(encoder, paraphrase, files, rng)]
    for project, questions in (files, shown), (bare, hidden):
        segment = Segment.build(encoder.encode(project), encoder.bundle.manifest)
        snapshot = Snapshot([MaskedSegment(segment)])
        for style, text, answers in questions if snapshot.size else ():
            if style not in ("name", "topic") and rng.random() < _FRAMED:
                text = rng.choice(FRAMES).format(files[0].language).replace("...", text)
            query = read_query(encoder, snapshot, text)
            candidates = first_stage(snapshot, query)
            given = np.zeros(len(candidates.units), np.int64)
            for number, units in enumerate(answers, 1):
                given[np.isin(candidates.units, units)] = number
            if len(query.terms) and len(given) > 1:
                yield Search(style, query, candidates, given)


def _written(package: str, files: Sequence[SourceFile]) -> Iterator[Question]:
    units = ((f.path, u.name, str(u.selection.line + 1)) for f in files for u in f.units)
    numbers = {place: number for number, place in enumerate(units)}
    for query in written_queries():
        if query.package == package and (place := (query.path, query.name, query.line)) in numbers:
            yield Question("direct", query.direct, [[numbers[place]]])
            yield Question("oblique", query.oblique, [[numbers[place]]])


def _topics(package: str, files: Sequence[SourceFile]) -> Iterator[Question]:
    paths = np.array([file.path for file in files for _ in file.units])
    for topic in topics():
        if topic.package == package:
            answers = [np.flatnonzero(paths == path).tolist() for path in topic.paths.split(";")]
            yield Question("topic", topic.query, answers)


def _named(files: Sequence[SourceFile], rng: random.Random) -> Iterator[Question]:
    """A definition by its name or the words of it, and a test by what it tests."""
    real: dict[str, list[int]] = {}
    tests: dict[str, list[int]] = {}
    for number, (file, unit) in enumerate((f, u) for f in files for u in f.units):
        traits = path_traits(file.path)
        if unit.kind != "module" and (traits.test or not any(traits)):
            (tests if traits.test else real).setdefault(unit.name, []).append(number)
    for name in _sample(rng, list(real), _NAME_QUERIES):
        yield Question("name", rng.choice([name, " ".join(split(name))]), [real[name]])
    for name in _sample(rng, [name for name in tests if len(split(name)) > 2], _TEST_QUERIES):
        words = [word for word in split(name) if word not in ("test", "it", "should")]
        subject = " ".join(words[: rng.randint(2, 5)])
        form = rng.choice(["test for {}", "tests of {}", "{} test", "unit test that checks {}"])
        yield Question("test", form.format(subject), [tests[name]])


def _documented(
    encoder: Encoder, paraphrase: Paraphraser, files: Sequence[SourceFile], rng: random.Random
) -> Iterator[Question]:
    lexicon = encoder.bundle.lexicon
    units = enumerate((file, unit) for file in files for unit in file.units)
    usable = [
        (n, u) for n, (f, u) in units if describes(u.summary) and not any(path_traits(f.path))
    ]
    for number, unit in _sample(rng, usable, _DOC_QUERIES):
        words = split(unit.summary)[len(split(unit.name)) * unit.summary.startswith(unit.name) :]
        text = " ".join(word for word in words[:14] if word not in ("the", "a", "an", "this"))
        if rng.random() < 0.3:
            texts = Ragged.of([Packed.of([lexicon.pack(t.encode()) for t in (text, unit.name)])])
            query, name = texts.padded(16).astype(np.uint16)[:, None]
            said = paraphrase(query, among(query, name), 0.1, np.random.default_rng(number))[0]
            text = " ".join(lexicon.spellings[term] for term in said if term)
        yield Question("doc", text, [[number]])


def _nonsense(encoder: Encoder, rng: random.Random) -> Iterator[Question]:
    uncommon = encoder.bundle.lexicon.spellings[len(encoder.bundle.lexicon) // 6 :]
    for _ in range(_NONSENSE):
        mashed = ["".join(rng.choices(ascii_lowercase, k=rng.randint(4, 9))) for _ in range(4)]
        words = rng.choice([mashed, rng.choices(uncommon, k=4)])
        yield Question("nonsense", " ".join(words[: rng.randint(2, 4)]), [])


def _sample(rng: random.Random, items: list[T], count: int) -> list[T]:
    return rng.sample(items, min(count, len(items)))
