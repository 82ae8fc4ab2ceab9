"""Units for text outside any definition: loose code, templates, styles and bulk data."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from sencs.analysis.cutter import cut
from sencs.analysis.masks import Extent
from sencs.analysis.preamble import preamble
from sencs.analysis.source import MAX_NAME, MAX_SIGNATURE, Source, find_word, one_line, outside
from sencs.analysis.unit import Role, Span, Unit

BULK_LINES = 50

_CODE_LINE = re.compile(rb"^[ \t]*+(?:<|\{[%{] ?)?[\w\x80-\xff].*", re.MULTILINE)
# A line that opens a rule, or in the indented syntaxes one that starts with a class or an id.
_SELECTOR = re.compile(rb"^[ \t]*+([^\s{}/*;$][^{};\n]*+(?=\{)|[.#][\w-][^{};\n]*+$)", re.MULTILINE)
# What may be left between definitions, and answers nothing: `const (`, `export default {`, `end`.
_SCRAP = re.compile(
    rb"(?:[\s(){}\[\],;:]|(?:const|var|let|type|export|default|methods|computed|end)\b)++"
)
_COMPONENT_PART = re.compile(
    rb"^[ \t]*+<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1>|\Z)", re.DOTALL | re.MULTILINE
)


def block(source: Source, extent: Extent, name: str, role: Role = Role.CODE) -> Unit:
    span = source.span(*extent)
    selection = Span(span.line, span.column, span.line, span.column)
    code = source.data[slice(*extent)]
    return Unit(name, None, "module", "", "", span, selection, b"", code, b"", role)


def pieces(source: Source, extent: Extent) -> Iterator[Extent]:
    """An extent cut at its joints, without the pieces that have no word."""
    if find_word(source.data, *extent):
        for first, last in cut(source.data[slice(*extent)].split(b"\n")):
            piece = source.lines_within(extent, first, last)
            if find_word(source.data, *piece):
                yield piece


def code_blocks(source: Source, extent: Extent, stem: str) -> list[Unit]:
    """Blocks named for the file. Leading imports and a licence are set apart."""
    if not find_word(source.data, *extent):
        return []
    runs = preamble(source.data, *extent)
    found = [(source.trim(*run), Role.PREAMBLE) for run in runs if find_word(source.data, *run)]
    for rest in outside(extent, runs):
        for piece in pieces(source, rest):
            is_scrap = _SCRAP.fullmatch(source.data, *piece)
            found.append((piece, Role.PREAMBLE if is_scrap else Role.CODE))
    return [block(source, piece, stem, role) for piece, role in sorted(found)]


def text_blocks(source: Source, extent: Extent, stem: str, role: Role = Role.CODE) -> list[Unit]:
    return [block(source, piece, stem, role) for piece in pieces(source, extent)]


def with_signature(unit: Unit) -> Unit:
    """Lets a block show its first line that is not a comment."""
    line = _CODE_LINE.search(unit.code)
    signature = one_line(line[0][: 4 * MAX_SIGNATURE])[:MAX_SIGNATURE] if line else ""
    return unit._replace(signature=signature)


def style_blocks(source: Source, extent: Extent, stem: str) -> Iterator[Unit]:
    """Runs of rules. Each is named by its first selector, or else by the rule that it is in."""
    selectors = [source.trim(*rule.span(1)) for rule in _SELECTOR.finditer(source.data, *extent)]
    for start, end in pieces(source, extent):
        unit = block(source, (start, end), stem, Role.STYLE)
        index = bisect_left(selectors, (start, start))
        if index < len(selectors) and selectors[index][1] <= end:
            unit = unit._replace(selection=source.span(*selectors[index]))
        else:
            index -= 1
        if index >= 0:
            selector = one_line(source.data[slice(*selectors[index])][:MAX_NAME])
            unit = unit._replace(name=selector.rstrip(", ") or stem)
        yield unit


def component_blocks(source: Source, loose: list[Extent], stem: str) -> list[Unit]:
    """The blocks of a Vue or Svelte file: its markup, its styles and its scripts' loose code."""
    whole = 0, len(source.data)
    parts = [part for part in _COMPONENT_PART.finditer(source.data) if part[1]]
    scripts = [part.span() for part in parts if part[1] == b"script"]
    styles = [part.span() for part in parts if part[1] == b"style"]
    markup = outside(whole, scripts + styles)
    taken = outside(whole, loose)

    def loose_in(regions: list[Extent]) -> list[Extent]:
        return outside(whole, taken + outside(whole, regions))

    found: list[Unit] = []
    for extent in loose_in(scripts):
        found += code_blocks(source, extent, stem)
    for extent in loose_in(styles):
        found += style_blocks(source, extent, stem)
    for extent in loose_in(markup):
        found += text_blocks(source, extent, stem, Role.TEMPLATE)
    return sorted(found, key=lambda unit: unit.range)


def bulk_blocks(data: bytes, stem: str) -> Iterator[Unit]:
    """Blocks of a fixed number of lines, for files that are not worth a closer look."""
    lines = data.split(b"\n")
    for first in range(0, len(lines), BULK_LINES):
        code = b"\n".join(lines[first : first + BULK_LINES]).rstrip()
        if find_word(code):
            last_line = code[code.rfind(b"\n") + 1 :].decode()
            span = Span(first, 0, first + code.count(b"\n"), len(last_line))
            yield Unit(stem, None, "module", "", "", span, Span(first, 0, first, 0), b"", code, b"")
