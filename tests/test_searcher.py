import subprocess
import sys
from textwrap import dedent

import pytest

import sencs
from tests.cli.samples import LONG, LONG_QUERY
from tests.engine.project import preamble
from tests.lsp.client import PATIENCE, write
from tests.lsp.project import FILES, UNSAVED


@pytest.fixture
def root(tmp_path):
    return write(tmp_path / "project", FILES | {"ship.py": LONG, "pyproject.toml": ""})


def python(code, *arguments):
    command = [sys.executable, "-c", dedent(code), *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    return done.returncode, done.stdout, done.stderr


def test_each_search_sees_the_disk(root):
    with sencs.Searcher(str(root)) as searcher:
        (best,) = results = searcher.search("sum the price of every item", limit=1)
        assert (best.path, best.name, best.kind) == (root / "shop/cart.py", "total_price", "method")
        assert results.complete
        write(root, {"tank.py": UNSAVED})
        assert searcher.search("feed the axolotl", hints="worms")[0].name == "feed_axolotl"
        assert "python?" in searcher.search("date", languages="pyton").notes[0]
        assert searcher.similar("shop/dates.py", 0)[0].name == "format_date"
        assert searcher.why("tank.py").searched
    with pytest.raises(sencs.EngineError, match="closed"):
        searcher.search("date")


def test_a_part_of_a_project_and_several_folders(root):
    with sencs.Searcher(root / "web") as searcher:
        assert {it.path.name for it in searcher.search("retry or date")} == {"retry.ts"}
    with sencs.Searcher(root / "web", root / "shop") as searcher:
        assert searcher.search(LONG_QUERY) == []
        assert {it.path.name for it in searcher.search('"HTTP"')} == {"dates.py"}
        assert searcher.search('"await"', within="retry.ts")
        assert not searcher.search('"await"', within="dates.py")


def test_mistakes(root):
    with pytest.raises(sencs.EngineError, match="nowhere"):
        sencs.Searcher(root / "nowhere")
    with sencs.Searcher(root / "shop") as searcher:
        for mistake, complaint in [
            (lambda: searcher.search("date", 0), "limit"),
            (lambda: searcher.search("date", within="../web"), "outside"),
            (lambda: searcher.similar("dates.py", -1), "line"),
            (lambda: searcher.similar("da\0tes.py", 0), "not a path"),
            (lambda: searcher.duplicates(85), "threshold"),
        ]:
            with pytest.raises(sencs.EngineError, match=complaint):
                mistake()


def test_an_excerpt_has_what_its_line_needs(root):
    with sencs.Searcher(root) as searcher:
        (lines,) = searcher.excerpts(searcher.search(LONG_QUERY), lines=5)
    shown = [(line.number + 1, line.after_gap) for line in lines]
    assert shown == [(1, False), (2, False), (35, True), (67, True), (68, False)]


@pytest.mark.parametrize("fault", ["os.abort()", "time.sleep(600)"])
def test_a_worker_that_fails_costs_only_the_slice(root, tmp_path, monkeypatch, fault):
    code = f"    from sencs.indexing import worker\n    worker.graphs_at = lambda *_: {fault}\n"
    for name, value in preamble(tmp_path / "preamble", code).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr("sencs.search.excerpts._PARSE_SECONDS", 1)
    with sencs.Searcher(root) as searcher:
        (lines,) = searcher.excerpts(searcher.search(LONG_QUERY), lines=3)
    assert [line.number + 1 for line in lines] == [66, 67, 68]


def test_importing_it_is_cheap():
    code = "import sencs, sys; print([it for it in sys.modules if 'sencs' in it or it == 'numpy'])"
    assert python(code) == (0, "['sencs']\n", "")
    assert all(getattr(sencs, name).__name__ == name for name in sencs.__all__)


def test_the_host_is_left_as_it_was_and_runs_no_grammar(root):
    code = """
        import gc, logging, os, signal, sys

        def state():
            logs = [(it.level, list(it.handlers)) for it in map(logging.getLogger, ("", "sencs"))]
            handlers = [signal.getsignal(it) for it in signal.valid_signals()]
            memory = gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()
            streams = sys.stdout, sys.stderr, os.fstat(1).st_ino
            return dict(os.environ), os.getcwd(), logs, handlers, memory, streams

        before = state()
        import sencs

        searcher = sencs.Searcher(sys.argv[1])  # and never closed
        assert searcher.excerpts(searcher.search("ship an order"))
        searcher.duplicates()
        assert state() == before
        assert not [name for name in sys.modules if name.startswith("tree_sitter")]
    """
    subprocess.run(["git", "init", "-q", root], check=True)
    assert python(code, root) == (0, "", "")
