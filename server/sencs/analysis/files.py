"""Reads a whole file in the way that its language and its role ask for."""

from collections.abc import Callable, Iterable
from functools import partial

from sencs.analysis import blocks, documents, keys, masks, notebook
from sencs.analysis.entries import entries
from sencs.analysis.graph import Graph, sequence
from sencs.analysis.language import Language
from sencs.analysis.memo import Memo, remembering
from sencs.analysis.parsing import Reparse, parse
from sencs.analysis.registry import base_name, named
from sencs.analysis.roles import role_of
from sencs.analysis.source import Source, encode
from sencs.analysis.unit import Role, Span, Unit
from sencs.analysis.units import graphs, units

_DAMAGED_NOTEBOOK = Language("text", "", notebook=True)

_NEVER_PARSED = Role.MESSAGES | Role.TRANSLATION | Role.DATA


def analyse(
    text: str,
    name: str,
    language: Language,
    memo: Memo | None = None,
    reparse: Reparse | None = None,
    role: Role | None = None,
) -> list[Unit]:
    """A file's module blocks, then its definitions, each followed by its passages.

    A notebook gives these for each cell in turn. `name` is the path within the project.

    Given the same `memo` for each version of a file, it builds graphs only for what changed.
    Given the same `reparse`, it parses only that.
    """
    language, _ = reading_of(text, language)
    file_role = role_of(name, language, text) if role is None else role
    sequencer = sequence if memo is None else remembering(memo)
    if language.scan:
        sequencer = _no_sequence

    def read(code: str) -> Iterable[Unit]:
        if (language.parsed or language.scan) and not file_role & _NEVER_PARSED:
            return units(encode(code), _stem(name), language, reparse or parse, sequencer)
        return _unparsed(encode(code), _stem(name), language, file_role)

    return _read_file(text, language, file_role, read)


def analyse_as_text(
    text: str, name: str, language: Language, role: Role | None = None
) -> list[Unit]:
    """Like `analyse`, but runs no grammar: for a file on which its grammar has failed."""
    language, _ = reading_of(text, language)
    file_role = role_of(name, language, text) if role is None else role

    def read(code: str) -> Iterable[Unit]:
        return _unparsed(encode(code), _stem(name), language, file_role)

    return _read_file(text, language, file_role, read)


def reading_of(text: str, language: Language) -> tuple[Language, str]:
    """The language that a file is really read as, and why it is degraded, or else ""."""
    if language.notebook and text.strip():
        try:
            kernel = notebook.kernel_language(text)
        except ValueError as fault:
            return _DAMAGED_NOTEBOOK, f"the notebook {fault}, so it is searched as plain text"
        language = named(kernel) or Language(kernel.lower(), "")
        mask = masks.magics if language.name == "python" else language.mask
        language = language._replace(files=".ipynb", mask=mask, notebook=True)
    if language.lacks_grammar:
        reason = f"there is no grammar for {language.name}, so it is searched as blocks of text"
        return language, reason
    return language, ""


def authored(text: str, language: Language) -> str:
    """The part of a file that is analysed, which is what limits on size should judge."""
    language, _ = reading_of(text, language)
    if language == _DAMAGED_NOTEBOOK:
        return notebook.without_pictures(text)
    return "\n".join(cell.text for cell in notebook.code_cells(text)) if language.notebook else text


def graph_at(text: str, name: str, language: Language, line: int) -> Graph | None:
    """The graph of the innermost function that holds a line (from 0), if there is one."""
    return graphs_at(text, language, [line])[0]


def graphs_at(text: str, language: Language, lines: Iterable[int]) -> list[Graph | None]:
    """As `graph_at` for several lines, with one parse."""
    language, _ = reading_of(text, language)
    functions: list[tuple[Span, Callable[[], Graph]]] = []
    if language.parsed and language.notebook:
        for cell in notebook.code_cells(text):
            for span, build in graphs(encode(cell.text), language):
                functions.append((cell.locate(span), partial(_in_notebook, build, cell.locate)))
    elif language.parsed:
        functions = graphs(encode(text), language)

    def innermost(line: int) -> Graph | None:
        around = [build for span, build in functions if span.line <= line <= span.end_line]
        return around[-1]() if around else None

    return list(map(innermost, lines))


def _no_sequence(_function: object, _source: Source) -> bytes:
    return b""


def _stem(name: str) -> str:
    return base_name(name).rpartition(".")[0] or base_name(name)


def _read_file(
    text: str, language: Language, role: Role, read: Callable[[str], Iterable[Unit]]
) -> list[Unit]:
    """Reads a file, or each cell of a notebook, and gives the units the file's role."""
    if language == _DAMAGED_NOTEBOOK:
        found = read(notebook.without_pictures(text))
    elif language.notebook:
        found = [
            unit._replace(range=cell.locate(unit.range), selection=cell.locate(unit.selection))
            for cell in notebook.code_cells(text)
            for unit in read(cell.text)
        ]
    else:
        found = read(text)
    return [unit._replace(role=unit.role | role) for unit in found] if role else list(found)


def _unparsed(data: bytes, stem: str, language: Language, role: Role) -> Iterable[Unit]:
    """The units of text that no grammar reads."""
    if role & (Role.TRANSLATION | Role.DATA):
        return blocks.bulk_blocks(data, stem)
    source, whole, syntax = Source(data), (0, len(data)), language.syntax
    if role & Role.MESSAGES:  # a script that holds messages is a table much like JSON
        return entries(source, stem, syntax if syntax in keys.SCANNERS else "json", messages=True)
    if syntax in keys.SCANNERS:
        return entries(source, stem, syntax, messages=False)
    if syntax in documents.HEADINGS:
        return documents.sections(source, stem, syntax)
    if syntax == "css":
        return blocks.style_blocks(source, whole, stem)
    cut = blocks.code_blocks if language.role == Role.CODE else blocks.text_blocks
    return map(blocks.with_signature, cut(source, whole, stem))


def _in_notebook(build: Callable[[], Graph], locate: Callable[[Span], Span]) -> Graph:
    """A cell's graph, with the line numbers of the notebook's file."""

    def moved(line: int) -> int:
        return locate(Span(line, 0, line, 0)).line

    graph = build()
    nodes = [
        node._replace(line=moved(node.line), lines=tuple(map(moved, node.lines)))
        for node in graph.nodes
    ]
    return graph._replace(nodes=nodes)
