"""Excerpts: the lines of a result that are most worth showing."""

import logging
import math
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sencs.analysis import Graph, Span, detect, named
from sencs.analysis.slices import slice_at
from sencs.errors import EngineError
from sencs.indexing.graphs import GraphBuilder
from sencs.indexing.worker import GraphJob
from sencs.results import Result
from sencs.search.marks import Marker

_PARSE_SECONDS = 3  # for all the results of an answer; those that are left get no slice
_REACH = 200  # lines from the focus, beyond which only the slice is looked at
_ABOVE = 2  # a line above the focus counts as this many times as far as one below
_WORD_WEIGHT = 1.5  # of each of the query's words in a line, against the log of its distance
_MOST_WORDS = 2

log = logging.getLogger(__name__)


class Line(NamedTuple):
    """A line of an excerpt, without the indentation that all of them share."""

    number: int  # from 0
    text: str
    margin: int  # how many characters of indentation were taken off
    after_gap: bool  # some code between it and the line before is left out


def best_lines(result: Result, marker: Marker, graph: Graph | None = None) -> list[int]:
    """The numbers of a definition's lines, the most useful first. Any start is an excerpt.

    The focus leads, and then come the lines near it and those with the query's words. Given the
    function's graph, the signature, the conditions that guard the focus and the statements that
    define its variables are near it too, wherever they stand.
    """
    focus, source = result.focus.line, result.lines
    first = max(result.line_range.start, focus - _REACH)
    stop = min(result.line_range.stop, focus + _REACH, len(source))
    below = [number for number in range(focus + 1, stop) if source[number].strip()]
    above = [number for number in range(first, min(focus, stop)) if source[number].strip()]
    distances: dict[int, float] = {number: step for step, number in enumerate(below, 1)}
    distances |= {number: _ABOVE * step for step, number in enumerate(reversed(above), 1)}
    costs = {
        number: math.log1p(distance) - _WORD_WEIGHT * min(marker.count(source[number]), _MOST_WORDS)
        for number, distance in distances.items()
    }
    if graph:
        for number, cost in _slice_costs(result, graph).items():
            costs[number] = min(costs.get(number, cost), cost)
    costs[focus] = -math.inf
    return sorted(costs, key=costs.__getitem__)


def numbered_lines(
    source: Sequence[str], numbers: Iterable[int], *, dedent: bool = True
) -> list[Line]:
    """Some lines of a file, in order."""
    ordered = sorted(number for number in numbers if number < len(source))
    filled = [source[number] for number in ordered if source[number].strip()]
    margin = min((len(text) - len(text.lstrip()) for text in filled if dedent), default=0)
    lines = []
    for previous, number in zip(ordered[:1] + ordered, ordered, strict=False):
        after_gap = any(source[between].strip() for between in range(previous + 1, number))
        text = source[number][margin:].rstrip()
        lines.append(Line(number, text, margin, after_gap))
    return lines


def shortened(line: Line, length: int, focus: Span) -> str:
    """A long line is cut at its end, or else around the focus if that lies far along it."""
    if len(line.text) <= length:
        return line.text
    column = focus.column - line.margin if line.number == focus.line else 0
    text = f"…{line.text[column - length // 4 :].lstrip()}" if column > length // 2 else line.text
    return text if len(text) <= length else f"{text[: length - 1]}…"


def graphs_of(results: Sequence[Result], builder: GraphBuilder) -> list[Graph | None]:
    """None for a result that is no function, or whose file cannot be parsed in time."""
    by_file = defaultdict(list)
    for place, result in enumerate(results):
        if result.kind in ("function", "method"):
            by_file[result.uri].append(place)
    graphs: dict[int, Graph | None] = {}
    deadline = time.monotonic() + _PARSE_SECONDS
    for places in by_file.values():
        job, seconds = _job([results[place] for place in places]), deadline - time.monotonic()
        try:
            if job and seconds > 0:
                graphs.update(zip(places, builder.build(job, seconds), strict=True))
        except EngineError as error:
            log.info("no slices for %s: %s", results[places[0]].path, error)
    return [graphs.get(place) for place in range(len(results))]


def _slice_costs(result: Result, graph: Graph) -> dict[int, float]:
    """The signature and what the focus directly needs come before any other line."""
    distances = slice_at(graph, result.lines, result.focus.line)
    cheapest = -_WORD_WEIGHT * _MOST_WORDS
    # The first line of a long statement stands for it.
    continuations = {number for node in graph.nodes for number in node.lines[1:]}
    continuations -= {node.line for node in graph.nodes}
    costs = {
        number: cheapest if distance <= 1 else math.log1p(distance)
        for number, distance in distances.items()
        if number not in continuations and number >= result.selection.line
    }
    return costs | {result.selection.line: cheapest - 1}


def _job(results: Sequence[Result]) -> GraphJob | None:
    """Takes results of one file."""
    first = results[0]
    text = "\n".join(first.lines)
    language = detect(first.path.name, text)
    if not (language and (language.notebook or language.name == first.language)):
        language = named(first.language)  # as .gitattributes may have said
    if not (language and (language.parsed or language.notebook)):
        return None
    return GraphJob(text, language, [result.focus.line for result in results])
