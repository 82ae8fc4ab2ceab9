"""Whether a query was pasted from a line. Stems cannot tell, so the line's text is read."""

import html
import re
from collections.abc import Sequence
from typing import NamedTuple

_LONGEST_LINE = 2_000
_WRAPPED_LINES = 4  # a pasted sentence may run on over this many
_FULL_LENGTH = 60  # characters of a long query that are as good as all of it
_SHORTEST_PIECE = 3

_ESCAPED_QUOTE = re.compile(r"""\\(['"`])""")
_KEY = re.compile(r"^\s*[\w.-]+\s*[:=]\s*(?=[^\s'\"])")  # of a value that has no quotes
# What ends the fixed text of a message: a quote, a tag, or a placeholder for a value.
_BREAK = re.compile(
    r"""(?<![^\W\d])'|'(?![^\W\d])|(?<=\b[bfru])'|["`]|\\[nt]|</?[a-zA-Z%?][^<>]{0,200}>"""
    r"|\{\{.{0,100}?\}\}|\{%.{0,200}?%\}|[#$%]?\{[^{}]{0,100}\}|\\\([^()]{0,60}\)"
    r"|%(?:\(\w+\)|\d+\$|<\w+>)?[-+#\d.]{0,6}[a-zA-Z@]|(?<![\w:]):[a-z_]\w*|\$[\w]+|[<>]"
)


class Pasted(NamedTuple):
    verbatim: float = 0.0  # 1 if the text holds the query as it is; less in another letter case
    string: float = 0.0  # how much of the query the line's own strings make up


def judge(query: str, lines: Sequence[str], number: int) -> Pasted:
    """Looks at one line, and at those that its text may run on over."""
    if number >= len(lines):
        return Pasted()
    query = " ".join(query.split())
    near = " ".join(line[:_LONGEST_LINE] for line in lines[number : number + _WRAPPED_LINES])
    readings = [" ".join(it.split()) for it in (near, _unescaped(near))]
    verbatim = max(1.0 if query in it else 0.5 * (query.lower() in it.lower()) for it in readings)

    covered: set[int] = set()
    for piece in _BREAK.split(_KEY.sub("", _unescaped(lines[number][:_LONGEST_LINE]))):
        piece = " ".join(piece.split())
        if len(piece) >= _SHORTEST_PIECE and (start := query.find(piece)) >= 0:
            covered.update(range(start, start + len(piece)))
    return Pasted(verbatim, min(1.0, len(covered) / min(len(query), _FULL_LENGTH)))


def _unescaped(text: str) -> str:
    return html.unescape(_ESCAPED_QUOTE.sub(r"\1", text))
