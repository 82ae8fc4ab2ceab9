"""Unwraps the Rust macros that hold items, since the grammar reads a macro as bare tokens."""

import re
from collections.abc import Iterator

from sencs.analysis.masks import Extent, cover

_ATTRIBUTE = rb"#!?\[(?:[^][]|\[[^][]*+\])*+\]"
_ITEM = (
    rb"(?:\s|//.*+|%s)*+(?:pub(?:\([\w: ]++\))? )?"
    rb"(?:(?:async |unsafe |const )*+(?:fn|struct|enum|trait|mod|static|use) \w"
    rb"|impl[ <]|const \w++:)"
) % _ATTRIBUTE
_CONDITION = rb"if\s++%s\s*+\{" % _ATTRIBUTE
# What `quote!` holds is the text of other code, and `bitflags!` has a syntax of its own.
_OPENER = re.compile(
    rb"^[ \t]*+(?![\w:]*(?:quote|bitflags))[\w:]++! ?\{(?=(?:\s*+%s)?%s)" % (_CONDITION, _ITEM),
    re.MULTILINE,
)
_BRANCH = re.compile(rb"\s*+(?:(?:else\s++)?%s|else\s*+\{)" % _CONDITION)
_BRACE_OR_LITERAL = re.compile(
    rb"""[{}]|//.*|/\*(?s:.*?)(?:\*/|\Z)|r(#++)"(?s:.*?)(?:"\1|\Z)|"(?:[^"\\]|\\(?s:.))*+"?|'\\?.'"""
)
_LAZY_STATIC = re.compile(rb"(?<=static )ref(?= )")


def mask(data: bytes) -> bytes:
    """Leaves only the items of `name! { ... }`, and of each branch of `cfg_if! { ... }`."""
    if b"! {" not in data and b"!{" not in data:
        return data
    openers = [opener.span() for opener in _OPENER.finditer(data)]
    if not openers:
        return data
    closers = _closing_braces(data)
    hidden = [extent for opener in openers for extent in _wrapping(opener, data, closers)]
    return cover(data, hidden + [word.span() for word in _LAZY_STATIC.finditer(data)])


def _wrapping(opener: Extent, data: bytes, closers: dict[int, Extent]) -> Iterator[Extent]:
    """What opens and closes a macro, and each of its branches."""
    if opener[1] not in closers:
        return
    yield from (opener, closers[opener[1]])
    offset = opener[1]
    while (branch := _BRANCH.match(data, offset)) and branch.end() in closers:
        yield from (branch.span(), closers[branch.end()])
        offset = closers[branch.end()][1]


def _closing_braces(data: bytes) -> dict[int, Extent]:
    """Each `}`, by the offset just after its `{`."""
    closers, opened = {}, []
    for token in _BRACE_OR_LITERAL.finditer(data):
        if token[0] == b"{":
            opened.append(token.end())
        elif token[0] == b"}" and opened:
            closers[opened.pop()] = token.span()
    return closers
