import json

import pytest

from sencs.analysis import analyse, authored, detect, graph_at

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


def test_a_notebook_cut_short_gives_the_cells_before_the_cut():
    text = notebook()
    units = analyse(text[: text.index("broken")], "a.ipynb", NOTEBOOK)
    assert [unit.name for unit in units] == ["a", "café"]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        '{"cells": 3}',
        '{"cells": [1, {"cell_type": "code", "source": [2]}]}',
        '{"a":' * 9999,
    ],
    ids=range(5),
)
def test_other_json_gives_nothing(text):
    assert analyse(text, "a.ipynb", NOTEBOOK) == []
