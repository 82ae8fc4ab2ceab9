"""A half-typed function is a unit, and leaves the functions after it as they were."""

import re

import pytest

from tests.analysis.check import units_of

BRACES = ["  if (a) {", "  go(a,", "  x = [1, go(", "  x =", ""]
LANGUAGES = {
    "a.js": ("{}", "function {}(a) {{", "}", BRACES),
    "a.ts": ("class A {{\n{}\n}}", "{}(a: T) {{", "}", BRACES),
    "a.java": ("class A {{\n{}\n}}", "void {}(int a) {{", "}", ["  if (a) {", "  go(a,", ""]),
    "a.cs": ("class A {{\n{}\n}}", "void {}(int a) {{", "}", ["  if (a) {", "  x =", ""]),
    "a.c": ("{}", "void {}(int a) {{", "}", ["  if (a) {", "  go(a", "  x =", ""]),
    "a.cpp": ("{}", "void A::{}(int a) {{", "}", ["  if (a) {", "  go(a", "  x =", ""]),
    "a.go": ("{}", "func {}(a T) {{", "}", ["  if a {", "  go(a,", "  x :=", ""]),
    "a.rs": ("impl A {{\n{}\n}}", "fn {}(a: T) {{", "}", ["  match a {", "  go(a,", ""]),
    "a.swift": ("{}", "func {}(a: T) {{", "}", ["  if a {", "  go(a", ""]),
    "a.kt": ("{}", "fun {}(a: T) {{", "}", ["  if (a) {", "  go(a,", ""]),
    "a.php": ("<?php\n{}", "function {}($a) {{", "}", ["  if ($a) {", "  go($a,", ""]),
    "a.py": ("{}", "def {}(a):", "", ["  go(a,", "  x = [1, {", "  x ="]),
    "a.rb": ("class A\n{}\nend", "def {}(a)", "end", ["  if a", "  a.each do |x|", "  go(a", ""]),
    "a.lua": ("{}", "function {}(a)", "end", ["  if a then", "  go(function()", "  x = {", ""]),
    "a.sol": ("{}", "function {}(uint a) {{", "}", BRACES),
    "a.zig": ("{}", "fn {}(a: T) void {{", "}", ["  if (a) {", "  go(a,", ""]),
    "a.m": ("{}", "void {}(id a) {{", "}", ["  if (a) {", "  [a go", "  x =", ""]),
    "a.pl": ("{}", "sub {} {{", "}", ["  if ($a) {", "  go($a,", "  $x =", ""]),
    "a.ex": ("{}", "def {}(a) do", "end", ["  if a do", "  go(fn x ->", "  go(a", ""]),
    "a.jl": ("{}", "function {}(a)", "end", ["  if a", "  go(a) do x", "  go(a,", ""]),
    "a.sh": ("{}", "{}() {{", "}", ["  if a; then\n    b", "  for x in a; do\n    b", ""]),
}


@pytest.mark.parametrize("name", LANGUAGES)
@pytest.mark.parametrize("closed", [True, False])
def test_later_functions_are_untouched(name, closed):
    frame, header, closer, unfinished = LANGUAGES[name]
    step = "  step" if name == "a.sh" else "  step();"
    for line in unfinished:
        lines = [header.format("typed"), step, line, closer if closed else ""]
        for later in ("second", "third"):
            lines += ["", header.format(later), step, closer]
        margin = "  " if frame.startswith(("class", "impl")) else ""
        text = frame.format("\n".join(margin + line for line in lines)) + "\n"
        units = [unit for unit in units_of(name, text) if unit.sequence]
        assert [unit.name for unit in units] == ["typed", "second", "third"], text
        assert units[0].range.end_line < units[1].range.line, text
        assert len({unit.container for unit in units}) == 1, text
        assert units[1].code.replace(b"second", b"third") == units[2].code, text


@pytest.mark.parametrize("name", LANGUAGES)
@pytest.mark.parametrize("typed", ['"', '"it is né', '"done", "not \\" yet'])
def test_an_open_string_ends_with_its_line(name, typed):
    frame, header, closer, _ = LANGUAGES[name]
    call = "  say {}" if name == "a.sh" else "  say({});"

    def functions(line):
        bodies = {"typed": line, "second": call.format('"2"'), "third": call.format('"3"')}
        lines = [it for n, body in bodies.items() for it in (header.format(n), body, closer, "")]
        margin = "  " if frame.startswith(("class", "impl")) else ""
        text = frame.format("\n".join(margin + line for line in lines)) + "\n"
        return [unit for unit in units_of(name, text) if unit.sequence]

    half, whole = functions(call.partition("{}")[0] + typed), functions(call.format('"1"'))
    assert [unit.name for unit in half] == ["typed", "second", "third"]
    assert half[1:] == whole[1:]


def functions_around(name, lines, later_lines=()):
    """The functions of a file of three, of which the first holds some lines."""
    frame, header, closer, _ = LANGUAGES[name]
    step = "  step" if name == "a.sh" else "  step();"
    rows = [header.format("typed"), step, *lines, closer]
    rows += ["", header.format("second"), step, closer, ""]
    rows += [*later_lines, header.format("third"), step, closer]
    margin = "  " if frame.startswith(("class", "impl")) else ""
    indented = (row if re.match(r"[<|=>]{7}", row) else margin + row for row in rows)
    return [
        unit for unit in units_of(name, frame.format("\n".join(indented)) + "\n") if unit.sequence
    ]


def check_later_functions(broken, clean):
    assert [unit.name for unit in broken] == ["typed", "second", "third"]
    assert [(unit.code, unit.sequence, unit.container) for unit in broken[1:]] == [
        (unit.code, unit.sequence, unit.container) for unit in clean[1:]
    ]


@pytest.mark.parametrize("name", LANGUAGES)
@pytest.mark.parametrize("base", [[], ["||||||| base", "  old"]])
def test_a_conflict_hides_no_function(name, base):
    call = "  {}" if name == "a.sh" else "  {}();"
    ours, theirs = call.format("ours"), call.format("theirs")
    conflict = ["<<<<<<< HEAD", ours, *base, "=======", theirs, ">>>>>>> topic/x"]
    broken, clean = functions_around(name, conflict), functions_around(name, [ours, theirs])
    check_later_functions(broken, clean)
    assert broken[0].sequence == clean[0].sequence


def test_a_conflict_over_a_header_keeps_its_first_side():
    text = "<<<<<<< HEAD\nfn ours() {\n=======\nfn theirs() {\n>>>>>>> b\n  go();\n}\nfn last() {}"
    assert [unit.name for unit in units_of("a.rs", text) if unit.sequence] == ["ours", "last"]


SLASHED = [
    "a.js",
    "a.ts",
    "a.java",
    "a.cs",
    "a.c",
    "a.cpp",
    "a.go",
    "a.rs",
    "a.swift",
    "a.kt",
    "a.php",
]
UNCLOSED = [
    *((name, "/* to do") for name in SLASHED),
    *((name, 'x = """') for name in ("a.py", "a.java", "a.cs", "a.kt", "a.swift")),
    *((name, "x=`to do") for name in ("a.js", "a.ts", "a.go", "a.sh")),
    ("a.rb", "x = <<~TEXT"),
    ("a.php", "$x = <<<TEXT"),
    ("a.sh", "cat <<TEXT"),
    ("a.lua", "--[[ to do"),
]


@pytest.mark.parametrize(("name", "opener"), UNCLOSED)
def test_an_unclosed_comment_or_long_string_hides_no_function(name, opener):
    check_later_functions(functions_around(name, [f"  {opener}"]), functions_around(name, []))


@pytest.mark.parametrize("name", SLASHED)
def test_a_later_comment_does_not_close_an_unclosed_one(name):
    doc = ["/** The last. */"]
    broken = functions_around(name, ["  /* to do"], doc)
    check_later_functions(broken, functions_around(name, [], doc))
    assert broken[2].summary == "The last."


def test_commented_out_code_stays_out_beside_an_error():
    text = "/*\nfunction old() {}\n\nfunction older() {}\n*/\n\nfunction live() {\n  x = = 1;\n}\n"
    assert [unit.name for unit in units_of("a.js", text) if unit.sequence] == ["live"]
