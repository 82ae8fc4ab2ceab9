"""Generated programs, whose dependences are worked out again from the textbook, with networkx.

The oracle never parses. It builds its flow graph from the generated tree, backwards, and shares no
code with the builder.
"""

from dataclasses import dataclass, field

import networkx as nx
from hypothesis import given, settings
from hypothesis import strategies as st

from sencs.terms.words import sequence_words
from tests.analysis.check import graph_of

ENTRY, EXIT, START = 0, "exit", "start"

variables = st.sampled_from("abc")


@dataclass
class Statement:
    kind: str
    x: str = "a"
    y: str = "a"
    then: list = field(default_factory=list)
    other: list = field(default_factory=list)
    node: int = 0


def blocks(depth, in_loop=False, may_jump=False):
    """Only the `then` of an `if` may end in a jump, so that every statement can be reached."""
    options = [st.builds(Statement, st.sampled_from(["set", "add", "call"]), variables, variables)]
    if depth:
        then, other = blocks(depth - 1, in_loop, True), blocks(depth - 1, in_loop) | st.just([])
        options += [
            st.builds(Statement, st.just("if"), variables, then=then, other=other),
            st.builds(Statement, st.just("while"), variables, then=blocks(depth - 1, True)),
        ]
    body = st.lists(st.one_of(options), min_size=1, max_size=3)
    if not may_jump:
        return body
    jumps = st.sampled_from(["return", "break", "continue"] if in_loop else ["return"])
    last = st.lists(st.builds(Statement, jumps, variables), max_size=1)
    return st.builds(list.__add__, body, last)


BRACES = {
    "function": "function f(a, b, c) {{\n{then}}}",
    "set": "{x} = {y};",
    "add": "{x} += {y};",
    "call": "g({x});",
    "if": "if ({x}) {{\n{then}}}",
    "else": " else {{\n{other}}}",
    "while": "while ({x}) {{\n{then}}}",
    "return": "return {x};",
    "break": "break;",
    "continue": "continue;",
}
TYPED = BRACES | {"function": "int f(int a, int b, int c) {{\n{then}}}"}
BARE = {kind: template.rstrip(";") for kind, template in BRACES.items()}
ENDS = BARE | {
    "if": "if {x} then\n{then}{else}end",
    "else": "else\n{other}",
    "while": "while {x} do\n{then}end",
}
GO = BARE | {"if": "if {x} {{\n{then}}}", "while": "for {x} {{\n{then}}}"}
SYNTAX = {
    "a.js": BRACES,
    "a.ts": BRACES,
    "a.c": TYPED,
    "a.cpp": TYPED,
    "a.java": BRACES | {"function": "class A {{ int f(int a, int b, int c) {{\n{then}}} }}"},
    "a.cs": BRACES | {"function": "class A {{ int f(int a, int b, int c) {{\n{then}}} }}"},
    "a.rs": BRACES | {"function": "fn f(a: T, b: T, c: T) {{\n{then}}}"},
    "a.go": GO | {"function": "func f(a, b, c T) {{\n{then}}}"},
    "a.kt": BARE | {"function": "fun f(a: T, b: T, c: T) {{\n{then}}}"},
    "a.swift": GO | {"function": "func f(a: T, b: T, c: T) {{\n{then}}}", "while": BARE["while"]},
    "a.php": {kind: template.replace("{x}", "${x}") for kind, template in BRACES.items()}
    | {"function": "<?php function f($a, $b, $c) {{\n{then}}}"}
    | {"set": "${x} = ${y};", "add": "${x} += ${y};"},
    "a.rb": ENDS | {"function": "def f(a, b, c)\n{then}end", "continue": "next"},
    "a.py": BARE
    | {"function": "def f(a, b, c):\n{then}", "if": "if {x}:\n{then}"}
    | {"else": "else:\n{other}", "while": "while {x}:\n{then}"},
}


def render(statement, syntax):
    template = syntax[statement.kind]
    otherwise = syntax["else"] if statement.other else ""
    template = (
        template.replace("{else}", otherwise) if "{else}" in template else template + otherwise
    )
    bodies = {
        part: "".join(f"  {line}\n" for s in block for line in render(s, syntax).splitlines())
        for part, block in (("then", statement.then), ("other", statement.other))
    }
    return template.format(x=statement.x, y=statement.y, **bodies)


def in_source_order(statement):
    yield statement
    for inner in statement.then + statement.other:
        yield from in_source_order(inner)


def connect(flow, block, after, jumps):
    """Adds a block's edges, given where it and each jump lead. Returns its first node."""
    for statement in reversed(block):
        node = statement.node
        if statement.kind == "if":
            targets = [
                connect(flow, arm, after, jumps) for arm in (statement.then, statement.other)
            ]
        elif statement.kind == "while":
            inside = jumps | {"break": after, "continue": node}
            targets = [connect(flow, statement.then, node, inside), after]
        else:
            targets = [jumps.get(statement.kind, after)]
        flow.add_edges_from((node, target) for target in targets)
        after = node
    return after


def control_edges(flow):
    """Control dependence is the dominance frontier of the reversed graph."""
    flow = nx.DiGraph([*flow.edges, (ENTRY, EXIT)])
    frontiers = nx.dominance_frontiers(flow.reverse(), EXIT)
    return {(a, b, "control", None) for b, above in frontiers.items() for a in above if a != b}


def data_edges(flow, statements):
    """A definition reaches what can be reached without leaving another one."""
    for name in "abc":
        writers = {s.node for s in statements if s.kind in ("set", "add") and s.x == name} | {ENTRY}
        readers = {
            s.node
            for s in statements
            if (s.x == name and s.kind in ("add", "call", "if", "while", "return"))
            or (s.y == name and s.kind in ("set", "add"))
        }
        for writer in writers:
            paths = nx.DiGraph([edge for edge in flow.edges if edge[0] not in writers])
            paths.add_edges_from((START, after) for after in flow[writer])
            yield from ((writer, n, "data", name) for n in nx.descendants(paths, START) & readers)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(blocks(3))
def test_the_builder_agrees_with_the_oracle(body):
    function = Statement("function", then=body)
    statements = list(in_source_order(function))
    for node, statement in enumerate(statements):
        statement.node = node
    flow = nx.DiGraph()
    flow.add_edge(ENTRY, connect(flow, body, EXIT, {"return": EXIT}))
    expected = control_edges(flow) | set(data_edges(flow, statements))
    for name, syntax in SYNTAX.items():
        code = render(function, syntax) + "\n"
        assert set(graph_of(name, code).edges) == expected, f"{name}:\n{code}"


@settings(max_examples=30, derandomize=True, deadline=None, database=None)
@given(blocks(2), st.randoms(use_true_random=False))
def test_the_sequence_ignores_formatting(body, random):
    code = render(Statement("function", then=body), BRACES)
    tight = "".join(code.split()).replace("function", "function ").replace("return", "return ")
    gaps = [" ", "\n\n", "\t", " /* note */ ", " // note\r\n"]
    loose = "".join(
        word + (" " if word == "return" else random.choice(gaps)) for word in code.split()
    )
    first, *others = (sequence_words(graph_of("a.js", c).sequence) for c in (code, tight, loose))
    assert others == [first, first]
