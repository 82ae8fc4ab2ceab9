"""Answers and statuses as the JSON of docs/protocol.md. `sencs --json` prints the same."""

from collections.abc import Iterable, Sequence
from typing import Any

from sencs.analysis.unit import Span
from sencs.lsp.positions import Encoding
from sencs.results import Answer, Remark, Result, Status, Verdict

Json = dict[str, Any]

_SYMBOL_KINDS = {"module": 2, "class": 5, "method": 6, "function": 12, "constant": 14}


def answer_json(answer: Answer, encoding: Encoding = Encoding.UTF16) -> Json:
    return {
        "results": [result_json(result, encoding) for result in answer.results],
        "complete": answer.complete,
        "weak": answer.weak,
        "notes": list(answer.notes),
    }


def result_json(result: Result, encoding: Encoding = Encoding.UTF16) -> Json:
    reasons = {"reasons": dict(result.reasons)} if result.reasons else {}
    return {
        "uri": result.uri,
        "range": _range_json(result.range, result.lines, encoding),
        "selectionRange": _range_json(result.selection, result.lines, encoding),
        "focus": _range_json(result.focus, result.lines, encoding),
        "text": result.text,
        "name": result.name,
        "container": result.container,
        "kind": result.kind,
        "language": result.language,
        "signature": result.signature,
        "summary": result.summary,
        "score": result.score,
        **reasons,
    }


def symbol_json(result: Json) -> Json:
    """A result of `answer_json` as a SymbolInformation. Editors jump to the start of its range."""
    container = {"containerName": result["container"]} if result["container"] else {}
    return {
        "name": result["name"],
        "kind": _SYMBOL_KINDS.get(result["kind"], _SYMBOL_KINDS["module"]),
        "location": {"uri": result["uri"], "range": result["focus"]},
        **container,
    }


def verdict_json(verdict: Verdict) -> Json:
    return {"searched": verdict.searched, "reason": verdict.reason}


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
        "unknown": dict(status.unknown),
        **message,
    }


def _range_json(span: Span, lines: Sequence[str], encoding: Encoding) -> Json:
    def position(line: int, column: int) -> Json:
        is_wide = line < len(lines) and not lines[line].isascii()
        character = encoding.character(lines[line], column) if is_wide else column
        return {"line": line, "character": character}

    return {
        "start": position(span.line, span.column),
        "end": position(span.end_line, span.end_column),
    }


def _remarks_json(remarks: Iterable[Remark]) -> list[Json]:
    return [{"uri": remark.path.as_uri(), "reason": remark.reason} for remark in remarks]
