"""Reads a query in the light of one project: which of its words occur, and what was meant."""

import re
from dataclasses import dataclass
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray

from sencs.arrays import Terms, Vectors
from sencs.encoder import Encoder
from sencs.index.snapshot import Matches, Snapshot
from sencs.terms.lexicon import Lexicon
from sencs.terms.words import split

MAX_WORDS = 32
_RECOGNISED_RANK = 12_000  # a word this common is no slip, even if the project lacks it
_LONGEST_TYPO = 24
_SYMBOL = re.compile(r"(?:(?:\S*[.:#>\\])?(\w+)(?:\.|::?|#|->|\\))?([\w$-]+[?!=]?)(?:\(\))?")
_IDENTIFIER = re.compile(r"\b(?:[A-Z]\w*[a-z]\w*|\w*(?:_|[a-z][A-Z])\w*)")


@dataclass(frozen=True)
class Query:
    words: list[str]
    identifiers: list[str]  # the words that are written as code is
    terms: Terms  # one or more for each word, in order
    kin: list[list[int]]  # for each term, other ways to write it: joined, split or cut short
    matches: list[Matches]  # for each term
    compounds: list[Matches]  # of neighbouring words written as one
    rarity: NDArray[np.float32]  # for each term, from 0 to 1
    vector: Vectors
    symbol: tuple[str | None, str] | None  # container and name, if the query is an identifier


def read_query(encoder: Encoder, snapshot: Snapshot, text: str) -> Query:
    lexicon = encoder.bundle.lexicon
    words = split(text)[:MAX_WORDS]
    unfinished = len(words) - 1 if text[-1:].isalnum() else -1
    meant, kin, joined = [], [], []
    for place, word in enumerate(words):
        near = [words[start : start + 2] for start in (place - 1, place)]
        compounds = [lexicon.term("".join(pair)) for pair in near if len(pair) == 2]
        joined += compounds
        runs = [words[s : s + n] for n in (3, 4) for s in range(max(place - n + 1, 0), place + 1)]
        initials = ["".join(word[0] for word in run) for run in runs if len(run) > 2]
        short = [word[:size] for size in range(3, min(len(word) - 1, 7))]
        relatives = [*compounds, *map(lexicon.term, initials + short), *lexicon.pieces(word)]
        for term in _meanings(lexicon, snapshot, word, place == unfinished):
            meant.append(term)
            kin.append(relatives)

    terms = np.array(meant[:MAX_WORDS], np.uint32)
    found = snapshot.matches(np.concatenate([terms, np.array(sorted(set(joined)), np.uint32)]))
    symbol = _SYMBOL.fullmatch(text.strip()[:200])
    return Query(
        words=words,
        identifiers=_IDENTIFIER.findall(text[:500]),
        terms=terms,
        kin=kin[:MAX_WORDS],
        matches=found[: len(terms)],
        compounds=found[len(terms) :],
        rarity=np.array([rarity(snapshot, m) for m in found[: len(terms)]], np.float32),
        vector=encoder.describe(terms.tolist()),
        symbol=(symbol[1], symbol[2]) if symbol else None,
    )


def rarity(snapshot: Snapshot, matches: Matches) -> float:
    """Inverse document frequency, scaled so that projects of any size compare."""
    size = snapshot.live_count + 1
    return float(np.log(size / (len(matches.units) + 0.5)) / np.log(2 * size))


def _meanings(lexicon: Lexicon, snapshot: Snapshot, word: str, unfinished: bool) -> list[int]:
    """The terms that stand for a word: its own, or what it was going to be, or meant to be."""
    term = lexicon.term(word)
    own = np.frombuffer(lexicon.pack(word.encode()), np.uint32).tolist() or [term]
    recognised = term < min(_RECOGNISED_RANK, len(lexicon))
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
