"""How well a candidate matches words that are expected in the code.

Each signal exists twice: for the caller's hints, and for the guesses of our own model.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from sencs.search.evidence import Evidence, WordEvidence
from sencs.search.relevance import cosines
from sencs.search.signals.matching import soft_maximum
from sencs.search.signals.table import SignalTable, Values
from sencs.terms.packed import Field

SIGNALS = SignalTable()

Match = Callable[[Evidence, WordEvidence], Values]


def signal(name: str) -> Callable[[Match], Match]:
    def add(match: Match) -> Match:
        SIGNALS[f"hints: {name}"] = partial(_of_source, match, "hints")
        SIGNALS[f"guesses: {name}"] = partial(_of_source, match, "guesses")
        return match

    return add


def _of_source(match: Match, source: str, evidence: Evidence) -> Values:
    expected = evidence.hints if source == "hints" else evidence.guesses
    return match(evidence, expected) if expected else 0


@signal("cross-encoder")
def cross_encoder(_: Evidence, expected: WordEvidence) -> Values:
    return expected.cross


@signal("vector")
def vector(evidence: Evidence, expected: WordEvidence) -> Values:
    return cosines(evidence.vectors, expected.wording.vector)


@signal("words")
def words(evidence: Evidence, expected: WordEvidence) -> Values:
    return expected.wording.bm25[evidence.candidates.units]


@signal("words in definition")
def words_in_definition(evidence: Evidence, expected: WordEvidence) -> Values:
    return expected.wording.bm25[evidence.candidates.definitions]


@signal("words in file")
def words_in_file(_: Evidence, expected: WordEvidence) -> Values:
    return expected.share(expected.pairing.counts[:, :, 1])


@signal("best of file")
def best_of_file(evidence: Evidence, expected: WordEvidence) -> Values:
    return soft_maximum(evidence.same_file, expected.first_stage, temperature=0.1)


@signal("name and path")
def name_and_path(_: Evidence, expected: WordEvidence) -> Values:
    return expected.share(expected.in_fields(Field.NAME, Field.FOLDER))


@signal("covered")
def covered(_: Evidence, expected: WordEvidence) -> Values:
    return expected.share(np.maximum(expected.in_code, expected.in_fields(Field.NAME, Field.DOC)))


@signal("three lines")
def three_lines(_: Evidence, expected: WordEvidence) -> Values:
    return expected.best_line(expected.lines.with_neighbours())
