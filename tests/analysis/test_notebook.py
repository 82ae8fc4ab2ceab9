import json

import pytest

from sencs.analysis import analyse, authored, detect, graph_at, reading_of

NOTEBOOK = detect("a.ipynb")
CODE = ['%time x = "😀"\n', "def café(a):\n", '    """Adds one."""\n', "    return a + 1"]


def notebook(source=CODE, **layout):
    output = {"text": ["def printed(): pass\n"], "source": ["hidden"], "data": "A" * 200_000}
    cells = [
        {"cell_type": "markdown", "source": ["def prose(): pass"]},
        {"outputs": [output], "source": source, "cell_type": "code"},
        {"cell_type": "code", "source": ["broken(\n"]},
        {"cell_type": "code", "source": []},
        {"cell_type": "code", "source": ["def last(): pass"]},
    ]
    return json.dumps({"metadata": {"cells": []}, "cells": cells}, **layout)


def text_of(span, text):
    lines = text.split("\n")[span.line : span.end_line + 1]
    lines[-1] = lines[-1][: span.end_column]
    return "\n".join(lines)[span.column :]


@pytest.mark.parametrize("source", [CODE, "".join(CODE), "".join(CODE).replace("\n", "\r\n")])
@pytest.mark.parametrize("indent", [1, None])
@pytest.mark.parametrize("ensure_ascii", [True, False])
def test_positions_are_those_of_the_json(source, indent, ensure_ascii):
    text = notebook(source, indent=indent, ensure_ascii=ensure_ascii)
    first, last = (unit for unit in analyse(text, "a.ipynb", NOTEBOOK) if unit.sequence)
    assert (first.name, first.summary, last.name) == ("café", "Adds one.", "last")
    assert json.loads(f'"{text_of(first.selection, text)}"') == "café"
    assert text_of(first.range, text).startswith("def caf")
    assert text_of(first.range, text).endswith("return a + 1")
    assert text_of(last.range, text) == "def last(): pass"


def test_only_code_cells_are_read():
    code = b" ".join(unit.code for unit in analyse(notebook(), "a.ipynb", NOTEBOOK))
    assert b"%time" in code
    assert b"broken" in code
    assert not any(word in code for word in (b"printed", b"hidden", b"AAA", b"prose"))
    assert authored(notebook(), NOTEBOOK) == "".join(CODE) + "\nbroken(\n\ndef last(): pass"


def test_a_graph_has_the_lines_of_the_json():
    text = notebook(indent=1)
    line = text[: text.index("def caf")].count("\n")
    graph = graph_at(text, "a.ipynb", NOTEBOOK, line + 1)
    assert [node.line for node in graph.nodes] == [line, line + 2]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[: text.index("broken")], "not valid JSON"),
        (lambda text: text.replace("\n", "\n<<<<<<< HEAD\n", 1), "conflict markers"),
        (lambda _: "version https://git-lfs.github.com/spec/v1\noid sha256:Adds", "LFS pointer"),
    ],
)
def test_a_damaged_notebook_is_searched_as_text(damage, cause):
    text = damage(notebook(indent=1))
    language, reason = reading_of(text, NOTEBOOK)
    assert cause in reason
    units = analyse(text, "a.ipynb", NOTEBOOK)
    assert units == analyse(text, "a.ipynb", language)
    assert any(b"Adds" in unit.code for unit in units)
    assert "AAA" not in authored(text, NOTEBOOK)
    assert graph_at(text, "a.ipynb", NOTEBOOK, 20) is None


@pytest.mark.parametrize(
    ("kernel", "language", "name", "degraded"),
    [("javascript", "javascript", "go", False), ("Maxima", "maxima", "a", True)],
)
def test_the_kernel_gives_the_language(kernel, language, name, degraded):
    cells = [{"cell_type": "code", "source": "function go() {}"}]
    text = json.dumps({"cells": cells, "metadata": {"kernelspec": {"language": kernel}}})
    read_as, reason = reading_of(text, NOTEBOOK)
    assert (read_as.name, bool(reason)) == (language, degraded)
    assert [unit.name for unit in analyse(text, "a.ipynb", NOTEBOOK)] == [name]


def test_format_3():
    text = json.dumps({"worksheets": [{"cells": [{"cell_type": "code", "input": CODE}]}]})
    assert [unit.name for unit in analyse(text, "a.ipynb", NOTEBOOK)] == ["a", "café"]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        '{"cells": 3}',
        '{"cells": [1, {"cell_type": "code", "source": [2]}]}',
    ],
    ids=range(4),
)
def test_other_json_gives_nothing(text):
    assert analyse(text, "a.ipynb", NOTEBOOK) == []
