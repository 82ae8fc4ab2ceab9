"""The traits of a query, on which the weights of the signals depend."""

from collections.abc import Callable

import numpy as np

from sencs.search.query import Query
from sencs.search.relevance import cosines
from sencs.search.wording import Wording


def _is_found(wording: Wording) -> list[bool]:
    return [len(matches.units) > 0 for matches in wording.matches]


def _hints_agree(query: Query) -> float:
    return float(cosines(query.wording.vector, query.hints.vector)) if query.hints else 0


QUERY_TRAITS: dict[str, Callable[[Query], float]] = {
    "brevity": lambda query: 1 / len(query.wording.terms),
    "length": lambda query: float(np.log(len(query.wording.terms))) / 2,
    "symbol": lambda query: query.symbol is not None,
    "words found": lambda query: float(np.mean(_is_found(query.wording))),
    "mean IDF": lambda query: float(np.mean(query.wording.idf)),
    "identifiers": lambda query: bool(query.identifiers),
    "weight found": lambda query: float(query.wording.weights @ _is_found(query.wording)),
    "capitalised": lambda query: query.text[0].isupper(),
    "report": lambda query: "\n" in query.text,
    "hints": lambda query: query.hints is not None,
    "hints agree": _hints_agree,
}
