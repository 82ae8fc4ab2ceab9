"""Doc comments: finding the one above a definition, and reducing it to a summary."""

import re
from bisect import bisect_right

from sencs.analysis.masks import Extent
from sencs.analysis.source import Source

_MAX_SUMMARY = 300

_QUOTED = re.compile(r"""[a-zA-Z]{0,2}("{3}|'{3}|"|')(.*)\1""", re.DOTALL)
# A Julia docstring opens with an indented example of a call, and says what it does after that.
_USAGE_FIRST = re.compile(r"\A\n((?: {4}.*\n)++)\n(\S(?s:.*))")
_MARGIN = re.compile(
    r"^[ \t]*(?:/\*+!?<?|//+!?<?|\*+(?![/)])|#=|#+(?!>)|<#|\(\*+(?=\s)"
    r"|--\[=*\[|(?:--+|\{-)(?: ?[|^])?|=begin|=end)[ \t]?",
    re.M,
)
_CLOSER = re.compile(r"(?:\*/|(?<!\S)(?:\*\)|-\})|#>|=#|^[ \t]*\]=*\])[ \t]*$", re.M)
_LEAD = re.compile(
    r"^(?:[@\\](?:brief|desc|description|summary|file|fileoverview|notice|dev|title)\b"
    r"|(?i:\.synopsis|\.description)$|=(?:head\d|item|over|pod|cut)\b.*"  # PowerShell, Perl
    r"|\W*$|[=#]+ |(?:Public|Internal): )"
)
_SECTION = re.compile(
    r"[@\\](?![acp] |ref )\w|:\w[^:]*:(?!`)|- \w+( \w+)?:|```|>>>|<(?:param|returns|remarks)"
    r"|\.[A-Z]{4}"  # PowerShell's .PARAMETER
)
_MARKUP = re.compile(
    r"\{@\w+\s+#?([^}]*)\}"  # {@link Name}
    r"""|<\w+ (?:cref|name|langword)="([^"]*)"\s*/>"""  # <see cref="Name"/>
    r"|\[`?([^\]`]+)(?:`?\](?:\([^)]*\)|\[[^]]*\])|`\])"  # [text](address) and [`Name`]
    r"|(?::[\w:]+:)?`+~?([^`]*)`+"  # `code` and :role:`code`
    r"|\*\*([^*]+)\*\*"
    r"|\B\+([\w.:?]+)\+\B"  # +name+
    r"|[@\\](?:[acp]|ref) "  # @p name
    r"|</?(?:summary|para|p|c|code|b|i|em|tt|strong|br|a|see|pre|inheritdoc)\b[^>]*>"
)
_may_have_markup = re.compile(r"[@<[`*+\\]").search
_SENTENCE_END = re.compile(r"[.!?。](?:(?<=。)|(?<!\be\.g.)(?<!\bi\.e.)(?=\s))")
_is_space = re.compile(rb"\s*+").fullmatch
_SEPARATOR = re.compile(rb"[,; \t]++")
_BOILERPLATE = re.compile(rb"(?i)^#!|copyright|spdx-|licensed|-\*-|frozen_string_literal")


class Comments:
    """A file's runs of comments: those that have their lines to themselves, with no gap between."""

    def __init__(self, source: Source, comments: list[Extent]) -> None:
        self._source = source
        self._runs: list[Extent] = []
        self._trailing: dict[int, int] = {}  # the end of each comment that follows code, by start
        for start, end in comments:
            if source.data.startswith(b"#!", start):
                continue
            end -= source.data.startswith(b"\n", end - 1)
            if not self._opens_line(start):
                self._trailing[start] = end
                continue
            line_comment = not source.data.startswith(b"/*", start)
            if line_comment and self._runs and self._adjoins(self._runs[-1][1], start):
                start = self._runs.pop()[0]
            self._runs.append((start, end))
        self._ends = [end for _, end in self._runs]

    def above(self, offset: int) -> list[Extent]:
        """The run that ends just before a definition, if any."""
        index = bisect_right(self._ends, offset) - 1
        if index < 0:
            return []
        start, end = self._runs[index]
        # `/**` declares itself a doc, so a blank line may follow, unless it opens the file.
        blank_lines = int(start > 0 and self._source.data.startswith(b"/**", start))
        return [(start, end)] if self._adjoins(end, offset, blank_lines) else []

    def beside(self, offset: int) -> list[Extent]:
        """The comment that follows a definition on its last line, if any."""
        separator = _SEPARATOR.match(self._source.data, offset)
        start = separator.end() if separator else offset
        return [(start, self._trailing[start])] if start in self._trailing else []

    def opening(self, taken: set[Extent]) -> list[Extent]:
        """The file's own doc: a run before any code that is neither a licence nor taken."""
        for start, end in self._runs[:10]:
            if self._source.code[:start].replace(b"<?php", b"").strip() or (start, end) in taken:
                break
            if not _BOILERPLATE.search(self._source.data[start:end]):
                return [(start, end)]
        return []

    def _opens_line(self, offset: int) -> bool:
        source = self._source
        return bool(_is_space(source.data, source.line_starts[source.line(offset)], offset))

    def _adjoins(self, end: int, start: int, blank_lines: int = 0) -> bool:
        between = self._source.data[end : min(start, end + 200)]
        return between.count(b"\n") <= 1 + blank_lines and not between.strip()


def doc_text(source: Source, extents: list[Extent]) -> str:
    """A doc without its quotes or comment markers."""
    raw = b"\n".join([source.data[start:end].rstrip() for start, end in extents])
    text = raw.decode("utf-8", "ignore")
    if quoted := _QUOTED.fullmatch(text):
        usage = _USAGE_FIRST.match(quoted[2])
        return (f"{usage[2]}\n{usage[1]}" if usage else quoted[2]).strip()
    return _CLOSER.sub("", _MARGIN.sub("", text)).strip()


def summary(doc: str) -> str:
    """The first sentence of the first paragraph, free of markup."""
    lines: list[str] = []
    for raw in doc[: 4 * _MAX_SUMMARY].split("\n"):
        line = _LEAD.sub("", raw.strip()).strip()
        if _SECTION.match(line) or (lines and not line):
            break
        if line:
            lines.append(line)
    text = " ".join(lines)
    if _may_have_markup(text):
        text = _MARKUP.sub(lambda markup: "".join(markup.groups("")), text)
    text = " ".join(text.split())
    end = _SENTENCE_END.search(text)
    return (text[: end.end()] if end else text)[:_MAX_SUMMARY]
