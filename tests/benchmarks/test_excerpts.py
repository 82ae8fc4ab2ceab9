from benchmarks.excerpts import read_answer, shows_target
from benchmarks.quality import Place, Query
from tests.lsp.client import write

LINE = "total = price * quantity"


def test_only_a_whole_long_line_under_its_own_path_counts(tmp_path):
    root = write(tmp_path / "shop", {"a.py": f"def f():\n    {LINE}\n    return total\n"})
    query = Query("changes", "shop", "", (Place("shop/a.py", 2, 3),))

    def counts(answer):
        return shows_target(read_answer(answer), query, root)

    assert counts(f"b.py:1-1 module b\n1 x\n\na.py:1-3 function f\n2 {LINE}")
    assert not counts(f"b.py:1-3 function f\n2 {LINE}\n\na.py:1-3 function f\n1 def f():")
    assert not counts("a.py:1-3 function f\n3 return total")
    assert not counts(f"a.py:1-3 function f\n2 {LINE[:-2]}…")
