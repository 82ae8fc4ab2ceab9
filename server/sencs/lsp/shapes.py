"""Answers and statuses as the JSON of docs/protocol.md. `sencs --json` prints the same."""

from collections.abc import Iterable
from functools import cache, partial
from typing import Any

from sencs.analysis.unit import Span
from sencs.engine import Engine
from sencs.excerpts import source_lines
from sencs.lsp.positions import Encoding
from sencs.results import Answer, Remark, Result, Status

Json = dict[str, Any]

_SYMBOL_KINDS = {"module": 2, "class": 5, "method": 6, "function": 12}


def answer_json(answer: Answer, engine: Engine, encoding: Encoding = Encoding.UTF16) -> Json:
    lines_of = cache(partial(source_lines, engine))
    results = [
        _result_json(result, [] if result.ascii else lines_of(result.path), encoding)
        for result in answer.results
    ]
    return {"results": results, "complete": answer.complete}


def symbol_json(result: Json) -> Json:
    """A result of `answer_json` as a SymbolInformation."""
    container = {"containerName": result["container"]} if result["container"] else {}
    return {
        "name": result["name"],
        "kind": _SYMBOL_KINDS.get(result["kind"], _SYMBOL_KINDS["module"]),
        "location": {"uri": result["uri"], "range": result["range"]},
        **container,
    }


def status_json(status: Status) -> Json:
    message = {"message": status.message} if status.message else {}
    return {
        "state": status.state,
        "files": status.files,
        "units": status.units,
        "pending": status.pending,
        "encoded": status.encoded,
        "skipped": _remarks_json(status.skipped),
        "degraded": _remarks_json(status.degraded),
        **message,
    }


def _result_json(result: Result, lines: list[str], encoding: Encoding) -> Json:
    reasons = {"reasons": dict(result.reasons)} if result.reasons else {}
    return {
        "uri": result.path.as_uri(),
        "range": _range_json(result.range, lines, encoding),
        "selectionRange": _range_json(result.selection, lines, encoding),
        "name": result.name,
        "container": result.container,
        "kind": result.kind,
        "language": result.language,
        "signature": result.signature,
        "summary": result.summary,
        "score": result.score,
        **reasons,
    }


def _range_json(span: Span, lines: list[str], encoding: Encoding) -> Json:
    def position(line: int, column: int) -> Json:
        character = encoding.character(lines[line], column) if line < len(lines) else column
        return {"line": line, "character": character}

    return {
        "start": position(span.line, span.column),
        "end": position(span.end_line, span.end_column),
    }


def _remarks_json(remarks: Iterable[Remark]) -> list[Json]:
    return [{"uri": remark.path.as_uri(), "reason": remark.reason} for remark in remarks]
