"""Adds passages to a long definition, so that a line deep inside it is not lost in the rest."""

from sencs.analysis.cutter import MAX_LINES, cut, filled
from sencs.analysis.masks import Extent
from sencs.analysis.source import Source, find_word
from sencs.analysis.unit import Unit

_LONG_BYTES = 2000  # a definition of this size is long, however few its lines


def with_passages(definition: Unit, own_text: list[Extent], source: Source) -> list[Unit]:
    """A definition, followed by the passages of its own text if that is long."""
    is_large = len(definition.code) > _LONG_BYTES
    if not is_large and definition.range.end_line - definition.range.line < MAX_LINES:
        return [definition]
    lines = source.join(own_text).split(b"\n")
    if len(filled(lines)) <= MAX_LINES and sum(map(len, lines)) <= _LONG_BYTES:
        return [definition]
    whole = own_text[0][0], own_text[-1][1]
    bare = definition._replace(signature="", summary="", doc=b"", sequence=b"")
    rows = [definition]
    for first, last in cut(lines):
        code = b"\n".join(lines[first : last + 1]).strip(b" \t")
        if find_word(code):
            span = source.span(*source.lines_within(whole, first, last))
            rows.append(bare._replace(range=span, code=code, part=len(rows)))
    return rows if len(rows) > 2 else [definition]
