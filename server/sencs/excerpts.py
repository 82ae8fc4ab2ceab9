"""How the front ends read and name what a result points at."""

from pathlib import Path

from sencs.engine import Engine
from sencs.errors import EngineError
from sencs.results import Result


def source_lines(engine: Engine, path: Path) -> list[str]:
    """A file's lines, or none if it has gone since it was indexed."""
    try:
        return split_lines(engine.text(path))
    except EngineError:
        return []


def split_lines(text: str) -> list[str]:
    # Not splitlines: a form feed or U+2028 does not end a line of source.
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def line_range(result: Result) -> range:
    """The lines that hold some of a result, counted from 0."""
    span = result.range
    ends_between_lines = span.end_column == 0 and span.end_line > span.line
    return range(span.line, span.end_line + (not ends_between_lines))


def full_name(result: Result) -> str:
    return f"{result.container}.{result.name}" if result.container else result.name
