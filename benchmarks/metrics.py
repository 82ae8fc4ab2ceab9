"""How an answer from an application is scored."""

from collections.abc import Sequence

from benchmarks.quality import DEPTH, Place, Query
from benchmarks.tools import Answer, Result

MAX_LINES_AWAY = 20  # from a target to the line that an editor jumps to
TOP_FOR_REPORTS = 5
TOP_FOR_ANSWERED = 3


def scores(query: Query, answer: Answer) -> dict[str, float]:
    """The answer's score by each metric of the query's suite."""
    results, targets = answer.results, query.targets
    match query.suite:
        case "reports":
            return {
                "function in top 5": finds_functions(results, targets),
                "file in top 5": finds_files(results, targets),
            }
        case "messages" | "constants":
            return {"first, at its line": is_first_at_its_line(results, targets[0])}
        case "foreign":
            return {} if answer.weak is None else {"weak": answer.weak}
    values = {"MRR@10": reciprocal_rank(results, targets)}
    answered = reciprocal_rank(results[:TOP_FOR_ANSWERED], targets) > 0
    if query.suite == "questions" and answered and answer.weak is not None:
        values["weak, though in top 3"] = answer.weak
    return values


def reciprocal_rank(results: Sequence[Result], targets: Sequence[Place]) -> float:
    """The targets are alternatives: the first result that lands on any of them counts."""
    for rank, result in enumerate(results[:DEPTH], 1):
        if any(lands_on(result, target) for target in targets):
            return 1 / rank
    return 0.0


def lands_on(result: Result, target: Place) -> bool:
    is_near = target.first - MAX_LINES_AWAY <= result.focus <= target.last + MAX_LINES_AWAY
    return is_near and result.place.overlaps(target)


def finds_functions(results: Sequence[Result], targets: Sequence[Place]) -> bool:
    """All targets are needed. A class takes a place, but does not count for its methods."""
    places = [result.place for result in results[:TOP_FOR_REPORTS] if result.kind != "class"]
    return all(any(place.overlaps(target) for place in places) for target in targets)


def finds_files(results: Sequence[Result], targets: Sequence[Place]) -> bool:
    distinct_paths = list(dict.fromkeys(result.place.path for result in results))
    return all(target.path in distinct_paths[:TOP_FOR_REPORTS] for target in targets)


def is_first_at_its_line(results: Sequence[Result], target: Place) -> bool:
    return any(it.place.path == target.path and it.focus == target.first for it in results[:1])
