"""Results and statuses, written for a person or a pipe."""

import shutil
import sys
from collections import Counter
from pathlib import Path
from textwrap import dedent

from sencs.cli.terminal import BOLD, DIM, GREEN, MAGENTA, has_colour, printable, styled
from sencs.results import Result, Status

SNIPPET_LINES = 5
_NAMED_FILES = 2  # with more for one reason, they are only counted
_NAMED_SUFFIXES = 6


def print_results(results: list[Result]) -> None:
    if sys.stdout.isatty():
        print("\n\n".join(_card(result) for result in results))
    else:
        print("\n".join(_row(result) for result in results))


def print_summary(root: Path, status: Status) -> None:
    counts = f"{_count(status.units, 'unit')} in {_count(status.files, 'file')}"
    skipped = f", {len(status.skipped):,} skipped" if status.skipped else ""
    print(f"{styled(str(root), MAGENTA)}: {counts}{skipped}")


def print_remarks(status: Status, *, each_file: bool) -> None:
    """One line for each reason, or else for each file."""
    is_cut = False
    for label, remarks in (("skipped", status.skipped), ("degraded", status.degraded)):
        by_reason: dict[str, list[Path]] = {}
        for remark in remarks:
            by_reason.setdefault(remark.reason, []).append(remark.path)
        for reason, paths in sorted(by_reason.items(), key=lambda item: -len(item[1])):
            is_listed = each_file or len(paths) <= _NAMED_FILES
            for what in map(_shown, paths) if is_listed else [_count(len(paths), "file")]:
                print(f"{label} {styled(what, MAGENTA)}: {printable(reason)}")
            is_cut |= not is_listed
    if status.unknown:
        suffixes = Counter(status.unknown).most_common(None if each_file else _NAMED_SUFFIXES)
        counts = ", ".join(f"{count:,} {suffix or 'with no suffix'}" for suffix, count in suffixes)
        files = _count(sum(status.unknown.values()), "file")
        more = ", ..." if len(suffixes) < len(status.unknown) else ""
        print(printable(f"left out {files} of no known kind: {counts}{more}"))
    if is_cut:
        print(styled("--list names each file, and `sencs why FILE` explains one", DIM))


def _row(result: Result) -> str:
    place = f"{_shown(result.path)}:{result.focus.line + 1}:{result.focus.column + 1}"
    explanation = f"  [{_explanation(result)}]" if result.reasons else ""
    return printable(f"{place}: {result.text}{explanation}")


def _card(result: Result) -> str:
    place = f"{styled(_shown(result.path), MAGENTA)}:{styled(str(result.focus.line + 1), GREEN)}"
    rows = [f"{place}  {styled(result.full_name, BOLD)}  {styled(result.kind, DIM)}"]
    if result.reasons:
        rows.append(styled(f"       {_explanation(result)}", DIM))

    # Never from above the name: decorators and annotations say little about a definition.
    focus = result.focus.line
    first = min(focus, max(result.selection.line, focus - SNIPPET_LINES // 2))
    end = max(focus + 1, min(result.line_range.stop, first + SNIPPET_LINES))
    lines = result.lines[first:end]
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
