"""Finds definitions by patterns, for languages that are little more than lists of them.

Text is cut into statements, stepping over comments, strings and whatever lies in brackets.
A statement whose start matches a rule is a definition, and gives the captures that a query would.
"""

import re
from collections import defaultdict
from typing import NamedTuple

from sencs.analysis.language import Captures
from sencs.analysis.masks import Extent, cover, fill

_MAX_DEPTH = 8  # of definitions inside definitions
_OPENERS = b"([{"
_NEXT_STATEMENT = rb"[^\s;,)\]}]"
_UNINDENTED_LINE = rb"\n(?=\w)"


class Rule(NamedTuple):
    """One form of definition."""

    kind: str  # its capture: "class", "function" or "constant"; or none, to look only inside it
    header: bytes  # matches its start; each named group is a capture: name, owner or doc
    members: str = ""  # the rules for the statements in its body, by their key in `Syntax.rules`
    end: bytes = b""  # matches its end, where that is not `Syntax.end`
    opener: bytes = rb"\{"  # matches the start of its body


class Syntax(NamedTuple):
    """All that the scanner knows of a language."""

    comment: bytes
    string: bytes
    end: bytes  # matches the end of a statement
    rules: dict[str, tuple[Rule, ...]]  # those for the top level are under "file"

    def scan(self, data: bytes) -> Captures:
        return _Scanner(self, data).run()


class _Scanner:
    def __init__(self, syntax: Syntax, data: bytes) -> None:
        self.syntax = syntax
        self.captures: Captures = defaultdict(list)
        for token in re.finditer(rb"(?P<comment>%s)|%s" % (syntax.comment, syntax.string), data):
            self.captures["comment" if token["comment"] else "text"].append(token.span())
        self.code = cover(data, self.captures["comment"])
        self.shape = cover(self.code, self.captures["text"], fill)  # a string hides its brackets
        self.bracket_ends = _bracket_ends(self.shape)

    def run(self) -> Captures:
        self.read_block((0, len(self.code)), "file", 0)
        for extents in self.captures.values():
            extents.sort()
        return self.captures

    def read_block(self, block: Extent, key: str, depth: int) -> None:
        offset, limit = block
        rules = [(rule, re.compile(rule.header)) for rule in self.syntax.rules[key]]
        next_statement = re.compile(_NEXT_STATEMENT).search
        while statement := next_statement(self.shape, offset, limit):
            start = statement.start()
            for rule, pattern in rules:
                if header := pattern.match(self.code, start, limit):
                    offset = self.read_definition(rule, header, limit, depth)
                    break
            else:
                offset = self.statement_end(start, limit, self.syntax.end)
            offset = max(offset, start + 1)

    def read_definition(self, rule: Rule, header: re.Match[bytes], limit: int, depth: int) -> int:
        """Adds its captures and those of its members, and gives its end."""
        start = header.start()
        end = self.statement_end(start, limit, rule.end or self.syntax.end)
        end = max(header.end(), start + len(self.code[start:end].rstrip()))
        for name, text in header.groupdict().items():
            if text:
                self.captures[name].append(header.span(name))
        opener = re.compile(rule.opener).search(self.code, header.end(), end)
        if rule.kind:
            self.captures[rule.kind].append((start, end))
            self.captures["body"] += [(opener.start(), end)] if opener else []
        if opener and rule.members and depth < _MAX_DEPTH:
            inside_end = end - self.shape.endswith(b"}", start, end)
            self.read_block((opener.end(), inside_end), rule.members, depth + 1)
        return end

    def statement_end(self, start: int, limit: int, end: bytes) -> int:
        """The first match of `end` that lies outside brackets."""
        next_token = re.compile(rb"(?P<end>%s)|[(\[{]" % end).search
        offset = start
        while token := next_token(self.shape, offset, limit):
            if token.lastgroup:
                return token.end()
            if token.start() not in self.bracket_ends:
                # It is half typed, so it ends before the next line that is not indented.
                line = re.compile(_UNINDENTED_LINE).search(self.shape, token.end(), limit)
                return line.start() if line else limit
            offset = self.bracket_ends[token.start()]
        return limit


def _bracket_ends(shape: bytes) -> dict[int, int]:
    """The end of each pair of brackets, by its start. Each kind is matched apart from the rest."""
    ends = {}
    for pair in (rb"[()]", rb"[\[\]]", rb"[{}]"):
        open_starts = []
        for bracket in re.finditer(pair, shape):
            if bracket[0] in _OPENERS:
                open_starts.append(bracket.start())
            elif open_starts:
                ends[open_starts.pop()] = bracket.end()
    return ends
