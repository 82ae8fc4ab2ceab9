"""A function's dependence graph as text, JSON or Mermaid. Lines count from 1."""

import json
import re
from collections.abc import Collection, Sequence

from sencs.analysis import Graph, Span
from sencs.cli.source import source_rows
from sencs.cli.terminal import BOLD, DIM, printable, styled
from sencs.search.excerpts import numbered_lines
from sencs.search.marks import Marker
from sencs.terms.words import sequence_words


def as_text(graph: Graph) -> str:
    rows = [styled(graph.name, BOLD)]
    for node in graph.nodes:
        rows.append(f"{node.id:4}  {styled(f'line {node.line + 1}', DIM)}  {printable(node.text)}")
        targets: dict[str, list[str]] = {}
        for edge in graph.edges:
            if edge.source == node.id:
                label = f"{edge.kind} {edge.variable}" if edge.variable else edge.kind
                targets.setdefault(label, []).append(str(edge.target))
        for label, ids in targets.items():
            rows.append(styled(f"        {label} -> {', '.join(ids)}", DIM))
    rows += ["", styled("sequence", BOLD), printable(" ".join(sequence_words(graph.sequence)))]
    return "\n".join(rows)


def as_json(graph: Graph) -> str:
    return json.dumps(
        {
            "name": graph.name,
            "nodes": [{"id": it.id, "line": it.line + 1, "text": it.text} for it in graph.nodes],
            "edges": [edge._asdict() for edge in graph.edges],
            "sequence": sequence_words(graph.sequence),
        }
    )


def as_mermaid(graph: Graph) -> str:
    rows = [f'n{node.id}["{_label(f"L{node.line + 1} {node.text}")}"]' for node in graph.nodes]
    for edge in graph.edges:
        arrow = f'-.->|"{_label(edge.variable)}"|' if edge.variable else "-->"
        rows.append(f"n{edge.source} {arrow} n{edge.target}")
    return "\n    ".join(["flowchart TD", *rows])


FORMATS = {"text": as_text, "json": as_json, "mermaid": as_mermaid}


def slice_as(
    form: str,
    graph: Graph,
    source: Sequence[str],
    numbers: Collection[int],
    language: str,
    line: int,
) -> str:
    """Takes the lines of the file, those of the slice, and the one that it starts from."""
    if form == "mermaid":
        return as_mermaid(_part(graph, numbers))
    if form == "json":
        lines = [{"line": number + 1, "text": source[number]} for number in sorted(numbers)]
        return json.dumps({"name": graph.name, "lines": lines})
    focus = Span(line, 0, line, 0)
    return "\n".join(source_rows(numbered_lines(source, numbers), language, Marker(), focus))


def _part(graph: Graph, numbers: Collection[int]) -> Graph:
    """The part of a graph that lies on some lines."""
    nodes = [node for node in graph.nodes if node.line in numbers]
    kept = {node.id for node in nodes}
    edges = [edge for edge in graph.edges if edge.source in kept and edge.target in kept]
    return graph._replace(nodes=nodes, edges=edges)


def _label(text: str) -> str:
    """Entity codes for whatever Mermaid, Markdown or HTML might act on."""
    return re.sub(r"[^\w (),.=+/-]|(?<![^\W_])_|_(?![^\W_])", _entity, printable(text))


def _entity(match: re.Match[str]) -> str:
    return f"#{ord(match[0])};"
