"""Program slices: the lines of a function that one line depends on, or that depend on it."""

import re
from collections import defaultdict, deque
from collections.abc import Sequence

from sencs.analysis.graph import Graph

_BARE_ARM = re.compile(r"[\s}]*(else|finally|ensure|default)\b")  # it has no node of its own


def slice_at(
    graph: Graph, source: Sequence[str], line: int, *, forward: bool = False
) -> dict[int, int]:
    """Each line of the slice, with its distance from `line` in edges.

    `source` is the lines of the whole file. The slice is empty if `line` holds no statement.
    """
    starts = [node.id for node in graph.nodes if line in node.lines]
    steps = _walk(_dependents(graph) if forward else _dependencies(graph), starts)
    distances: dict[int, int] = {}
    for node, distance in steps.items():  # the nearest come first
        for number in graph.nodes[node].lines:
            distances.setdefault(number, distance)
    if not forward:
        # Without its `else` or its `with`, a statement would seem to lie in some other block.
        headers = _enclosing_headers(graph, source)
        for node, distance in steps.items():
            number = graph.nodes[node].line
            while number in headers:
                number = headers[number]
                distances[number] = min(distances.get(number, distance + 1), distance + 1)
    return distances


def _dependents(graph: Graph) -> dict[int, list[int]]:
    dependents = defaultdict(list)
    for edge in graph.edges:
        dependents[edge.source].append(edge.target)
    return dependents


def _dependencies(graph: Graph) -> dict[int, list[int]]:
    """What follows `if bad: return` needs the `return` as well as the `if`."""
    jumps = defaultdict(list)  # that each condition decides
    for edge in graph.edges:
        if edge.kind == "control" and edge.source and graph.nodes[edge.target].is_jump:
            jumps[edge.source].append(edge.target)
    dependencies = defaultdict(list)
    for edge in graph.edges:
        dependencies[edge.target].append(edge.source)
        if edge.kind == "control":
            dependencies[edge.target] += [jump for jump in jumps[edge.source] if jump < edge.target]
    return dependencies


def _walk(neighbours: dict[int, list[int]], starts: list[int]) -> dict[int, int]:
    """Breadth first: the nodes that are reached, and in how many steps."""
    steps, queue = dict.fromkeys(starts, 0), deque(starts)
    while queue:
        node = queue.popleft()
        for neighbour in neighbours.get(node, ()):
            if neighbour not in steps:
                steps[neighbour] = steps[node] + 1
                queue.append(neighbour)
    return steps


def _enclosing_headers(graph: Graph, source: Sequence[str]) -> dict[int, int]:
    """For the first line of each statement, the line that opens its block, by indentation."""
    firsts = {node.line for node in graph.nodes}
    headers: dict[int, int] = {}
    open_blocks: list[tuple[int, int]] = []  # the indentation and the line of each header
    for number in range(min(firsts), max(firsts) + 1):
        text = source[number]
        is_arm = bool(_BARE_ARM.match(text))
        if number not in firsts and not is_arm:
            continue
        indentation = len(text) - len(text.lstrip())
        while open_blocks and open_blocks[-1][0] >= indentation:
            sibling_indentation, sibling = open_blocks.pop()
            if is_arm and sibling_indentation == indentation:
                headers[number] = sibling  # an `else` needs its `if`, and a `finally` its `try`
        if open_blocks:
            headers.setdefault(number, open_blocks[-1][1])
        open_blocks.append((indentation, number))
    return headers
