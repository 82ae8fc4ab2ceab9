"""Cuts parsed code into units, so that each of its lines belongs to one."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from sencs.analysis import parsing
from sencs.analysis.blocks import block, code_blocks, component_blocks
from sencs.analysis.captures import capture
from sencs.analysis.docs import Comments, doc_text, summary
from sencs.analysis.graph import Graph, graph
from sencs.analysis.language import Language
from sencs.analysis.masks import Extent
from sencs.analysis.memo import Sequencer
from sencs.analysis.outline import Definition, Member, outline
from sencs.analysis.parsing import Parse
from sencs.analysis.passages import with_passages
from sencs.analysis.source import MAX_NAME, MAX_SIGNATURE, Source, one_line, outside
from sencs.analysis.unit import Role, Span, Unit

_GENERIC = re.compile(r"(?!operator)([\w:.]++)<.*>")


def units(
    data: bytes, stem: str, language: Language, parse: Parse, sequence: Sequencer
) -> list[Unit]:
    """The module's blocks, then its definitions with their passages, each in source order."""
    source, module, found = _read(data, language, parse)
    rows = _blocks(module, stem, source, language)
    for definition, parent in found:
        rows += _rows(definition, parent, source, sequence)
    return rows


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


def _rows(
    definition: Definition, parent: Definition, source: Source, sequence: Sequencer
) -> list[Unit]:
    """A definition's own row, and then its passages."""
    kind = definition.kind
    is_function = kind == "function"
    if is_function and (definition.owner or parent.has_methods):
        kind = "method"
    if definition.owner:
        container = _spell([definition.owner], source)
    else:
        container = _spell(parent.names, source)
    members = list(_members(definition)) if definition.members else []
    left_out = [member for member in members if not _is_one_line_field(member, source)]
    own_text = _own_text(definition, members, left_out)
    names = [name for member in left_out for name in member.names if name[1] <= definition.end]
    doc = doc_text(source, definition.docs) if definition.docs else ""
    unit = Unit(
        name=_spell(definition.names, source),
        container=container or None,
        kind=kind,
        signature=_signature(definition, source),
        summary=summary(doc) if doc else "",
        range=source.span(definition.start, definition.end),
        selection=source.span(*definition.names[0]),
        doc=doc.encode(),
        code=source.join(sorted(own_text + names)),
        sequence=sequence(definition, source) if is_function else b"",
    )
    return with_passages(unit, own_text, source)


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


def _is_one_line_field(member: Definition, source: Source) -> bool:
    """Such a field is a unit, and also stays in the text of its type."""
    return member.kind == "constant" and source.line(member.start) == source.line(member.end)


def _own_text(
    definition: Definition, members: list[Definition], left_out: list[Definition]
) -> list[Extent]:
    """What is left of a definition without its doc, its members' docs and some of its members."""
    holes = [*definition.docs]
    holes += [doc for member in members for doc in member.docs]
    holes += [(member.start, member.end) for member in left_out]
    return outside((definition.start, definition.end), holes)


def _blocks(module: Definition, stem: str, source: Source, language: Language) -> list[Unit]:
    """The code outside definitions. One block also has the file's doc and its members' names."""
    members = list(_members(module))
    loose = _own_text(module, members, members)
    if language.is_component:
        blocks = component_blocks(source, loose, stem)
    else:
        blocks = [unit for extent in loose for unit in code_blocks(source, extent, stem)]
    if module.docs:
        blocks = _with_doc(blocks, module.docs, stem, source)
    plain = [index for index, unit in enumerate(blocks) if unit.role == Role.CODE]
    if plain and members:
        names = " ".join(_spell(member.names, source) for member in members)
        first = blocks[plain[0]]
        blocks[plain[0]] = first._replace(code=first.code + b"\n" + names.encode())
    return blocks


def _with_doc(blocks: list[Unit], docs: list[Extent], stem: str, source: Source) -> list[Unit]:
    """Adds a unit for the file's doc, which takes in a block of code that directly follows."""
    start, end = source.trim(*docs[0])
    doc = doc_text(source, docs)
    unit = block(source, (start, end), stem)
    unit = unit._replace(
        summary=summary(doc), doc=doc.encode(), code=source.join([(start, start), (end, end)])
    )
    next_code, _ = source.trim(end, len(source.data))
    next_position = source.span(next_code, next_code)
    others = []
    for other in blocks:
        if other.selection == next_position and other.role == Role.CODE:
            span = other.range._replace(line=unit.range.line, column=unit.range.column)
            code = source.join([(start, start), (next_code, next_code)]) + other.code
            unit = unit._replace(range=span, code=code)
        else:
            others.append(other)
    return sorted([unit, *others], key=lambda each: each.range)
