"""Reads a few words in the light of one project: which of them occur, and what was meant."""

from dataclasses import dataclass
from string import ascii_lowercase

import numpy as np

from sencs.arrays import Scores, Terms, Vectors
from sencs.encoder import Encoder
from sencs.index.snapshot import Matches, Snapshot
from sencs.search.relevance import bm25, idf
from sencs.terms.lexicon import Lexicon

MAX_WORDS = 32
RECOGNISED_RANK = 12_000  # a word this common is no slip, even if the project lacks it
_LONGEST_TYPO = 24


@dataclass(frozen=True)
class Wording:
    words: list[str]
    terms: Terms  # one or more for each word, in order
    expansions: list[list[int]]  # for each term, other ways to write it: joined, split or cut short
    matches: list[Matches]  # for each term
    idf: Scores  # for each term; for a guess, times the confidence in it
    vector: Vectors
    bm25: Scores  # for every unit, as a share of the most that these words could score

    @property
    def weights(self) -> Scores:
        """Each term's share of the whole."""
        shares: Scores = self.idf / max(self.idf.sum(), 1e-6)
        return shares


def read_wording(
    encoder: Encoder, snapshot: Snapshot, words: list[str], *, unfinished: bool = False
) -> Wording:
    """Reads the first MAX_WORDS. The last word may be `unfinished`."""
    lexicon = encoder.bundle.lexicon
    last, words = len(words) - 1, words[:MAX_WORDS]
    meant, expansions, joined = [], [], set()
    for place, word in enumerate(words):
        neighbours = [words[start : start + 2] for start in (place - 1, place)]
        compounds = [lexicon.term("".join(pair)) for pair in neighbours if len(pair) == 2]
        joined.update(compounds)
        short_forms = map(lexicon.term, [*_initials(words, place), *_prefixes(word)])
        related = [*compounds, *short_forms, *lexicon.pieces(word)]
        for term in _meanings(lexicon, snapshot, word, unfinished and place == last):
            meant.append(term)
            expansions.append(related)

    terms = np.array(meant[:MAX_WORDS], np.uint32)
    vector = encoder.describe(terms.tolist())
    return weigh_terms(snapshot, words, terms, vector, expansions[:MAX_WORDS], sorted(joined))


def weigh_terms(
    snapshot: Snapshot,
    words: list[str],
    terms: Terms,
    vector: Vectors,
    expansions: list[list[int]],
    compounds: list[int],
    confidence: Scores | float = 1.0,
) -> Wording:
    """`compounds` are neighbouring words written as one. They add to BM25F only."""
    matches = snapshot.matches(np.concatenate([terms, np.array(compounds, np.uint32)]))
    idfs = idf(snapshot, matches)
    idfs[: len(terms)] *= confidence
    most = max(float(idfs[: len(terms)].sum()), 1e-6)
    return Wording(
        words=words,
        terms=terms,
        expansions=expansions,
        matches=matches[: len(terms)],
        idf=idfs[: len(terms)],
        vector=vector,
        bm25=bm25(snapshot, matches, idfs / np.float32(most)),
    )


def _initials(words: list[str], place: int) -> list[str]:
    """Of each run of three or four words that holds the word at `place`."""
    runs = [
        words[start : start + size]
        for size in (3, 4)
        for start in range(max(place - size + 1, 0), place + 1)
    ]
    return ["".join(word[0] for word in run) for run in runs if len(run) > 2]


def _prefixes(word: str) -> list[str]:
    return [word[:size] for size in range(3, min(len(word) - 1, 7))]


def _meanings(lexicon: Lexicon, snapshot: Snapshot, word: str, unfinished: bool) -> list[int]:
    """The terms that stand for a word: its own, or what it was going to be, or meant to be."""
    term = lexicon.term(word)
    own = np.frombuffer(lexicon.pack(word.encode()), np.uint32).tolist() or [term]
    recognised = term < min(RECOGNISED_RANK, len(lexicon))
    if recognised and not unfinished:
        return own
    uses = len(snapshot.matches(np.array([term], np.uint32))[0].units)
    if unfinished and len(word) >= 2:
        longer = [*lexicon.completions(word), *map(lexicon.term, snapshot.completions(word))]
        if recognised or uses:  # it may be whole: only a commoner word is a better guess
            longer = [other for other in longer if other < term]
        if guess := _most_used(snapshot, longer, more_than=4 * uses):
            return [*own, guess] if recognised or uses else [guess]
    if uses or recognised or not (4 <= len(word) <= _LONGEST_TYPO and word.isascii()):
        return own
    if len(own) == 3 and sum(len(lexicon.spellings[piece]) for piece in own[1:]) >= len(word):
        return own  # two words run together, not a slip
    guess = _most_used(snapshot, list(map(lexicon.term, _one_edit_away(word))))
    return [guess] if guess else own


def _most_used(snapshot: Snapshot, terms: list[int], more_than: int = 0) -> int | None:
    uses, term = snapshot.most_used(np.unique(np.array(terms, np.uint32)))
    return term if uses > more_than else None


def _one_edit_away(word: str) -> set[str]:
    cuts = [(word[:place], word[place:]) for place in range(len(word) + 1)]
    return {
        *(left + right[1:] for left, right in cuts),
        *(left + right[1:2] + right[:1] + right[2:] for left, right in cuts),
        *(left + letter + right for left, right in cuts for letter in ascii_lowercase),
        *(left + letter + right[1:] for left, right in cuts for letter in ascii_lowercase),
    }
