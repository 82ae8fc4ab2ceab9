"""Compares what the analysis makes of a snippet with what a test expects, both as plain text."""

import re
from collections import Counter
from pathlib import Path
from textwrap import dedent

from sencs.analysis import Graph, Unit, analyse, detect, graph_at
from sencs.analysis.source import encode

FIXTURES = Path(__file__).with_name("fixtures")

_DOC_MARKERS = re.compile(rb"""=begin|=end|\b[a-zA-Z]{1,2}(?=["'])""")


def units_of(name: str, code: str) -> list[Unit]:
    return analyse(_snippet(code), name, detect(name))


def check_text_is_kept(text: str, units: list[Unit]) -> None:
    """Expects each line of `code` to come from its line of the file, and no word to be lost."""
    lines = encode(text).split(b"\n")
    missing = [_letters(line) for line in lines]
    for unit in units:
        code = unit.code.split(b"\n")
        height = unit.range.end_line - unit.range.line + 1
        assert height <= len(code) <= height + (unit.kind == "module"), unit
        for number, line in enumerate(code[:height], unit.range.line):
            assert all(word in lines[number] for word in line.split()), (unit, line)
            missing[number] -= _letters(line)
    # A doc is not kept by line, and loses its markers. A syntax error may split a word in two.
    in_docs = _letters(b" ".join(unit.doc for unit in units))
    lost = sum(missing, Counter()) - in_docs
    markers = b"".join(_DOC_MARKERS.findall(encode(text)))
    assert not lost - _letters(markers), [lines[n] for n, left in enumerate(missing) if left]


def _letters(text: bytes) -> Counter:
    return Counter(re.sub(rb"\W", b"", text))


def graph_of(name: str, code: str) -> Graph:
    """The graph of the snippet's first function."""
    first = next(unit for unit in units_of(name, code) if unit.sequence)
    return graph_at(_snippet(code), name, detect(name), first.selection.line)


def check_units(fixture: str, expected: str) -> None:
    """Expects a line for each function and type: `first-last kind container.name: summary`."""
    units = units_of(fixture, (FIXTURES / fixture).read_text("utf-8"))
    _compare([_row(unit) for unit in units if unit.kind not in ("module", "constant")], expected)


def check_constants(name: str, code: str, expected: str) -> None:
    """Like `check_units`, but of a snippet, and with its constants too."""
    _compare([_row(unit) for unit in units_of(name, code) if unit.kind != "module"], expected)


def check_graph(name: str, code: str, expected: str) -> None:
    """Expects a line for each node: `id text | control targets | variable>target ...`.

    The two lists of edges are left out from the right when they are empty.
    """
    graph = graph_of(name, code)
    actual = []
    for node in graph.nodes:
        edges = [edge for edge in graph.edges if edge.source == node.id]
        control = [str(edge.target) for edge in edges if edge.kind == "control"]
        data = [f"{edge.variable}>{edge.target}" for edge in edges if edge.kind == "data"]
        actual.append(" ".join([str(node.id), node.text, "|", *control, "|", *data]).rstrip("| "))
    _compare(actual, expected)


def _row(unit: Unit) -> str:
    lines = f"{unit.range.line + 1}-{unit.range.end_line + 1}"
    full_name = ".".join(filter(None, (unit.container, unit.name)))
    return f"{lines} {unit.kind} {full_name}" + (f": {unit.summary}" if unit.summary else "")


def _snippet(text: str) -> str:
    return dedent(text).lstrip("\n")


def _compare(actual: list[str], expected: str) -> None:
    assert actual == _snippet(expected).rstrip().split("\n"), "got:\n" + "\n".join(actual)
