"""Cuts parsed code into units, so that each of its lines belongs to one."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from sencs.analysis import parsing
from sencs.analysis.captures import capture
from sencs.analysis.docs import Comments, doc_text, summary
from sencs.analysis.graph import Graph, graph
from sencs.analysis.language import Language
from sencs.analysis.masks import Extent
from sencs.analysis.memo import Sequencer
from sencs.analysis.outline import Definition, Member, outline
from sencs.analysis.parsing import Parse
from sencs.analysis.passages import BLOCK_LINES
from sencs.analysis.source import MAX_NAME, MAX_SIGNATURE, Source, find_word, one_line
from sencs.analysis.unit import Span, Unit

_GENERIC = re.compile(r"(?!operator)([\w:.]++)<.*>")


def units(
    data: bytes, stem: str, language: Language, parse: Parse, sequence: Sequencer
) -> list[Unit]:
    """The module's blocks, then its definitions, each in source order."""
    source, module, found = _read(data, language, parse)
    return [*_blocks(module, stem, source), *(_unit(*each, source, sequence) for each in found)]


def graphs(data: bytes, language: Language) -> list[tuple[Span, Callable[[], Graph]]]:
    """Each function in source order: where it is, and how to build its graph."""
    source, _, found = _read(data, language, parsing.parse)
    return [
        (source.span(d.start, d.end), partial(graph, _spell(d.names, source), d, source))
        for d, _ in found
        if d.kind == "function"
    ]


def _read(data: bytes, language: Language, parse: Parse) -> tuple[Source, Definition, list[Member]]:
    captures = capture(data, language, parse)
    source = Source(data, captures)
    comments = Comments(source, captures["comment"])
    module, members = outline(source, captures)
    found = [member for member in members if _settle(*member, source, comments)]
    module.docs = module.docs or comments.opening({doc for d, _ in found for doc in d.docs})
    return source, module, found


def _settle(definition: Definition, parent: Definition, source: Source, comments: Comments) -> bool:
    """Finds a definition's doc, and so whether it is a unit."""
    if _spell(definition.names, source) and definition.kind not in ("extension", "namespace"):
        definition.end = _end_of_code(definition, source)
        definition.docs = definition.docs or comments.above(definition.start)
        if definition.kind == "constant":
            definition.docs = definition.docs + comments.beside(definition.end)
        if definition.kind != "prototype":
            definition.is_unit = True
        elif definition.docs and parent.kind != "function":
            definition.kind, definition.is_unit = "function", True
    return definition.is_unit


def _end_of_code(definition: Definition, source: Source) -> int:
    """Where a body has no closer, a grammar may run it on over the next definition's doc."""
    start, end = definition.start, definition.end
    if source.code[end - 1] > ord(" "):
        return end
    end = start + len(source.code[start:end].rstrip())
    return max([end, *(doc_end for _, doc_end in definition.docs + definition.names)])


def _unit(definition: Definition, parent: Definition, source: Source, sequence: Sequencer) -> Unit:
    kind = definition.kind
    is_function = kind == "function"
    if is_function and (definition.owner or parent.has_methods):
        kind = "method"
    if definition.owner:
        container = _spell([definition.owner], source)
    else:
        container = _spell(parent.names, source)
    members = list(_members(definition)) if definition.members else []
    code = [source.data[start:end] for start, end in _own_text(definition, members)]
    for member in members:
        code.append(_spell(member.names, source).encode())
    doc = doc_text(source, definition.docs) if definition.docs else ""
    return Unit(
        name=_spell(definition.names, source),
        container=container or None,
        kind=kind,
        signature=_signature(definition, source),
        summary=summary(doc) if doc else "",
        range=source.span(definition.start, definition.end),
        selection=source.span(*definition.names[0]),
        doc=doc.encode(),
        code=b" ".join(code),
        sequence=sequence(definition, source) if is_function else b"",
    )


def _spell(parts: list[Extent], source: Source) -> str:
    """A name without its quotes or type arguments."""
    if not parts:
        return ""
    if len(parts) == 1 and (word := source.code[slice(*parts[0])]).replace(b"_", b"").isalnum():
        return word[:MAX_NAME].decode()
    name = one_line(b" ".join([source.code[start:end].strip(b"\"'`") for start, end in parts]))
    generic = _GENERIC.fullmatch(name)
    return (generic[1] if generic else name)[:MAX_NAME]


def _signature(definition: Definition, source: Source) -> str:
    """From the line of the name, which leaves out decorators, up to the body."""
    name = definition.names[0][0]
    body = definition.body
    end = body.start if body else definition.end
    start = max(definition.start, source.line_starts[source.line(name)] if name < end else 0)
    header = source.code[start : min(end, start + 4 * MAX_SIGNATURE)]
    return one_line(header).rstrip(" {:;=")[:MAX_SIGNATURE]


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
    names = [_spell(member.names, source).encode() for member in members]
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
    for extent in extents:
        start, end = source.trim(*extent)
        while find_word(source.data, start, end):
            cut = min(end, source.lines_after(start, BLOCK_LINES))
            if find_word(source.data, start, cut):
                yield source.trim(start, cut)
            start = cut
