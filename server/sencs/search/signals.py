"""What the second stage is shown of a query and its candidates. Training sees the same."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sencs.arrays import Scores, Terms, Words, sort_terms
from sencs.index.postings import FULL_IMPACT
from sencs.index.snapshot import Rows
from sencs.search.query import Query
from sencs.search.retrieve import Candidates, field_terms
from sencs.search.traits import asked_traits, path_traits
from sencs.terms.lexicon import RARE, Lexicon
from sencs.terms.packed import KINDS, Field, name_hash

# More of any of these can only raise a score; the learned ranker says by how much.
SIGNALS = (
    "cross-encoder",
    "vector",
    "words",
    "words in file",
    "best of file",
    "rest of file",
    "size of file",
    "file name",
    "whole file name",
    "folder",
    "name covered",
    "name spelled out",
    "container covered",
    "not a test",
    "not an example",
    "not vendored or generated",
    "the kind of file asked for",
    "function",
    "type",
    "module",
)
REASONS = (*SIGNALS, "same file as a better result", "baseline")
QUERY_TRAITS = 6


class Pairing(NamedTuple):
    """The cross-encoder's input: Q query terms, and C candidates of T terms, U of them distinct."""

    query: Words  # [Q], with 0 for a term that the model lacks
    rarity: Scores  # [Q]
    words: Words  # [U]
    kinship: NDArray[np.int8]  # [U, Q]: 2 for the same term, 1 for another way to write it
    places: NDArray[np.int32]  # [C, T], into `words`; place 0 is padding
    counts: Scores  # [C, Q, 2]: the term's BM25F impact in the unit, and its spread in the file


def pairing(query: Query, candidates: Candidates) -> Pairing:
    terms = candidates.rows.terms
    distinct, places = _numbered(terms)

    kin = np.array([term for terms in query.kin for term in terms], np.uint32)
    owners = np.repeat(np.arange(len(query.kin)), [len(terms) for terms in query.kin])
    rows = distinct.searchsorted(kin).clip(max=len(distinct) - 1)
    held = distinct[rows] == kin
    kinship = np.zeros((len(distinct), len(query.terms)), np.int8)
    kinship[rows[held], owners[held]] = 1
    kinship[distinct[:, None] == query.terms] = 2

    counts = np.zeros((len(terms), len(query.terms), 2), np.float32)
    for column, (units, impacts) in enumerate(query.matches):
        if len(units):
            at = units.searchsorted(candidates.units).clip(max=len(units) - 1)
            counts[:, column, 0] = impacts[at] * (units[at] == candidates.units) / FULL_IMPACT
            counts[:, column, 1] = np.diff(units.searchsorted(candidates.rows.siblings))[:, 0]
    sizes = np.diff(candidates.rows.siblings)
    counts[:, :, 1] /= counts[:, :, 1] + 1 + 0.08 * sizes  # saturated, as BM25 would
    return Pairing(_known(query.terms), query.rarity, _known(distinct), kinship, places, counts)


def signals(
    lexicon: Lexicon, query: Query, candidates: Candidates, pair: Pairing, cross: Scores
) -> Scores:
    """[candidates, SIGNALS]"""
    rows, weights = candidates.rows, query.rarity / query.rarity.sum()

    def covered(field: Field) -> Scores:
        """How much of the field the query holds."""
        terms = field_terms(rows, field)
        held = (terms[:, :, None] == query.terms).any(axis=2)
        share: Scores = held.sum(axis=1) / np.maximum(np.count_nonzero(terms, axis=1), 1)
        return share

    def explained(field: Field) -> Scores:
        """How much of the query the field holds."""
        share: Scores = (field_terms(rows, field)[:, :, None] == query.terms).any(axis=1) @ weights
        return share

    spelled = [name_hash(name) for name in ("".join(query.words), *query.identifiers)]
    kinds = rows.units["kind"]
    traits = _traits(lexicon, rows)
    asked = np.array(asked_traits(query.words))
    file_covered = covered(Field.FILE)
    same_file = rows.siblings[:, :1] == rows.siblings[:, 0]
    return np.column_stack(
        [
            cross,
            candidates.cosine,
            candidates.lexical,
            pair.counts[:, :, 1] @ weights,
            np.log(same_file @ np.exp(10 * candidates.score.astype(np.float64))) / 10,
            np.log(same_file @ np.exp((cross - cross.max()) / 2.0, dtype=np.float64) + 1e-9),
            np.log(np.diff(rows.siblings)[:, 0]) / 2,
            file_covered * explained(Field.FILE) ** 0.5,
            file_covered == 1,
            explained(Field.FOLDER),
            covered(Field.NAME) * explained(Field.NAME) ** 0.5,
            np.isin(rows.units["name"], spelled) & (kinds != KINDS.index("module")),
            covered(Field.CONTAINER),
            -1.0 * (traits & ~asked),
            (traits & asked).any(axis=1),
            kinds < KINDS.index("class"),
            kinds == KINDS.index("class"),
            kinds == KINDS.index("module"),
        ]
    ).astype(np.float32)


def query_traits(query: Query) -> Scores:
    """What the weights of the signals depend on."""
    occurs = [len(matches.units) > 0 for matches in query.matches]
    traits = [
        1 / len(query.terms),
        np.log(len(query.terms)) / 2,
        query.symbol is not None,
        np.mean(occurs),
        np.mean(query.rarity),
        bool(query.identifiers),
    ]
    return np.array(traits, np.float32)


def _numbered(terms: Terms) -> tuple[Terms, NDArray[np.int32]]:
    """The distinct terms, sorted and from 0, and the place of each term among them."""
    cells = np.flatnonzero(terms != 0)
    used, order = sort_terms(terms.take(cells))
    ordered = np.append(np.uint32(0), used)
    new = ordered[1:] != ordered[:-1]
    places = np.zeros(terms.shape, np.int32)
    places.put(cells[order], new.cumsum())
    return ordered[np.append(True, new)], places


def _traits(lexicon: Lexicon, rows: Rows) -> NDArray[np.bool_]:
    """[units, `Traits`]. Some tests stand beside the code, as Rust's do, and say so up front."""
    traits = np.array([path_traits(file.path) for file in rows.files])
    traits[:, 2] |= [file.generated for file in rows.files]
    test = lexicon.term("test")
    marked = field_terms(rows, Field.CODE)[:, 0] == test
    traits[:, 0] |= marked & (field_terms(rows, Field.NAME)[:, 0] != test)
    traits[:, 0] |= (field_terms(rows, Field.CONTAINER)[:, :2] == [test, 0]).all(axis=1)
    return traits


def _known(terms: NDArray[np.uint32]) -> Words:
    return np.where(terms < RARE, terms, 0).astype(np.int32)
