"""How well a candidate matches the hints: the words that a caller expects in the code."""

import numpy as np

from sencs.search.evidence import Evidence
from sencs.search.relevance import cosines
from sencs.search.signals.matching import soft_maximum
from sencs.search.signals.table import SignalTable, Values
from sencs.terms.packed import Field

SIGNALS = SignalTable()
signal = SIGNALS.define


@signal("hints: cross-encoder")
def cross_encoder(evidence: Evidence) -> Values:
    return evidence.hints.cross


@signal("hints: vector")
def vector(evidence: Evidence) -> Values:
    return cosines(evidence.vectors, evidence.hints.wording.vector)


@signal("hints: words")
def words(evidence: Evidence) -> Values:
    return evidence.hints.wording.bm25[evidence.candidates.units]


@signal("hints: words in definition")
def words_in_definition(evidence: Evidence) -> Values:
    return evidence.hints.wording.bm25[evidence.candidates.definitions]


@signal("hints: best of file")
def best_of_file(evidence: Evidence) -> Values:
    return soft_maximum(evidence.same_file, evidence.hints.first_stage, temperature=0.1)


@signal("hints: name and path")
def name_and_path(evidence: Evidence) -> Values:
    return evidence.hints.share(evidence.hints.in_fields(Field.NAME, Field.FOLDER))


@signal("hints: covered")
def covered(evidence: Evidence) -> Values:
    hints = evidence.hints
    return hints.share(np.maximum(hints.in_code, hints.in_fields(Field.NAME, Field.DOC)))
