"""Results and statuses, written for a person or a pipe."""

import shutil
import sys
from pathlib import Path
from textwrap import dedent

from sencs.cli.terminal import BOLD, DIM, GREEN, MAGENTA, has_colour, printable, styled
from sencs.engine import Engine
from sencs.excerpts import full_name, line_range, source_lines
from sencs.results import Result, Status

SNIPPET_LINES = 5


def print_results(results: list[Result], engine: Engine) -> None:
    if sys.stdout.isatty():
        print("\n\n".join(_card(result, engine) for result in results))
    else:
        print("\n".join(_row(result) for result in results))


def print_summary(root: Path, status: Status) -> None:
    counts = f"{_count(status.units, 'unit')} in {_count(status.files, 'file')}"
    skipped = f", {len(status.skipped):,} skipped" if status.skipped else ""
    print(f"{styled(str(root), MAGENTA)}: {counts}{skipped}")


def print_remarks(status: Status) -> None:
    for label, remarks in (("skipped", status.skipped), ("degraded", status.degraded)):
        for remark in remarks:
            print(f"{label} {styled(_shown(remark.path), MAGENTA)}: {printable(remark.reason)}")


def _row(result: Result) -> str:
    place = f"{_shown(result.path)}:{result.selection.line + 1}:{result.selection.column + 1}"
    explanation = f"  [{_explanation(result)}]" if result.reasons else ""
    return printable(f"{place}: {result.signature or result.name}{explanation}")


def _card(result: Result, engine: Engine) -> str:
    place = (
        f"{styled(_shown(result.path), MAGENTA)}:{styled(str(result.selection.line + 1), GREEN)}"
    )
    rows = [f"{place}  {styled(full_name(result), BOLD)}  {styled(result.kind, DIM)}"]
    if result.reasons:
        rows.append(styled(f"       {_explanation(result)}", DIM))

    # From the name on: decorators and annotations say little about a definition.
    first = result.selection.line
    end = min(line_range(result).stop, first + SNIPPET_LINES)
    lines = source_lines(engine, result.path)[first:end]
    code = dedent("\n".join(line.expandtabs(4) for line in lines))
    width = max(shutil.get_terminal_size().columns - 7, 20)
    for number, line in enumerate(_highlighted(code, result.language, width), first + 1):
        rows.append(f"{styled(f'{number:5}', DIM)}  {line}")
    return "\n".join(rows)


def _highlighted(code: str, language: str, width: int) -> list[str]:
    """The lines of some code, each cut to a width."""
    lines = [printable(line[:width])[:width] for line in code.rstrip().split("\n")]
    if not has_colour():
        return lines
    from pygments import highlight
    from pygments.formatters.terminal import TerminalFormatter
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    try:
        lexer = get_lexer_by_name(language, stripnl=False, startinline=True)
    except ClassNotFound:
        return lines
    return highlight("\n".join(lines), lexer, TerminalFormatter()).split("\n")[: len(lines)]


def _explanation(result: Result) -> str:
    shares = ", ".join(f"{signal} {share:+.3f}" for signal, share in result.reasons)
    return f"score {result.score:.3f}: {shares}"


def _shown(path: Path) -> str:
    here = Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
