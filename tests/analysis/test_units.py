"""What holds in every language."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from tree_sitter import Parser, QueryCursor

from sencs.analysis import Span, analyse, captures, detect, outline
from sencs.analysis.flow import MAX_STATEMENTS
from tests.analysis.check import FIXTURES, graph_of, units_of

SAMPLES = sorted(FIXTURES.glob("sample.*"))
each_fixture = pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)


@pytest.mark.parametrize(
    ("name", "head", "expected"),
    [
        ("src/App.TSX", "", "typescript"),
        ("lib\\Rakefile", "", "ruby"),
        ("run", "#!/usr/bin/env -S python3.12 -u\n", "python"),
        ("run", "#! /bin/sh\n", "bash"),
        ("py", "", None),
        ("photo.png", "", None),
    ],
)
def test_detect(name, head, expected):
    language = detect(name, head)
    assert (language and language.name) == expected


def test_importing_loads_no_parser():
    code = "import sys, sencs.analysis; sys.exit('tree_sitter' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_queries_keep_to_the_vocabulary():
    for query in Path(outline.__file__).with_name("languages").glob("*.scm"):
        patterns = re.sub(r'"(?:\\.|[^"\\])*"|;.*', "", query.read_text("utf-8"))
        assert set(re.findall(r"@([a-z][\w.]*)", patterns)) <= outline.VOCABULARY, query.name


@each_fixture
def test_every_line_with_a_word_is_searchable(path):
    text = path.read_text("utf-8")
    units = units_of(path.name, text)
    searchable = b" ".join(unit.code + b" " + unit.doc for unit in units).decode()
    assert set(re.findall(r"\w+", text)) <= set(re.findall(r"\w+", searchable))


@each_fixture
def test_a_doc_stays_out_of_all_code(path):
    units = units_of(path.name, path.read_text("utf-8"))
    code = b" ".join(unit.code + unit.sequence for unit in units)
    docs = [unit.doc.split(b"\n")[0] for unit in units if unit.doc]
    assert docs
    assert [doc for doc in docs if doc in code] == []


@each_fixture
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_line_ends_do_not_matter(path, line_end):
    text, language = path.read_text("utf-8"), detect(path.name)
    assert analyse(text.replace("\n", line_end), "a", language) == analyse(text, "a", language)


@pytest.mark.parametrize(
    "path", [path for path in SAMPLES if detect(path.name).parsed], ids=lambda path: path.name
)
def test_a_query_captures_only_what_it_matches(path):
    # tree-sitter may hand over the captures of a pattern that then fails; split such a pattern.
    language = detect(path.name)
    grammar, query = captures._compile(language.grammar, language.queries)
    root = Parser(grammar).parse(path.read_bytes()).root_node
    captured = [QueryCursor(query).captures(root)]
    matched = [found for _, found in QueryCursor(query).matches(root)]
    first, second = (
        {(name, node.id) for found in results for name, nodes in found.items() for node in nodes}
        for results in (captured, matched)
    )
    assert first == second


def test_columns_are_code_points():
    *_, unit = units_of("a.js", "/* 😀\ud800 */ function é() {}")
    assert unit.selection == Span(0, 18, 0, 19)


def test_a_type_holds_its_fields_and_the_names_of_its_members():
    units = units_of("shop.py", (FIXTURES / "sample.py").read_text("utf-8"))
    shelf = next(unit for unit in units if unit.name == "Shelf")
    assert shelf.code.split() == b"class Shelf: size = 3 full refill".split()
    assert ("shop", "Keeps a shop's stock.") in [(unit.name, unit.summary) for unit in units]


def test_the_sequence_follows_values_and_ignores_layout():
    expected = b"def f(a) \x01 x = a \x02 return x \x01 log() \x01 \x02 a"
    tight = "def f(a):\n x = a; log()\n return x"
    loose = "def f(a):  # note\n\n    x  =  a\n    log()\n\n    return x\n"
    assert units_of("a.py", tight)[0].sequence == units_of("a.py", loose)[0].sequence == expected


def test_an_oversized_function_is_read_in_source_order():
    graph = graph_of("a.py", "def f(a):\n" + "    if a: a = 1\n" * MAX_STATEMENTS)
    assert [edge[:3] for edge in graph.edges] == [(0, n.id, "control") for n in graph.nodes[1:]]


@pytest.mark.parametrize("opener", ["if (a) {", "function g() {", "[", "x(() => {"])
def test_deep_nesting_takes_linear_memory(opener):
    closer = {"[": "]", "x(() => {": "})"}.get(opener, "}")
    text = "function f(a) {" + opener * 3000 + closer * 3000 + "}"
    units = units_of("a.js", text)
    assert units[0].name == "f"
    assert sum(len(unit.code) for unit in units) < 2 * len(text)
