"""Cuts Markdown, reStructuredText and AsciiDoc into sections, at their headings."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from sencs.analysis.blocks import block
from sencs.analysis.docs import summary
from sencs.analysis.masks import Extent
from sencs.analysis.passages import with_passages
from sencs.analysis.source import MAX_NAME, Source, find_word, one_line
from sencs.analysis.unit import Unit

_MARKDOWN = re.compile(
    rb"^[ \t]*+(?P<fence>`{3,}+|~{3,}+)(?!.*`)(?s:.*?)(?:^[ \t]*+(?P=fence)|\Z)"  # holds none
    rb"|^(?P<hashes>#{1,6})[ \t]++(?P<title>.*[^\s#])"
    rb"|(?:\A|(?<=\n\n))(?P<underlined>[\w`\x80-\xff].*)\n(?P<rule>==+|--+)[ \t]*$",
    re.MULTILINE,
)
_RESTRUCTURED_TEXT = re.compile(
    rb"""^(?P<over>[-=~^"'`#*+_]{3,}+\n[ \t]*+)?(?P<title>[\w`:\x80-\xff].*+)\n"""
    rb"""(?P<rule>[-=~^"'`#*+_])(?P=rule){2,}+[ \t]*+$""",
    re.MULTILINE,
)
_ASCIIDOC = re.compile(
    rb"^(?P<fence>-{4,}+|\.{4,}+)$(?s:.*?)(?:^(?P=fence)$|\Z)"
    rb"|^(?P<marks>={1,6})[ \t]++(?P<title>.*\S)",
    re.MULTILINE,
)


class Heading(NamedTuple):
    level: int
    title: Extent
    extent: Extent  # with its markers


def _markdown(data: bytes) -> Iterator[Heading]:
    for found in _MARKDOWN.finditer(data):
        if found["hashes"]:
            yield Heading(len(found["hashes"]), found.span("title"), found.span())
        elif found["rule"]:
            yield Heading(1 if b"=" in found["rule"] else 2, found.span("underlined"), found.span())


def _restructured_text(data: bytes) -> Iterator[Heading]:
    levels: dict[tuple[bytes, bool], int] = {}  # each new style of rule is one level deeper
    for found in _RESTRUCTURED_TEXT.finditer(data):
        level = levels.setdefault((found["rule"], bool(found["over"])), len(levels))
        yield Heading(level, found.span("title"), found.span())


def _asciidoc(data: bytes) -> Iterator[Heading]:
    for found in _ASCIIDOC.finditer(data):
        if found["marks"]:
            yield Heading(len(found["marks"]), found.span("title"), found.span())


HEADINGS: dict[str, Callable[[bytes], Iterator[Heading]]] = {
    "markdown": _markdown,
    "restructuredtext": _restructured_text,
    "asciidoc": _asciidoc,
}


def sections(source: Source, stem: str, syntax: str) -> Iterator[Unit]:
    """A unit for each section, with passages if it is long. Its container is the heading above."""
    data = source.data
    headings = list(HEADINGS[syntax](data))
    ends = [*(heading.extent[0] for heading in headings), len(data)]
    path: list[tuple[int, str]] = []  # the level and name of each heading that is open
    for heading, end in zip([None, *headings], ends, strict=True):
        start, body = heading.extent if heading else (0, 0)
        if not find_word(data, start, end):
            continue
        extent = source.trim(start, end)
        section = block(source, extent, stem)._replace(summary=summary(data[body:end].decode()))
        if heading:
            title = source.trim(*heading.title)
            name = one_line(data[slice(*title)])[:MAX_NAME]
            path = [*(above for above in path if above[0] < heading.level), (heading.level, name)]
            container = path[-2][1] if len(path) > 1 else None
            section = section._replace(
                name=name, container=container, selection=source.span(*title)
            )
        yield from with_passages(section, [extent], source)
