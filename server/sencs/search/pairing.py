"""What the cross-encoder is shown of a query and its candidates. Training sees the same."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sencs.arrays import Ids, Scores, Terms, Words, sort_terms
from sencs.index.postings import FULL_IMPACT
from sencs.index.snapshot import Matches
from sencs.search.retrieve import Candidates
from sencs.search.wording import Wording
from sencs.terms.lexicon import RARE

EXPANSION, SAME_TERM = 1, 2
_FILE_LENGTH_WEIGHT = 0.08


class Pairing(NamedTuple):
    """Q query terms, and C candidates of T terms, U of them distinct.

    The fields have the names of the graph's inputs, which stored bundles fix.
    """

    query: Words  # [Q], with 0 for a term that the model lacks
    rarity: Scores  # [Q]: IDF
    words: Words  # [U]
    kinship: NDArray[np.int8]  # [U, Q]: SAME_TERM, EXPANSION or 0
    places: NDArray[np.int32]  # [C, T], into `words`; place 0 is padding
    counts: Scores  # [C, Q, 2]: the term's BM25F impact in the unit, and its spread in the file


def pairing(wording: Wording, candidates: Candidates) -> Pairing:
    distinct, places = numbered(candidates.rows.terms)
    impacts = np.zeros((len(places), len(wording.terms)), np.float32)
    for column, (units, held) in enumerate(wording.matches):
        if len(units):
            at = units.searchsorted(candidates.units).clip(max=len(units) - 1)
            impacts[:, column] = held[at] * (units[at] == candidates.units) / FULL_IMPACT
    spread = spread_in_files(wording.matches, candidates.rows.siblings)
    return Pairing(
        query=known(wording.terms),
        rarity=wording.idf,
        words=known(distinct),
        kinship=relations(distinct, wording),
        places=places,
        counts=np.stack([impacts, spread], axis=2),
    )


def relations(distinct: Terms, wording: Wording) -> NDArray[np.int8]:
    """[distinct, query's terms]. `distinct` is sorted, and not empty."""
    expansions = np.array([term for terms in wording.expansions for term in terms], np.uint32)
    owners = np.arange(len(wording.expansions)).repeat(list(map(len, wording.expansions)))
    rows = distinct.searchsorted(expansions).clip(max=len(distinct) - 1)
    held = distinct[rows] == expansions
    table = np.zeros((len(distinct), len(wording.terms)), np.int8)
    table[rows[held], owners[held]] = EXPANSION
    table[distinct[:, None] == wording.terms] = SAME_TERM
    return table


def spread_in_files(terms: list[Matches], siblings: Ids) -> Scores:
    """[units, terms]: how many units of each one's file hold each term, saturated as in BM25."""
    holders = np.zeros((len(siblings), len(terms)), np.float32)
    for column, matches in enumerate(terms):
        bounds = matches.units.searchsorted(siblings)
        holders[:, column] = bounds[:, 1] - bounds[:, 0]
    spread = holders / (holders + 1 + _FILE_LENGTH_WEIGHT * np.diff(siblings))
    return np.asarray(spread, np.float32)


def numbered(terms: Terms) -> tuple[Terms, NDArray[np.int32]]:
    """The distinct terms, sorted and from 0, and the place of each term among them."""
    cells = np.flatnonzero(terms != 0)
    used, order = sort_terms(terms.take(cells))
    ordered = np.append(np.uint32(0), used)
    is_new = ordered[1:] != ordered[:-1]
    places = np.zeros(terms.shape, np.int32)
    places.put(cells[order], is_new.cumsum())
    return ordered[np.append(True, is_new)], places


def known(terms: Terms) -> Words:
    return np.where(terms < RARE, terms, 0).astype(np.int32)
