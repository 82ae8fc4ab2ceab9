"""Long definitions and loose code are cut at their joints."""

import random

from sencs.analysis import Role, analyse_as_text, detect
from tests.analysis.check import check_text_is_kept, units_of


def statements(count, seed=0):
    """The lines of a function's body: assignments, and blocks with a comment above."""
    rng, lines = random.Random(seed), []
    for number in range(count):
        if rng.random() < 0.3:
            lines += [f"    # Case {number}.", f"    if a > {rng.random()}:"]
            lines += [f"        go({rng.random()})" for _ in range(rng.randint(1, 4))]
        else:
            lines.append(f"    x{number} = {rng.random()}")
    return lines


def function(body):
    return units_of("a.py", "\n".join(["def run(a):", '    """Runs it."""', *body]))


def test_a_short_function_has_no_passages():
    assert len(function([f"    step{n}()\n" for n in range(23)])) == 1


def test_passages_follow_their_definition_and_share_its_name():
    definition, *passages = function(statements(100))
    assert (definition.part, definition.summary) == (0, "Runs it.")
    assert b"\n".join(p.code for p in passages).split() == definition.code.split()
    for part, passage in enumerate(passages, 1):
        assert passage == definition._replace(
            signature="",
            summary="",
            doc=b"",
            sequence=b"",
            part=part,
            range=passage.range,
            code=passage.code,
        )
        assert 7 <= len([line for line in passage.code.split(b"\n") if line.strip()]) <= 24
    assert all(p.code.startswith((b"x", b"# Case")) for p in passages[1:])


def test_long_lines_make_short_passages():
    _, *passages = function([f"    say('{n} {'word ' * 60}')" for n in range(12)])
    assert len(passages) > 2
    assert all(len(passage.code) < 1250 for passage in passages)


def test_inserting_a_line_seldom_changes_another_passage():
    lost = []
    for seed in range(150):
        body = statements(70, seed)
        before = {passage.code for passage in function(body)[1:]}
        at = random.Random(seed).randrange(len(body))
        body.insert(at, body[at].removesuffix(body[at].lstrip()) + f"added({seed})")
        lost.append(len(before - {passage.code for passage in function(body)[1:]}))
    assert lost.count(1) >= 0.8 * len(lost)
    assert sum(count <= 2 for count in lost) >= 0.93 * len(lost)


def test_a_type_is_long_only_by_its_own_text():
    methods = "".join(f"    def m{n}(self):\n        pass\n" for n in range(40))
    fields = "".join(f"    f{n} = {n}\n" for n in range(40))
    assert not any(unit.part for unit in units_of("a.py", "class A:\n" + methods))
    passages = [unit for unit in units_of("a.py", "class A:\n" + fields + methods) if unit.part]
    assert b"\n".join(p.code for p in passages).split() == f"class A:\n{fields}".encode().split()


def test_loose_code_lies_between_the_preamble_and_definitions():
    units = units_of(
        "app.js",
        """
        // Copyright 2020 The Shop
        import {
          a,
        } from "a";
        import "b";

        // Starts up.
        start();
        function go() {}
        stop();
        """,
    )
    assert [(u.range.line, u.range.end_line, u.role) for u in units if u.kind == "module"] == [
        (0, 4, Role.PREAMBLE),
        (6, 7, Role.CODE),
        (9, 9, Role.CODE),
    ]
    assert units[1].code == b"// Starts up.\nstart();\ngo"


def test_bare_keywords_between_definitions_are_preamble():
    units = units_of("a.go", "package a\nfunc f() {}\nconst (\n  A = 1\n)\n")
    assert [u.role for u in units if u.kind == "module"] == [Role.PREAMBLE, Role.PREAMBLE]


def test_a_file_doc_joins_only_the_code_next_to_it():
    [joined] = units_of("a.py", '"""Runs."""\n\nrun()\n')
    assert (joined.summary, joined.code) == ("Runs.", b"\n\nrun()")
    units = units_of("a.py", '"""Runs."""\nimport os\nrun()\n')
    assert [(u.summary, u.code.strip()) for u in units] == [
        ("Runs.", b""),
        ("", b"import os"),
        ("", b"run()"),
    ]


def test_the_parts_of_a_component_have_their_roles():
    text = "<p>Hi</p>\n<script>\nimport a from 'a'\ngo()\n</script>\n<style>\n.big {}\n</style>"
    assert [(u.name, u.role) for u in units_of("a.vue", text)] == [
        ("a", Role.TEMPLATE),
        ("a", Role.PREAMBLE),
        ("a", Role.CODE),
        (".big", Role.STYLE),
    ]


def test_code_with_no_grammar_is_cut_between_definitions():
    step = "  # A step.\n  def step{}(x) do\n" + "    go(x)\n\n" * 10 + "  end\n\n"
    text = "defmodule Shop do\n" + "".join(step.format(n) for n in range(3)) + "end\n"
    units = analyse_as_text(text, "shop.rb", detect("shop.rb"))
    assert [u.signature for u in units] == [
        "defmodule Shop do",
        "def step1(x) do",
        "def step2(x) do",
    ]
    assert units[1].code.startswith(b"# A step.")
    check_text_is_kept(text, units)
