import json

from tests.engine.project import preamble
from tests.lsp.client import write


def test_json(sencs, tmp_path):
    graph = json.loads(sencs("graph", "shop/cart.py:8", "--format", "json")[1])
    lines = {node["id"]: node["line"] for node in graph["nodes"]}
    edges = {(lines[it["source"]], it["kind"], lines[it["target"]]) for it in graph["edges"]}
    assert {(7, "control", 8), (6, "data", 8), (8, "data", 9), (4, "data", 9)} <= edges
    assert (7, "control", 9) not in edges
    assert {"total", "price", "<control>", "<data>"} <= set(graph["sequence"])
    assert not (tmp_path / "cache").exists()


def test_text(sencs, root):
    write(root, {"a.py": "def double(x):\n    return x * 2\n"})
    assert sencs("graph", "a.py:2")[1].splitlines() == [
        "double",
        "   0  line 1  def double(x)",
        "        control -> 1",
        "        data x -> 1",
        "   1  line 2  return x * 2",
        "",
        "sequence",
        "def double x <control> return x * 2 <data> x",
    ]


def test_mermaid_labels_hold_no_markup(sencs, root):
    write(root, {"a.py": 'def tag(_x_):\n    return f"<b>`{_x_}`"\n'})
    assert sencs("graph", "a.py:1", "--format", "mermaid")[1].splitlines() == [
        "flowchart TD",
        '    n0["L1 def tag(#95;x#95;)"]',
        '    n1["L2 return f#34;#60;b#62;#96;#123;#95;x#95;#125;#96;#34;"]',
        "    n0 --> n1",
        '    n0 -.->|"#95;x#95;"| n1',
    ]


def test_slices(sencs):
    assert sencs("graph", "--slice", "shop/cart.py:8")[1].splitlines() == [
        "    4  def total_price(self, tax):",
        "  ...",
        "    6      total = 0",
        "    7      for item in self.items:",
        "    8          total += item.price",
    ]
    forward = json.loads(sencs("graph", "--forward", "shop/cart.py:6", "--format", "json")[1])
    assert [it["line"] for it in forward["lines"]] == [6, 8, 9]
    assert "L9" not in sencs("graph", "--slice", "shop/cart.py:8", "--format", "mermaid")[1]
    assert sencs("graph", "--slice", "shop/cart.py:5") == (
        1,
        "",
        "sencs: no statement on line 5 of cart.py\n",
    )


def test_a_function_too_long_for_data_edges_is_not_sliced(sencs, root):
    write(root, {"a.py": "def long(x):\n" + "    x += 1\n" * 600})
    status, out, err = sencs("graph", "--slice", "a.py:600")
    assert (status, out, "too many" in err) == (2, "", True)


def test_a_grammar_that_crashes_gives_one_line(sencs, tmp_path, monkeypatch):
    code = "    from sencs.indexing import worker\n    worker.graphs_at = lambda *_: os.abort()\n"
    for name, value in preamble(tmp_path / "preamble", code).items():
        monkeypatch.setenv(name, value)
    complaint = "sencs: cart.py: the python grammar crashed or hung\n"
    assert sencs("graph", "shop/cart.py:8") == (2, "", complaint)


def test_a_line_outside_any_function(sencs):
    assert sencs("graph", "shop/cart.py:2") == (
        1,
        "",
        "sencs: no function around line 2 of cart.py\n",
    )
