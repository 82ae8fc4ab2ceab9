"""What the tools say, within a budget of tokens."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from sencs.results import Result
from sencs.search.excerpts import Line, numbered_lines, shortened
from sencs.searcher import Results, Searcher

Detail = Literal["excerpts", "slices", "locations", "definitions"]

RESULTS = 10
TOKENS = 700  # for so many results
DEFINITION_TOKENS = 4000
LEAST_TOKENS, MOST_TOKENS = 100, 100_000
CHARACTERS_A_TOKEN = 4

_LINE_LENGTH = 200
_DEFINITION_LINE_LENGTH = 1000
_MAX_REMARKS = 20
_WEAK = "Nothing seems to answer this well. These are the nearest."
_PARTIAL = "Still indexing: these results are partial."
_NOT_IN_A_LINE = re.compile("[\x00-\x1f\x7f\x85\u2028\u2029\ud800-\udfff]")


class _Step(NamedTuple):
    """Adds a line of a result to the answer. Steps are taken in order, while the answer fits."""

    priority: float
    rank: int
    line: int


def of_results(searcher: Searcher, results: Results, detail: Detail, tokens: int | None) -> str:
    usual = DEFINITION_TOKENS if detail == "definitions" else TOKENS
    tokens = tokens or max(usual, TOKENS * len(results) // RESULTS)
    before = [_WEAK] if results.weak and results else []
    after = [f"Note: {_one_line(note)}" for note in results.notes]
    after += [] if results.complete else [_PARTIAL]
    if not results:
        return "\n\n".join(["Nothing found.", *after])
    paths = [_shown(searcher, result.path) for result in results]
    steps = _steps(searcher, results, detail)

    def answer(step_count: int) -> str:
        chosen: dict[int, list[int]] = {}
        for step in steps[:step_count]:
            chosen.setdefault(step.rank, []).append(step.line)
        blocks = [_block(paths[rank], results[rank], it, detail) for rank, it in chosen.items()]
        if detail == "locations":
            blocks = ["\n".join(blocks)]
        if left_out := len(results) - len(chosen):
            blocks.append(f"{left_out} more did not fit in max_tokens.")
        return "\n\n".join([*before, *blocks, *after])

    budget = tokens * CHARACTERS_A_TOKEN
    counts = range(1, len(steps) + 1)
    fitting = bisect_left(counts, True, key=lambda count: len(answer(count)) > budget)
    return answer(max(fitting, 1))


def of_status(searcher: Searcher) -> str:
    status = searcher.status()
    rows = [
        f"{status.state}: {status.units} units in {status.files} files,"
        f" {status.pending} files pending",
        *(f"folder {path}" for path in searcher.paths),
    ]
    if status.message:
        rows.append(status.message)
    for label, remarks in (("skipped", status.skipped), ("degraded", status.degraded)):
        # The index may cover a project of which the agent has only one folder.
        ours = [it for it in remarks if any(map(it.path.is_relative_to, searcher.paths))]
        rows += [f"{label} {_shown(searcher, it.path)}: {it.reason}" for it in ours[:_MAX_REMARKS]]
        if len(ours) > _MAX_REMARKS:
            rows.append(f"and {len(ours) - _MAX_REMARKS} more {label}")
    return "\n".join(map(_one_line, rows))


def _steps(searcher: Searcher, results: Results, detail: Detail) -> list[_Step]:
    """First the focus of each result, and then the other lines."""
    steps = [_Step(0, rank, result.focus.line) for rank, result in enumerate(results)]
    if detail == "locations":
        return steps
    ranked = searcher.best_lines(results, slices=detail == "slices")
    further = []
    for rank, (result, best) in enumerate(zip(results, ranked, strict=True)):
        if detail == "definitions":
            rest = set(result.line_range[: len(result.lines) - result.range.line]).difference(best)
            further += [_Step(rank, rank, line) for line in best[1:] + sorted(rest)]
        else:
            # The second result gets about half as many lines as the first, the third a third.
            numbered = enumerate(best[1:], 3)
            further += [_Step(place * (rank + 1), rank, line) for place, line in numbered]
    return steps + sorted(further, key=lambda step: step.priority)


def _block(path: str, result: Result, numbers: Sequence[int], detail: Detail) -> str:
    span = result.line_range
    header = _one_line(f"{path}:{span.start + 1}-{span.stop} {result.kind} {result.full_name}")
    if detail == "locations":
        return f"{header}, line {result.focus.line + 1}"
    is_whole = detail == "definitions"
    rows = [header]
    for line in numbered_lines(result.lines, numbers, dedent=not is_whole):
        rows += ["..."] * line.after_gap
        rows.append(_row(line, result, _DEFINITION_LINE_LENGTH if is_whole else _LINE_LENGTH))
    return "\n".join(rows)


def _row(line: Line, result: Result, length: int) -> str:
    return f"{line.number + 1} {shortened(line, length, result.focus)}".rstrip()


def _shown(searcher: Searcher, path: Path) -> str:
    """From the folder that is served. With several, only the whole path is unambiguous."""
    folder, *others = searcher.paths
    return str(path) if others or path == folder else path.relative_to(folder).as_posix()


def _one_line(text: str) -> str:
    """A file's name may hold line ends, or bytes that JSON cannot carry."""
    return _NOT_IN_A_LINE.sub(lambda match: ascii(match[0])[1:-1], text)
