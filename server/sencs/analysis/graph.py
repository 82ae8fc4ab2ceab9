"""A function's dependence graph, and the sequence in which the encoder reads it."""

from typing import NamedTuple

from sencs.analysis.dependence import Uses, control_dependents, data_dependents
from sencs.analysis.flow import MAX_STATEMENTS, Flow, Statement, flow
from sencs.analysis.outline import JUMPS, Definition
from sencs.analysis.source import Source
from sencs.analysis.unit import CONTROL_EDGE, DATA_EDGE

ENCODED_EDGES = 40  # each gives a marker and a word at least, and no model reads over 80 of those
_MAX_TEXT = 1000  # bytes of one statement, which is more than the encoder reads


class Node(NamedTuple):
    """The entry (id 0), a simple statement, or the header of a compound one."""

    id: int
    line: int  # from 0
    text: str
    lines: tuple[int, ...]  # all that hold some of its code
    is_jump: bool  # such as `return` or `break`


class Edge(NamedTuple):
    source: int
    target: int
    kind: str  # "control" or "data"
    variable: str | None


class Graph(NamedTuple):
    name: str
    nodes: list[Node]
    edges: list[Edge]
    sequence: bytes  # in full; a unit's stops where the encoder does


def sequence(function: Definition, source: Source) -> bytes:
    """As much of a function's sequence as the encoder reads."""
    paths = flow(function, source)
    return _serialise(paths, *_dependents(paths, source), source, ENCODED_EDGES)


def graph(name: str, function: Definition, source: Source) -> Graph:
    paths = flow(function, source)
    control, data = _dependents(paths, source)
    nodes, edges = [], []
    for node, statement in enumerate(paths.statements):
        start, end = statement[0][0]
        line = source.line(end - len(source.code[start:end].lstrip()))
        lines = _lines(statement, source) or (line,)
        text, is_jump = _text(statement, source).decode(), statement[1].kind in JUMPS
        nodes.append(Node(node, line, text, lines, is_jump))
        edges += [Edge(node, target, "control", None) for target in control[node]]
        edges += [Edge(node, target, "data", variable.decode()) for target, variable in data[node]]
    return Graph(name, nodes, edges, _serialise(paths, control, data, source, len(edges) + 1))


def _dependents(paths: Flow, source: Source) -> tuple[list[list[int]], Uses]:
    if len(paths.statements) > MAX_STATEMENTS:
        return control_dependents(paths._replace(straight=True)), [[] for _ in paths.statements]
    return control_dependents(paths), data_dependents(paths, source)


def _serialise(
    paths: Flow, control: list[list[int]], data: Uses, source: Source, limit: int
) -> bytes:
    """Depth first from the entry: control edges before data edges, ties in source order."""
    statements = paths.statements
    pieces = []
    seen = [False] * len(statements)
    # Below the entry lie the other nodes, for code that no edge leads to.
    stack = [(node, b"", b"") for node in range(len(statements) - 1, -1, -1)]
    while stack and limit:
        node, marker, variable = stack.pop()
        if marker:
            pieces.append(marker)
            limit -= 1
        if not seen[node]:
            seen[node] = True
            pieces.append(_text(statements[node], source))
            for target, name in reversed(data[node]):
                stack.append((target, DATA_EDGE, name))
            for target in reversed(control[node]):
                stack.append((target, CONTROL_EDGE, b""))
        elif variable:
            pieces.append(variable)
        elif marker:
            limit += 1  # a bare marker is only half of what the limit counts on
    return b" ".join(pieces)


def _lines(statement: Statement, source: Source) -> tuple[int, ...]:
    numbers: set[int] = set()
    for start, end in statement[0]:
        pieces = enumerate(source.code[start:end].split(b"\n"), source.line(start))
        numbers.update(number for number, piece in pieces if piece.strip(b" \t{};"))
    return tuple(sorted(numbers))


def _text(statement: Statement, source: Source) -> bytes:
    words = []
    for start, end in statement[0]:
        words += source.code[start:end].split()
    text = b" ".join(words).rstrip(b" {:;").lstrip(b"} ")
    return text if len(text) <= _MAX_TEXT else text[:_MAX_TEXT].decode("utf-8", "ignore").encode()
