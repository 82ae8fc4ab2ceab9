"""Queries with known answers, run through the server's own search on whole projects."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from sencs.arrays import Ids
from sencs.index.snapshot import Snapshot
from sencs.search.evidence import Evidence
from sencs.search.query import read_query
from sencs.search.retrieve import retrieve
from sencs.search.score import Ranker
from sencs.search.texts import Texts
from sencs.terms.packed import KINDS
from training.corpus.applications import Target

WRONG, NEUTRAL = 0, -1  # a neutral candidate is neither sought nor held against a ranker
NO_ANSWER = ("nonsense", "foreign")  # the styles of query that nothing answers

_NEAR_LINES = 5
_LINKED_STRENGTH = 0.7


class Question(NamedTuple):
    style: str
    text: str
    answers: Sequence[Sequence[Target]]  # each answer is found by any one of its targets
    hints: Sequence[str] = ()


class Search(NamedTuple):
    style: str
    evidence: Evidence
    answers: Ids  # for each candidate, the answer that it gives, from 1; or WRONG or NEUTRAL


def search_all(
    ranker: Ranker, snapshot: Snapshot, questions: Iterable[Question]
) -> Iterator[Search]:
    texts = Texts(snapshot)
    for question in questions if snapshot.size else ():
        query = read_query(ranker.encoder, snapshot, question.text, question.hints)
        candidates = retrieve(snapshot, query)
        if len(query.wording.terms) and len(candidates.units) > 1:
            bundle = ranker.encoder.bundle
            evidence = Evidence(ranker.cross_encoder, bundle, snapshot, texts, query, candidates)
            yield Search(question.style, evidence, _label(evidence, question))


def _label(evidence: Evidence, question: Question) -> Ids:
    """A unit is right if it has a target's lines, and is not much more than that target."""
    table, paths = evidence.table, np.array([file.path for file in evidence.files])
    first, last = table["range"][:, 0] + 1, table["range"][:, 2] + 1
    # A type's lines hold its methods, but its text does not.
    is_hollow = table["kind"] == KINDS.index("class")
    is_small = last - first <= 30
    labels = np.full(len(evidence), WRONG)
    for target in (target for answer in question.answers for target in answer):
        is_near = (first <= target.last + _NEAR_LINES) & (target.first - _NEAR_LINES <= last)
        labels[(paths == target.path) & is_near & ~(is_hollow & ~is_small)] = NEUTRAL
    if question.style == "pasted":
        uses = map(evidence.candidates.key_uses.get, evidence.candidates.units.tolist())
        labels[[bool(use and use.strength > _LINKED_STRENGTH) for use in uses]] = NEUTRAL

    for number, answer in enumerate(question.answers, 1):
        for target in answer:
            shared = np.minimum(last, target.last) - np.maximum(first, target.first) + 1
            is_mostly_target = shared >= (last - first + 1) / 3
            overlaps = (paths == target.path) & (shared > 0)
            is_its_name = target.first <= table["selection"][:, 0] + 1
            is_named = is_hollow & is_its_name & (table["part"] == 0)
            labels[overlaps & (is_small | is_mostly_target | is_named)] = number
    # Another passage of a right definition gives the same result, at a worse line.
    beside_right = (evidence.same_definition & (labels > 0)).any(axis=1)
    labels[(labels == WRONG) & beside_right] = NEUTRAL
    return labels
