"""Mutates real source and checks what must hold of any text.

SENCS_FUZZ_SECONDS makes the run last that long, SENCS_FUZZ_SEED picks other mutations, and
SENCS_FUZZ_CORPUS names a folder of source to use beside the fixtures.
"""

import itertools
import os
import random
import re
import subprocess
import sys
import time
from pathlib import Path

import pytest

from sencs.analysis import LANGUAGES, ParseTimeout, analyse, detect, graph_at
from tests.analysis.check import FIXTURES, check_text_is_kept

ROUNDS = 600
NOISE = [
    *"(){}[]<>\"'`\\#;:,=@$\n\r\t\f\0\x01\ufeff\u2028\ud800é😀",
    "/*",
    "*/",
    '"""',
    "end",
    "#if",
]


def corpus():
    paths = [*sorted(FIXTURES.rglob("*")), *sorted((FIXTURES.parents[2] / "docs").glob("*.md"))]
    if folder := os.environ.get("SENCS_FUZZ_CORPUS"):
        paths += sorted(Path(folder).rglob("*"))
    by_language = {}
    for path in paths:
        if (language := detect(path.name)) and path.is_file() and path.stat().st_size < 30_000:
            by_language.setdefault(language, []).append(path)
    return [paths for language, paths in by_language.items() if not language.lacks_grammar]


def mutate(text, rng):
    for _ in range(rng.choice([1, 1, 2, 8])):
        at, other = rng.randint(0, len(text)), rng.randint(0, len(text))
        size = rng.choice([1, 5, 40, 400])
        text = rng.choice(
            [
                text[:at] + text[at + size :],
                text[:at] + rng.choice(NOISE) + text[at:],
                text[:at] + text[other : other + size] + text[at:],
                text[:at] + text[at : at + size] * 5 + text[at:],
                text[:at],
            ]
        )
    return text


def check(text, name, language):
    widths = [len(line) for line in re.split(r"\r\n?|\n", text)]
    units = analyse(text, name, language)
    if not language.notebook:
        check_text_is_kept(text, units)
    for index, unit in enumerate(units):
        definition = units[index - unit.part]
        assert (definition.part, definition.selection) == (0, unit.selection)
        for inner in (unit.range, unit.selection):
            assert definition.range[:2] <= inner[:2] <= inner[2:] <= definition.range[2:]
        for line, column, end_line, end_column in (unit.range, unit.selection):
            assert 0 <= column <= widths[line]
            assert 0 <= end_column <= widths[end_line]
        assert unit.name
        assert not re.search("[\r\n]", unit.name + unit.signature + unit.summary)
        (unit.code + unit.doc + unit.sequence).decode()
    if function := next((unit for unit in units if unit.sequence), None):
        graph = graph_at(text, name, language, function.selection.line)
        assert all(max(edge[:2]) < len(graph.nodes) for edge in graph.edges)
    return units


def test_mutated_source():
    deadline = time.monotonic() + float(os.environ.get("SENCS_FUZZ_SECONDS", "0"))
    seed, groups = os.environ.get("SENCS_FUZZ_SEED", "0"), corpus()
    for number in itertools.count():
        if number >= ROUNDS and time.monotonic() > deadline:
            break
        rng = random.Random(f"{seed} {number}")
        path = rng.choice(rng.choice(groups))
        text = mutate(path.read_text("utf-8", "replace"), rng)
        language = detect(path.name) if rng.random() < 0.95 else rng.choice(LANGUAGES)
        try:
            check(
                text,
                path.relative_to(path.parents[1]).as_posix().removeprefix("fixtures/"),
                language,
            )
        except ParseTimeout:
            continue
        except Exception as error:
            error.add_note(f"round {number}: {path} as {language.name}")
            raise
    print(f"{number} mutations")


EXTREMES = {
    "unclosed brackets": ("a.js", "[" * 50_000),
    "nested brackets": ("a.py", "x = " + "(" * 50_000 + ")" * 50_000),
    "a long expression": ("a.c", "int x = " + "a + " * 3000 + "1;"),
    "a long line": ("a.js", "x = '" + "é" * 500_000 + "';"),
    "a line of functions": ("a.js", "/* é */ function é() {}" * 3000),
    "binary data": ("a.c", random.Random(0).randbytes(20_000).decode("latin-1")),
}


def test_text_that_stalls_a_grammar_raises():
    with pytest.raises(ParseTimeout):
        analyse("/*" * 5000 + "\nfunc found() {}", "a.swift", detect("a.swift"))


def staircase(step):
    steps = "".join(f"{step * level}if 'x':\n" for level in range(600))
    return f"def first(): pass\n{steps}{step * 600}pass\ndef last(): pass\n"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.kt", "fun first() {}\nval last = 1\n\n@"),
        ("a.kt", "fun first() {}\nval last = 1\n@Named(a"),
        ("a.py", staircase(" ")),
        ("a.py", staircase("\t")),
    ],
    ids=["annotation", "annotation with arguments", "spaces", "tabs"],
)
def test_text_that_would_hang_or_crash_a_grammar_is_read(name, text):
    script = (
        "import sys; from sencs.analysis import analyse, detect; name = sys.argv[1];"
        "print(*(unit.name for unit in analyse(sys.stdin.read(), name, detect(name))))"
    )
    command = [sys.executable, "-c", script, name]
    names = subprocess.check_output(command, input=text, text=True, timeout=60).split()
    assert {"first", "last"} <= set(names)


@pytest.mark.parametrize("case", EXTREMES)
def test_extreme_input_keeps_the_function_before_it(case):
    name, text = EXTREMES[case]
    first = {"a.js": "function f() {}", "a.py": "def f(): pass", "a.c": "void f() {}"}[name]
    assert "f" in [unit.name for unit in check(f"{first}\n{text}", name, detect(name))]
