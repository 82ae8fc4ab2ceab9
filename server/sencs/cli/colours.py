"""Syntax colours for a few lines of code, with the query's words marked."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from pygments.console import ansiformat
from pygments.formatters.terminal import TerminalFormatter
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Token
from pygments.util import ClassNotFound

from sencs.search.marks import Marker

_MARKED = "*_red_*"  # bold and underlined, in Pygments' notation
# A few lines out of their context are bound to have what a lexer takes for errors.
_PLAIN = (Token.Error, Token.Text.Whitespace)


def coloured(lines: Sequence[str], language: str, marker: Marker) -> list[str]:
    """Takes lines that follow each other in a file."""
    styles = dict(enumerate(_styles("\n".join(lines), _lexer(language))))
    rows, start = [], 0
    for line in lines:
        for column in marker.columns(line):
            styles[start + column] = _MARKED
        row = ""
        for style, run in groupby(enumerate(line, start), key=lambda it: styles.get(it[0])):
            text = "".join(character for _, character in run)
            row += ansiformat(style, text) if style else text
        rows.append(row)
        start += len(line) + 1
    return rows


def _lexer(language: str) -> Lexer:
    try:
        return get_lexer_by_name(language, stripnl=False, startinline=True)
    except ClassNotFound:
        return get_lexer_by_name("text", stripnl=False)


def _styles(code: str, lexer: Lexer) -> Iterator[str]:
    """One for each character."""
    scheme = TerminalFormatter().colorscheme
    for kind, text in lexer.get_tokens(code):
        known = next(each for each in reversed(kind.split()) if each in scheme)
        for_light_background, _ = scheme[known]
        yield from ["" if known in _PLAIN else for_light_background] * len(text)
