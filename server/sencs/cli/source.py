"""Numbered lines of source, for a terminal or a pipe."""

import shutil
import sys
from collections.abc import Sequence

from sencs.analysis import Span
from sencs.cli.terminal import DIM, GREEN, has_colour, printable, styled
from sencs.search.excerpts import Line, shortened
from sencs.search.marks import Marker

_GUTTER = 5  # columns for a line's number
_GAP = "..."


def source_rows(lines: Sequence[Line], language: str, marker: Marker, focus: Span) -> list[str]:
    """On a terminal the lines are cut to its width, and have colours."""
    is_cut = sys.stdout.isatty()
    width = max(shutil.get_terminal_size().columns - _GUTTER - 2, 20)
    runs: list[list[Line]] = []
    for line in lines:
        if line.after_gap or not runs:
            runs.append([])
        runs[-1].append(line)
    rows = []
    for run in runs:
        if run[0].after_gap:
            rows.append(styled(f"{_GAP:>{_GUTTER}}", DIM))
        texts = [_fitted(line, width, focus) if is_cut else _spaced(line.text) for line in run]
        if has_colour():
            from sencs.cli.colours import coloured  # Pygments is slow to import

            texts = coloured(texts, language, marker)
        for line, text in zip(run, texts, strict=True):
            style = GREEN if line.number == focus.line else DIM
            rows.append(f"{styled(f'{line.number + 1:{_GUTTER}}', style)}  {text}")
    return rows


def _fitted(line: Line, width: int, focus: Span) -> str:
    # Tabs and escapes take more room than they did in the file, so it may need a second cut.
    text = _spaced(shortened(line, width, focus))
    return text if len(text) <= width else printable(f"{text[: width - 1]}…")


def _spaced(text: str) -> str:
    return printable(text.expandtabs(4))
