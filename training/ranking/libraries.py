"""The searches of libraries: written queries, topics, names and docs."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from string import ascii_lowercase
from typing import TypeVar

import numpy as np

from sencs.analysis import Role, Unit, path_role
from sencs.encoder import Encoder
from sencs.encoder.features import Ragged
from sencs.index.segment import Segment
from sencs.index.snapshot import MaskedSegment, Snapshot
from sencs.search.score import Ranker
from sencs.terms.packed import Packed, SourceFile
from sencs.terms.words import split
from training.batches import FRAMES
from training.corpus.applications import Target
from training.corpus.pairs import describes
from training.corpus.prepare import thesaurus_terms
from training.corpus.projects import read_project
from training.corpus.written import topics, written_queries
from training.paraphrase import Paraphraser, among
from training.ranking.searches import Question, Search, search_all

_DOC_QUERIES, _NAME_QUERIES, _TEST_QUERIES, _NONSENSE = 60, 12, 8, 6  # for each project

_FRAMED = 0.12
_LAST_LINE = 10**9

T = TypeVar("T")


def library_searches(bundle: Path, folder: Path) -> Iterator[Search]:
    """A doc can be the query only where all docs are hidden; the rest is asked with them shown."""
    encoder, files, rng = Encoder(bundle), read_project(folder), random.Random(folder.name)
    written = list(_written(folder.name, files))
    bare = [
        file._replace(units=[unit._replace(summary="", doc=b"") for unit in file.units])
        for file in files
    ]
    shown = [*written, *_topics(folder.name), *_named(files, rng), *_nonsense(encoder, rng)]
    hidden = [*written[::3], *_documented(encoder, files, rng)]
    for project, questions in (files, shown), (bare, hidden):
        segment = Segment.build(encoder.encode(project), encoder.bundle.manifest)
        snapshot = Snapshot([MaskedSegment(segment, str(folder))])
        framed = (_framed(question, files[0].language, rng) for question in questions)
        yield from search_all(Ranker(encoder), snapshot, framed)


def _framed(question: Question, language: str, rng: random.Random) -> Question:
    if question.style in ("name", "topic") or rng.random() >= _FRAMED:
        return question
    return question._replace(text=rng.choice(FRAMES).format(language).replace("...", question.text))


def _definitions(files: Sequence[SourceFile]) -> Iterator[tuple[Target, Unit]]:
    for file in files:
        for unit in file.units:
            if not unit.part:
                # A type is answered by its own unit, and not by each of its methods.
                last = unit.selection.line if unit.kind == "class" else unit.range.end_line
                yield Target(file.path, unit.range.line + 1, last + 1), unit


def _written(package: str, files: Sequence[SourceFile]) -> Iterator[Question]:
    targets = {(it.path, u.name, str(u.selection.line + 1)): it for it, u in _definitions(files)}
    for query in written_queries():
        if query.package == package and (
            target := targets.get((query.path, query.name, query.line))
        ):
            yield Question("direct", query.direct, [[target]])
            yield Question("oblique", query.oblique, [[target]])


def _topics(package: str) -> Iterator[Question]:
    for topic in topics():
        if topic.package == package:
            answers = [[Target(path, 1, _LAST_LINE)] for path in topic.paths.split(";")]
            yield Question("topic", topic.query, answers)


def _named(files: Sequence[SourceFile], rng: random.Random) -> Iterator[Question]:
    """A definition by its name or the words of it, and a test by what it tests."""
    real: dict[str, list[Target]] = {}
    tests: dict[str, list[Target]] = {}
    for target, unit in _definitions(files):
        role = path_role(target.path)
        if unit.kind != "module" and (Role.TEST in role or not role):
            (tests if role else real).setdefault(unit.name, []).append(target)
    for name in _sample(rng, list(real), _NAME_QUERIES):
        yield Question("name", rng.choice([name, " ".join(split(name))]), [real[name]])
    for name in _sample(rng, [name for name in tests if len(split(name)) > 2], _TEST_QUERIES):
        words = [word for word in split(name) if word not in ("test", "it", "should")]
        subject = " ".join(words[: rng.randint(2, 5)])
        form = rng.choice(["test for {}", "tests of {}", "{} test", "unit test that checks {}"])
        yield Question("test name", form.format(subject), [tests[name]])


def _documented(
    encoder: Encoder, files: Sequence[SourceFile], rng: random.Random
) -> Iterator[Question]:
    lexicon = encoder.bundle.lexicon
    paraphrase = Paraphraser(*thesaurus_terms(lexicon))
    usable = [
        (target, unit)
        for target, unit in _definitions(files)
        if describes(unit.summary) and not path_role(target.path)
    ]
    for number, (target, unit) in enumerate(_sample(rng, usable, _DOC_QUERIES)):
        words = split(unit.summary)[len(split(unit.name)) * unit.summary.startswith(unit.name) :]
        text = " ".join(word for word in words[:14] if word not in ("the", "a", "an", "this"))
        if rng.random() < 0.3:
            texts = Ragged.of([Packed.of([lexicon.pack(t.encode()) for t in (text, unit.name)])])
            query, name = texts.padded(16).astype(np.uint16)[:, None]
            said = paraphrase(query, among(query, name), 0.1, np.random.default_rng(number))[0]
            text = " ".join(lexicon.spellings[term] for term in said if term)
        yield Question("doc", text, [[target]])


def _nonsense(encoder: Encoder, rng: random.Random) -> Iterator[Question]:
    uncommon = encoder.bundle.lexicon.spellings[len(encoder.bundle.lexicon) // 6 :]
    for _ in range(_NONSENSE):
        mashed = ["".join(rng.choices(ascii_lowercase, k=rng.randint(4, 9))) for _ in range(4)]
        words = rng.choice([mashed, rng.choices(uncommon, k=4)])
        yield Question("nonsense", " ".join(words[: rng.randint(2, 4)]), [])


def _sample(rng: random.Random, items: list[T], count: int) -> list[T]:
    return rng.sample(items, min(count, len(items)))
