"""Reads a whole file in the way that its language asks for."""

from collections.abc import Callable

from sencs.analysis import passages
from sencs.analysis.graph import Graph, sequence
from sencs.analysis.language import Language
from sencs.analysis.memo import Memo, remembering
from sencs.analysis.notebook import code_cells
from sencs.analysis.parsing import Reparse, parse
from sencs.analysis.registry import base_name
from sencs.analysis.source import encode
from sencs.analysis.unit import Span, Unit
from sencs.analysis.units import graphs, units


def analyse(
    text: str,
    name: str,
    language: Language,
    memo: Memo | None = None,
    reparse: Reparse | None = None,
) -> list[Unit]:
    """A file's module blocks, then its definitions. A notebook gives both for each cell in turn.

    Given the same `memo` for each version of a file, it builds graphs only for what changed.
    Given the same `reparse`, it parses only that.
    """
    sequencer = sequence if memo is None else remembering(memo)
    stem = base_name(name).rpartition(".")[0] or base_name(name)
    if language.notebook:
        return [
            unit._replace(range=cell.locate(unit.range), selection=cell.locate(unit.selection))
            for cell in code_cells(text)
            for unit in units(encode(cell.text), stem, language, reparse or parse, sequencer)
        ]
    if language.parsed:
        return units(encode(text), stem, language, reparse or parse, sequencer)
    if language.scan:
        return units(encode(text), stem, language, parse, lambda _function, _source: b"")
    return list((passages.sections if language.headings else passages.blocks)(encode(text), stem))


def authored(text: str, language: Language) -> str:
    """The part of a file that is analysed, which is what limits on size should judge."""
    return "\n".join(cell.text for cell in code_cells(text)) if language.notebook else text


def graph_at(text: str, name: str, language: Language, line: int) -> Graph | None:
    """The graph of the innermost function that holds a line (from 0), if there is one."""
    if language.notebook:
        pieces = [(cell.text, cell.locate) for cell in code_cells(text)]
        found = (_graph_at(code, language, line, locate) for code, locate in pieces)
        return next(filter(None, found), None)
    return _graph_at(text, language, line, lambda span: span) if language.parsed else None


def _graph_at(
    code: str, language: Language, line: int, locate: Callable[[Span], Span]
) -> Graph | None:
    for span, build in reversed(graphs(encode(code), language)):
        if locate(span).line <= line <= locate(span).end_line:
            graph = build()
            nodes = [n._replace(line=locate(Span(n.line, 0, n.line, 0)).line) for n in graph.nodes]
            return graph._replace(nodes=nodes)
    return None
