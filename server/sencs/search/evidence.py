"""What the signals are computed from. Each part is worked out once, and only if one asks for it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from weakref import proxy

import numpy as np
from numpy.typing import NDArray

from sencs.analysis import Role
from sencs.arrays import Ids, Mask, Scores, Vectors
from sencs.encoder.bundle import Bundle
from sencs.index.snapshot import Code, Snapshot
from sencs.search.lines import (
    LineMatches,
    best_of_each,
    match_lines,
    word_similarity,
)
from sencs.search.meanings import MeaningEvidence
from sencs.search.pairing import Pairing, pairing
from sencs.search.pasted import Pasted, judge
from sencs.search.phrases import Phrases, find_phrases
from sencs.search.query import Query
from sencs.search.retrieve import Candidates, fused
from sencs.search.texts import Texts
from sencs.search.wording import Wording
from sencs.search.words import HEADER_WIDTH, CandidateWords
from sencs.terms.packed import Field, FileInfo

_CODE_TERMS = 300  # a longer unit has passages
_EXACT_ONLY_TERMS = 5_000  # or else is a large block of translations or data
_TEXTS_READ, _TEXTS_READ_FOR_A_NAME = 16, 40

CrossEncoder = Callable[[Pairing], Scores]


@dataclass(frozen=True)
class WordEvidence:
    """How the candidates match one wording: the query's, the hints' or the guesses'."""

    evidence: "Evidence"  # a weak proxy: a cycle would keep each search's arrays until a collection
    wording: Wording

    @cached_property
    def pairing(self) -> Pairing:
        return pairing(self.wording, self.evidence.candidates)

    @cached_property
    def cross(self) -> Scores:
        return self.evidence.cross_encoder(self.pairing)

    @cached_property
    def first_stage(self) -> Scores:
        return fused(self.evidence.snapshot, self.wording, self.evidence.candidates.units)

    @cached_property
    def lines(self) -> LineMatches:
        return match_lines(self.evidence.code, self._similarity, self.evidence.held.code_places)

    @cached_property
    def in_code(self) -> Scores:
        """[candidates, terms]: the similarity of the nearest word."""
        return best_of_each(self.lines.similarity, self.lines.owners, len(self.evidence))

    def in_fields(self, first: Field, last: Field) -> Scores:
        """As `in_code`, for some of the fields before the code."""
        return self.evidence.held.nearest_in_fields(self._similarity, first, last)

    def best_line(self, similarity: Scores | Mask) -> Scores:
        """The highest share of the wording that one line has, given [lines, terms]."""
        shares = self.share(similarity)
        return best_of_each(shares, self.lines.owners, len(self.evidence))

    def share(self, similarity: Scores | Mask) -> Scores:
        """Weighs the last axis by IDF."""
        shares: Scores = (similarity * self.wording.weights).sum(axis=-1)
        return shares

    @cached_property
    def _similarity(self) -> Scores:
        return word_similarity(self.evidence.bundle.embedding, self.wording, self.evidence.held)


@dataclass(frozen=True)
class Evidence:
    cross_encoder: CrossEncoder
    bundle: Bundle
    snapshot: Snapshot
    texts: Texts
    query: Query
    candidates: Candidates

    def __len__(self) -> int:
        return len(self.candidates.units)

    @cached_property
    def words(self) -> WordEvidence:
        return WordEvidence(proxy(self), self.query.wording)

    @cached_property
    def hints(self) -> WordEvidence | None:
        hints = self.query.hints
        return WordEvidence(proxy(self), hints) if hints and len(hints.terms) else None

    @cached_property
    def guesses(self) -> WordEvidence | None:
        return WordEvidence(proxy(self), self.query.guesses) if self.query.guesses else None

    @cached_property
    def meanings(self) -> MeaningEvidence | None:
        return MeaningEvidence(self.held, self.query.guess) if self.query.guess else None

    @cached_property
    def held(self) -> CandidateWords:
        headers = self.candidates.rows.terms[:, :HEADER_WIDTH]
        return CandidateWords(self.bundle.embedding, headers, self.code)

    @property
    def table(self) -> NDArray[np.void]:
        return self.candidates.rows.units

    @cached_property
    def definition_table(self) -> NDArray[np.void]:
        return self.snapshot.table(self.candidates.definitions)

    @cached_property
    def files(self) -> list[FileInfo]:
        return self.snapshot.files(self.candidates.units)

    @cached_property
    def vectors(self) -> Vectors:
        return self.snapshot.vectors(self.candidates.units)

    @cached_property
    def same_file(self) -> Mask:
        """[candidates, candidates]"""
        files = self.candidates.rows.siblings[:, 0]
        same: Mask = files[:, None] == files
        return same

    @cached_property
    def same_definition(self) -> Mask:
        same: Mask = self.candidates.definitions[:, None] == self.candidates.definitions
        return same

    @cached_property
    def code(self) -> Code:
        is_bulk = self.has_role(Role.TRANSLATION | Role.DATA)
        most = np.where(is_bulk, _EXACT_ONLY_TERMS, _CODE_TERMS)
        return self.snapshot.code(self.candidates.units, most)

    @cached_property
    def phrase_lengths(self) -> Ids:
        return self._phrases.longest(len(self))

    @cached_property
    def pasted(self) -> dict[int, Pasted]:
        """By row, for the candidates with the longest phrases: the verdict on the best line."""
        count = _TEXTS_READ_FOR_A_NAME if self.query.symbol else _TEXTS_READ
        rows = np.lexsort((-self.words.first_stage, -self.phrase_lengths))[:count]
        verdicts = {}
        for row in rows[self.phrase_lengths[rows] > 0].tolist():
            text = self.texts.lines(int(self.candidates.units[row]))
            first, _, last, _ = self.table["range"][row].tolist()
            lines = (min(first + offset, last) for offset in self._phrases.best_lines(row))
            judged = (judge(self.query.text, text, line) for line in lines)
            verdicts[row] = max(
                judged, key=lambda it: (it.is_setting, it.is_message, it.verbatim, it.string)
            )
        return verdicts

    @cached_property
    def _phrases(self) -> Phrases:
        return find_phrases(self.code, self.query)

    def has_role(self, role: Role) -> Mask:
        has: Mask = self.table["role"] & int(role) > 0
        return has
