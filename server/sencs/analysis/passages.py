"""Units for files that are not parsed: blocks of text, and the sections of a document."""

import re
from collections import defaultdict
from collections.abc import Iterator

from sencs.analysis.docs import summary
from sencs.analysis.masks import Extent
from sencs.analysis.source import MAX_NAME, MAX_SIGNATURE, Source, find_word, one_line
from sencs.analysis.unit import Unit

BLOCK_LINES = 50  # the most that one block spans
_ENOUGH_LINES = 8  # a block this long ends at the next good place

_PARAGRAPH = re.compile(rb"\n[ \t]*+\n(?=([ \t]*+)(?!end\b)[^\s)\]}])")
_CODE_LINE = re.compile(rb"^[ \t]*+[\w\x80-\xff].*", re.MULTILINE)
_HEADING = re.compile(
    rb"^[ \t]*+(?P<fence>`{3,}+|~{3,}+)(?!.*`)(?s:.*?)(?:^[ \t]*+(?P=fence)|\Z)"  # holds none
    rb"|^(?P<hashes>#{1,6})[ \t]++(?P<title>.*[^\s#])"
    rb"|(?:\A|(?<=\n\n))(?P<underlined>[\w`\x80-\xff].*)\n(?P<rule>==+|--+)[ \t]*$",
    re.MULTILINE,
)


def blocks(data: bytes, stem: str) -> Iterator[Unit]:
    """Blocks named for the file. Each shows its first line that is not a comment."""
    source = Source(data, defaultdict(list))
    for start, end in _cut(source, 0, len(data)):
        line = _CODE_LINE.search(data, start, end)
        signature = one_line(line[0][: 4 * MAX_SIGNATURE])[:MAX_SIGNATURE] if line else ""
        span = source.span(start, end)
        selection = source.span(start, start)
        yield Unit(stem, None, "module", signature, "", span, selection, b"", data[start:end], b"")


def sections(data: bytes, stem: str) -> Iterator[Unit]:
    """Markdown, cut at its headings. A section's container is the heading above it."""
    source = Source(data, defaultdict(list))
    headings = [heading for heading in _HEADING.finditer(data) if not heading["fence"]]
    ends = [*(heading.start() for heading in headings), len(data)]
    path: list[tuple[int, str]] = []  # the level and name of each heading that is open
    for heading, end in zip([None, *headings], ends, strict=True):
        name, container, title, start, body = stem, None, None, 0, 0
        if heading:
            level = len(heading["hashes"] or b"") or (1 if b"=" in heading["rule"] else 2)
            title = heading.span("title" if heading["hashes"] else "underlined")
            name = one_line(data[slice(*title)])[:MAX_NAME]
            path = [*(above for above in path if above[0] < level), (level, name)]
            container = path[-2][1] if len(path) > 1 else None
            start, body = heading.span()
        for first, last in _cut(source, start, end, BLOCK_LINES // 2):
            opening = summary(data[max(first, body) : last].decode("utf-8", "ignore"))
            span, selection = source.span(first, last), source.span(*title or (first, first))
            code = data[first:last]
            yield Unit(name, container, "module", "", opening, span, selection, b"", code, b"")
            title = None


def _cut(source: Source, start: int, end: int, enough: int = _ENOUGH_LINES) -> Iterator[Extent]:
    """Ends each block at the first of the least indented paragraphs within its reach."""
    while start < end:
        least, most = (min(end, source.lines_after(start, n)) for n in (enough, BLOCK_LINES))
        breaks = [(len(p[1]), p.end()) for p in _PARAGRAPH.finditer(source.data, least - 1, most)]
        _, cut = min([*breaks, (1, end)] if most == end else breaks, default=(0, most))
        if find_word(source.data, start, cut):
            yield source.trim(start, cut)
        start = cut
