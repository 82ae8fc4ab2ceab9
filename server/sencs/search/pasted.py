"""Whether a query was pasted from a line. Stems cannot tell, so the line's text is read."""

import html
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_LONGEST_LINE = 2_000
_WRAPPED_LINES = 4  # a pasted sentence may run on over this many
_FULL_LENGTH = 60  # characters of a long query that are as good as all of it
_SHORTEST_PIECE = 3
_FEWEST_WORDS = 3  # with fewer, a query may equal a string by chance
_LONGEST_VALUE = 80

_ESCAPED_QUOTE = re.compile(r"""\\(['"`])""")
_KEY = re.compile(r"^\s*[\w.-]+\s*[:=]\s*(?=[^\s'\"])")  # of a value that has no quotes
_SETTING = re.compile(
    r"""\s*(?:- )?(?:["'](?P<quoted>[\w.-]+)["']\s*(?::|=>)|(?P<key>[\w.-]+):(?:\s|$)"""
    r"|(?:[\w<>\[\]]+ ){0,5}(?P<constant>\w+)(?::[^=]{1,80})?\s*=(?!=))"
)
# What a string lies between. An apostrophe inside a word is no quote.
_EDGE = re.compile(r"""(?<!\w)'|'(?!\w)|(?<=\b[bfru])'|["`]|\\[nt]|</?[a-zA-Z][\w:-]*|[<>]""")
_PLACEHOLDER = (
    r"\{\{INSIDE\}\}|\{%INSIDE%\}|<%INSIDE%>|[#$%]?\{INSIDE\}|\\\(INSIDE\)|\$\w+"
    r"|%(?:\(\w+\)|\d+\$|<\w+>)?[-+#\d.]{0,6}[a-zA-Z@]|(?<![\w:]):[a-z_]\w*"
)
# Braces with quotes in them may be a placeholder, or else code around the string.
_PLACEHOLDERS = [
    re.compile(_PLACEHOLDER.replace("INSIDE", inside))
    for inside in (r"""[^{}'"]{0,100}?""", r"[^{}]{0,100}?")
]


class Pasted(NamedTuple):
    line: int = 0
    verbatim: float = 0.0  # 1 if the text holds the query as it is; less in another letter case
    string: float = 0.0  # how much of the query the line's own strings make up
    is_message: bool = False  # the query is one whole string, with values for its placeholders
    is_setting: bool = False  # the query is the key, or the constant, that this line sets


def judge(query: str, lines: Sequence[str], number: int) -> Pasted:
    """Looks at one line, and at those that its text may run on over."""
    if number >= len(lines):
        return Pasted()
    query = _spaced(query)
    near = " ".join(line[:_LONGEST_LINE] for line in lines[number : number + _WRAPPED_LINES])
    readings = _spaced(near), _spaced(_unescaped(near))
    # The query must start on this line, or else it is another line that has it.
    reach = len(lines[number].strip())
    is_exact = any(0 <= it.find(query) < reach for it in readings)
    verbatim = 1.0 if is_exact else 0.5 * any(query.lower() in it.lower() for it in readings)

    strings = list(_strings(lines[number][:_LONGEST_LINE]))
    covered: set[int] = set()
    for piece in {piece.strip() for string in strings for piece in string}:
        if len(piece) >= _SHORTEST_PIECE and (start := query.find(piece)) >= 0:
            covered.update(range(start, start + len(piece)))
    share = min(1.0, len(covered) / min(len(query), _FULL_LENGTH))
    is_message = any(_is_instance(query, string) for string in strings)
    return Pasted(number, verbatim, share, is_message, _sets(query, lines[number]))


def _sets(name: str, line: str) -> bool:
    """Such a line may lie deep in a table or a function, and so be no definition of its own."""
    setting = _SETTING.match(line[:_LONGEST_LINE])
    if not setting:
        return False
    constant = setting["constant"] or ""
    return name == (setting["quoted"] or setting["key"] or (constant.isupper() and constant))


def _strings(line: str) -> Iterator[list[str]]:
    """Each string of a line, as the pieces of fixed text between its placeholders."""
    line = _KEY.sub("", _unescaped(line))
    for marked in {placeholder.sub("\0", line) for placeholder in _PLACEHOLDERS}:
        for string in _EDGE.split(marked):
            yield _spaced(string).split("\0")


def _is_instance(query: str, pieces: list[str]) -> bool:
    """Whether the query is these pieces, with some value between each two."""
    if len("".join(pieces).split()) < _FEWEST_WORDS or not query.startswith(pieces[0]):
        return False
    end = len(pieces[0])
    for piece in pieces[1:-1]:
        if (start := query.find(piece, end, end + _LONGEST_VALUE + len(piece))) < 0:
            return False
        end = start + len(piece)
    if len(pieces) == 1:
        return end == len(query)
    return query.endswith(pieces[-1]) and 0 <= len(query) - len(pieces[-1]) - end <= _LONGEST_VALUE


def _spaced(text: str) -> str:
    return " ".join(text.split())


def _unescaped(text: str) -> str:
    return html.unescape(_ESCAPED_QUOTE.sub(r"\1", text))
