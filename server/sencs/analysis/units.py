"""Cuts a file into units, so that each of its lines belongs to one."""

import re
from collections.abc import Iterator

from sencs.analysis.captures import Extent, capture
from sencs.analysis.docs import Comments, doc_text, summary
from sencs.analysis.graph import Graph, graph, sequence
from sencs.analysis.outline import Definition, outline
from sencs.analysis.registry import Language, base_name
from sencs.analysis.source import Source, encode, find_word, one_line
from sencs.analysis.unit import Unit

BLOCK_LINES = 50  # the most that one block of a module spans
_MAX_NAME = 200
_MAX_SIGNATURE = 300
_TYPE_ARGUMENTS = re.compile(r"(?<=\w)<.*>$")


def analyse(text: str, name: str, language: Language) -> list[Unit]:
    """A file's module blocks, then its definitions, each in source order."""
    source, definitions, comments = _read(text, language)
    module = definitions[0]
    found = [d for d in definitions if _settle(d, comments)]
    module.docs = module.docs or comments.opening({doc for d in found for doc in d.docs})
    stem = base_name(name).rpartition(".")[0] or base_name(name)
    return [*_blocks(module, stem, source), *(_unit(definition, source) for definition in found)]


def graph_at(text: str, name: str, language: Language, line: int) -> Graph | None:
    """The graph of the innermost function that holds a line (from 0), if there is one."""
    source, definitions, _ = _read(text, language)
    for definition in reversed(definitions):
        holds = source.line(definition.start) <= line <= source.line(definition.end - 1)
        if holds and definition.kind == "function" and definition.names:
            return graph(_name(definition, source), definition, source)
    return None


def _read(text: str, language: Language) -> tuple[Source, list[Definition], Comments]:
    data = encode(text)
    captures = capture(data, language)
    source = Source(data, captures)
    return source, outline(source, captures), Comments(source, captures["comment"])


def _settle(definition: Definition, comments: Comments) -> bool:
    """Finds a definition's doc, and so whether it is a unit."""
    if definition.names and definition.parent and definition.kind not in ("extension", "namespace"):
        definition.docs = definition.docs or comments.above(definition.start)
        if definition.kind != "prototype":
            definition.is_unit = True
        elif definition.docs and definition.parent.kind != "function":
            definition.kind, definition.is_unit = "function", True
    return definition.is_unit


def _unit(definition: Definition, source: Source) -> Unit:
    parent = definition.parent
    assert parent is not None
    kind = definition.kind
    is_function = kind == "function"
    if is_function and (definition.owner or parent.kind in ("class", "extension")):
        kind = "method"
    if definition.owner:
        container = one_line(source.code[slice(*definition.owner)])[:_MAX_NAME]
    else:
        container = _name(parent, source)
    container = _TYPE_ARGUMENTS.sub("", container)
    members = list(_members(definition))
    code = [source.data[start:end] for start, end in _own_text(definition, members)]
    code += [_name(member, source).encode() for member in members]
    doc = doc_text(source, definition.docs) if definition.docs else ""
    return Unit(
        name=_name(definition, source),
        container=container or None,
        kind=kind,
        signature=_signature(definition, source),
        summary=summary(doc) if doc else "",
        range=source.span(*_trim(definition.start, definition.end, source)),
        selection=source.span(*definition.names[0]),
        doc=doc.encode(),
        code=b" ".join(code),
        sequence=sequence(definition, source) if is_function else b"",
    )


def _name(definition: Definition, source: Source) -> str:
    parts = [source.code[start:end].strip(b"\"'`") for start, end in definition.names]
    return one_line(b" ".join(parts))[:_MAX_NAME]


def _signature(definition: Definition, source: Source) -> str:
    """From the line of the name, which leaves out decorators, up to the body."""
    name = definition.names[0][0]
    start = max(definition.start, source.line_starts[source.line(name)])
    body = definition.body
    end = body.start if body and body.start > name else definition.end
    header = source.code[start : min(end, start + 4 * _MAX_SIGNATURE)]
    return one_line(header).rstrip(" {:;=")[:_MAX_SIGNATURE]


def _members(definition: Definition) -> Iterator[Definition]:
    """The units just inside a definition, seen through scopes that are not units themselves."""
    stack = definition.members[::-1]
    while stack:
        member = stack.pop()
        if member.is_unit:
            yield member
        else:
            stack += reversed(member.members)


def _own_text(definition: Definition, members: list[Definition]) -> list[Extent]:
    """What is left of a definition without its doc, its members and their docs."""
    holes = [*definition.docs]
    for member in members:
        holes += [(member.start, member.end), *member.docs]
    extents, start = [], definition.start
    for hole_start, hole_end in sorted(holes):
        if hole_start > start:
            extents.append((start, hole_start))
        start = max(start, hole_end)
    return [*extents, (start, max(start, definition.end))]


def _blocks(module: Definition, stem: str, source: Source) -> Iterator[Unit]:
    """The code outside definitions. The first block also has the file's doc and members' names."""
    members = list(_members(module))
    blocks: list[list[Extent]] = []
    for start, end in _pieces(_own_text(module, members), source):
        if not blocks or source.line(end) - source.line(blocks[-1][0][0]) >= BLOCK_LINES:
            blocks.append([])
        blocks[-1].append((start, end))
    if not blocks and not module.docs:
        return
    doc = doc_text(source, module.docs)
    names = [_name(member, source).encode() for member in members]
    covered = module.docs
    for block in blocks or [[]]:
        extents = covered + block
        span = source.span(min(extents)[0], max(extents)[1])
        code = b" ".join([source.data[start:end] for start, end in block] + names)
        selection = span._replace(end_line=span.line, end_column=span.column)
        yield Unit(stem, None, "module", "", summary(doc), span, selection, doc.encode(), code, b"")
        doc, names, covered = "", [], []


def _pieces(extents: list[Extent], source: Source) -> Iterator[Extent]:
    """The extents that hold words, cut so that none is longer than a block."""
    starts = source.line_starts
    for extent in extents:
        start, end = _trim(*extent, source)
        while find_word(source.data, start, end):
            cut = min(end, starts[min(source.line(start) + BLOCK_LINES, len(starts) - 1)])
            if find_word(source.data, start, cut):
                yield _trim(start, cut, source)
            start = cut


def _trim(start: int, end: int, source: Source) -> Extent:
    text = source.data[start:end].rstrip()
    end = start + len(text)
    return end - len(text.lstrip()), end
