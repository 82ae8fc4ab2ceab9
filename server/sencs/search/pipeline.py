"""A search from top to bottom: read the query, retrieve, score, group, load text, focus."""

from typing import NamedTuple

from sencs.errors import EngineError
from sencs.results import MAX_HINTS_LENGTH, MAX_QUERY_LENGTH, Answer, Filters
from sencs.search import notes
from sencs.search.evidence import Evidence
from sencs.search.exact import find_exact, quoted_text
from sencs.search.focus import with_focus
from sencs.search.hits import Hit, group, present
from sencs.search.narrowing import narrow
from sencs.search.query import read_query
from sencs.search.retrieve import CANDIDATES, retrieve
from sencs.search.scope import Scope
from sencs.search.score import Ranker
from sencs.search.texts import Texts

GUESSES = 3  # all that a query gets if its best score is below 0


class Request(NamedTuple):
    query: str
    limit: int
    filters: Filters
    hints: tuple[str, ...] = ()
    explain: bool = False


def search(ranker: Ranker, scope: Scope, request: Request) -> Answer:
    _check(request)
    text, filters = narrow(request.query, request.filters)
    snapshot, filter_notes = scope.snapshot(filters)
    encoder, texts = ranker.encoder, Texts(snapshot)
    hits: list[Hit] = []
    weak, query_notes = False, []

    if quoted := quoted_text(text):
        hits = find_exact(snapshot, encoder.bundle.lexicon, texts, quoted, request.limit)
    elif text.strip() and snapshot.size:
        query = read_query(encoder, snapshot, text, request.hints)
        # Several passages of one definition make one result, so a long list needs some to spare.
        candidates = retrieve(snapshot, query, max(CANDIDATES, request.limit * 3 // 2))
        evidence = Evidence(
            ranker.cross_encoder, encoder.bundle, snapshot, texts, query, candidates
        )
        shares = ranker.score(evidence)
        hits = group(candidates, shares, ranker.reasons if request.explain else (), request.limit)
        weak = _is_weak(evidence, hits)
        if hits and hits[0].score < 0:
            hits = hits[:GUESSES]
        hits = with_focus(evidence, hits)
        query_notes = notes.on_language(evidence)
        if request.explain and query.guesses:
            query_notes.append(f"guessed hints: {' '.join(query.guesses.words)}")

    results = present(snapshot, texts, hits)
    snapshot.release()
    said = (*filter_notes, *query_notes, *scope.notes(), encoder.bundle.device_note)
    weak = weak or bool(text.strip() and not results)
    return Answer(results, scope.is_complete, weak, tuple(note for note in said if note))


def _is_weak(evidence: Evidence, hits: list[Hit]) -> bool:
    """Text that is found just as it was typed is an answer, whatever the model makes of it."""
    if any(pasted.verbatim == 1 for pasted in evidence.pasted.values()):
        return False
    return not hits or hits[0].score < evidence.bundle.manifest.weak_below


def _check(request: Request) -> None:
    if len(request.query) > MAX_QUERY_LENGTH:
        raise EngineError(f"the query is longer than {MAX_QUERY_LENGTH:,} characters")
    if sum(map(len, request.hints)) > MAX_HINTS_LENGTH:
        raise EngineError(f"the hints are longer than {MAX_HINTS_LENGTH:,} characters")
