"""The searches of whole applications: written questions, mined commits and pasted text."""

import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from sencs.analysis import Role
from sencs.engine import Engine, Settings
from sencs.index.snapshot import Snapshot
from sencs.search.exact import find_exact
from sencs.search.texts import Texts
from sencs.terms.lexicon import Lexicon
from training.corpus.applications import (
    Application,
    LocatedQuery,
    Target,
    checkout,
    written_questions,
)
from training.corpus.changes import mined_changes
from training.corpus.written import foreign_queries
from training.ranking.searches import Question, Search, search_all

# The most that one application gives the blend, of those that were not written blind
_MOST = {"behaviour": 150, "symptom": 120, "change": 450, "commit": 50}
_HINTED, _PASTED, _TRANSLATED, _FOREIGN = 200, 80, 10, 50
_CHANGES_FOR_THE_CROSS_ENCODER = 600

_MOST_HOLDERS = 3  # a sentence that stands in more places has no one answer

_SENTENCE = re.compile(r"""["'>]([^\W\d_a-z][^"'<>\\]{12,120})["'<]""")
_PLACEHOLDER = re.compile(r"\{\{[^{}]*\}\}|[$#%]?\{[^{}]*\}|%(?:\d\$|\(\w+\))?[sdvq]|(?<= ):\w+")
_VALUES = ("7", "120", "2048", "maria", "Backlog", "ops@corp.test", "notes.txt", "/var/data")
_NOT_SHOWN = Role.TEST | Role.PROSE | Role.DATA | Role.GENERATED | Role.PREAMBLE | Role.EXAMPLE


def application_searches(
    bundle: Path, application: Application, data: Path, *, for_blend: bool
) -> Iterator[Search]:
    """Or else for the cross-encoder. Reports are scarce, so all of them go to the blend."""
    rng = random.Random(application.github)
    written, changes = written_questions(application), mined_changes(application, data)
    reports = [it for it in written if it.category == "report"]
    if for_blend and not (application.is_held_out or reports):
        return
    with Engine([checkout(application, data)], Settings(bundle, workers=1), watch=False) as engine:
        engine.wait()
        with engine.searching() as (ranker, scope):
            snapshot, _ = scope.snapshot()
            if not for_blend:
                located = [it for it in written if it.category != "report"]
                located += changes[:_CHANGES_FOR_THE_CROSS_ENCODER]
                questions = [Question(it.category, it.query, [it.targets]) for it in located]
                hinted = [query for query in located[::2] if query.hints]
                questions += [Question("hints", " ".join(it.hints), [it.targets]) for it in hinted]
            elif application.is_held_out:
                foreign = rng.sample(foreign_queries(), _FOREIGN)
                questions = [
                    *_sampled([*written, *changes], rng),
                    *_hinted(written, rng),
                    *_pasted(snapshot, ranker.encoder.bundle.lexicon, rng),
                    *(Question("foreign", it, []) for it in foreign),
                ]
            else:
                questions = list(_sampled(reports, rng))
            yield from search_all(ranker, snapshot, questions)


def _sampled(located: Sequence[LocatedQuery], rng: random.Random) -> Iterator[Question]:
    """All that were written before the code was read, as people's are; some of the rest."""
    left = _MOST.copy()
    for query in rng.sample(located, len(located)):
        if query.is_blind and query.category in ("behaviour", "symptom", "noncode"):
            yield Question(f"blind {query.category}", query.query, [query.targets])
        elif left.get(query.category, 1) > 0:
            left[query.category] = left.get(query.category, len(located)) - 1
            yield Question(query.category, query.query, [query.targets])


def _hinted(written: Sequence[LocatedQuery], rng: random.Random) -> Iterator[Question]:
    """With all of their hints, with a few, or with those of another question."""
    hinted = [query for query in written if query.hints]
    for query in rng.sample(hinted, min(_HINTED, len(hinted))):
        style, hints = rng.choices(
            [
                ("good hints", query.hints),
                ("few hints", rng.sample(query.hints, min(len(query.hints), rng.randint(1, 4)))),
                ("wrong hints", rng.choice(hinted).hints),
            ],
            weights=[5, 2, 3],
        )[0]
        yield Question(style, query.query, [query.targets], hints)


def _pasted(snapshot: Snapshot, lexicon: Lexicon, rng: random.Random) -> Iterator[Question]:
    """Sentences in the application's strings, as they would be copied from the screen."""
    texts = Texts(snapshot)
    units = snapshot.in_source_order(np.flatnonzero(snapshot.eligible))
    table = snapshot.table(units)
    shown = table["role"] & int(_NOT_SHOWN) == 0
    translated = table["role"] & int(Role.TRANSLATION) > 0
    for rows, count in (shown & ~translated, _PASTED), (shown & translated, _TRANSLATED):
        places = np.flatnonzero(rows).tolist()
        for place in rng.sample(places, len(places)):
            first, _, last, _ = table["range"][place]
            lines = texts.lines(int(units[place]))[first : last + 1]
            sentences = [it for line in lines[:50] for it in _SENTENCE.findall(line[:300])]
            fixed = {max(_PLACEHOLDER.split(it), key=len).strip(): it for it in sentences}
            if usable := [text for text in fixed if text.count(" ") >= 2]:
                text = rng.choice(usable)
                hits = find_exact(snapshot, lexicon, texts, text, _MOST_HOLDERS + 1)
                if 0 < len(hits) <= _MOST_HOLDERS:
                    targets = [_target(snapshot, hit.unit, hit.focus) for hit in hits]
                    yield Question("pasted", _as_copied(fixed[text], rng), [targets])
                    count -= 1
            if not count:
                break


def _target(snapshot: Snapshot, unit: int, focus: tuple[int, ...] | int | None) -> Target:
    units = np.array([unit])
    line = focus[0] if isinstance(focus, tuple) else snapshot.table(units)["selection"][0, 0]
    return Target(snapshot.files(units)[0].path, int(line) + 1, int(line) + 1)


def _as_copied(sentence: str, rng: random.Random) -> str:
    """With values for its placeholders, and now and then only a part of it."""
    text = _PLACEHOLDER.sub(lambda _: rng.choice(_VALUES), sentence).strip()
    words, chance = text.split(), rng.random()
    if chance < 0.3 and len(words) > 6:
        start = rng.randint(0, len(words) - 5)
        return " ".join(words[start : start + rng.randint(5, 8)])
    return text
