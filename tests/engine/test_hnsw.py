"""The HNSW graph, at limits low enough for a small project to get one."""

import time

import numpy as np
import pytest

from sencs.engine import Engine
from sencs.index import catalog, hnsw, sealed, snapshot, vectors
from sencs.indexing import hnsw_builder
from sencs.results import Filters
from tests.engine.project import QUERIES, fresh, function, module
from tests.lsp.client import PATIENCE, write


@pytest.fixture(autouse=True)
def large_project(root, monkeypatch):
    write(root, {f"part{n % 5}/file{n}.py": module(n, functions=20) for n in range(60)})
    monkeypatch.setattr(hnsw_builder, "SCANNED_UNITS", 300)
    monkeypatch.setattr(snapshot, "_HELD_UNITS", 300)
    monkeypatch.setattr(sealed, "_MAP_FROM", 1)
    monkeypatch.setattr(vectors, "_BREADTH", 100)
    monkeypatch.setattr(catalog, "_LARGE_UNITS", 100)
    monkeypatch.setattr(catalog, "_FULL_UNITS", 400)


@pytest.fixture
def walks(monkeypatch):
    """The graph that each search by HNSW went through."""
    graphs, search = [], hnsw.Hnsw.search
    monkeypatch.setattr(hnsw.Hnsw, "search", lambda *a: graphs.append(a[0]) or search(*a))
    return graphs


def linked(engine, walks):
    deadline = time.monotonic() + PATIENCE
    walks.clear()
    while not (engine.search(QUERIES[0]).complete and walks):
        assert time.monotonic() < deadline, engine.status()
        time.sleep(0.05)
    return walks[-1]


def recall(engine, filters):
    """The share of the exact best hundred that is found."""
    shares = []
    with engine.searching() as (_, scope):
        snapshot, _ = scope.snapshot(filters)
        everything = snapshot.vectors(np.arange(snapshot.size)).astype(np.int32)
        for vector in everything[::97]:
            dots = everything @ vector * snapshot.eligible
            found = snapshot.nearest(vector.astype(np.int8), 100)
            assert snapshot.eligible[found].all()
            shares.append(np.sum(dots[found] >= np.sort(dots)[-100]) / 100)
    return np.mean(shares)


def test_a_graph_finds_what_a_scan_would_and_nothing_hidden(root, walks):
    with Engine([root]) as engine:
        linked(engine, walks)
        engine.set_buffer(root / "part0/file0.py", function("feed_axolotl"))
        assert engine.search("feed axolotl").results[0].name == "feed_axolotl"
        for paths, walked in ((), True), (("!part1",), True), (("part1",), False):
            walks.clear()
            assert recall(engine, Filters(paths=paths)) >= (0.95 if walked else 1)
            assert bool(walks) == walked


def test_a_graph_is_shared_and_built_again_if_damaged(root, cache, walks):
    with Engine([root]) as first:
        name = linked(first, walks).name
        (path,) = cache.rglob("*.hnsw")
        written = path.stat().st_mtime_ns
        with Engine([root]) as second:
            assert linked(second, walks).name == name
        assert path.stat().st_mtime_ns == written
    path.write_bytes(bytes(path.stat().st_size))
    with Engine([root]) as engine:
        name = linked(engine, walks).name
        assert [path.stem for path in cache.rglob("*.hnsw")] == [name]
        assert recall(engine, Filters()) >= 0.95


def test_without_a_graph_searches_scan_and_status_says_why(root, cache):
    with Engine([root], watch=False) as engine:
        assert engine.wait(PATIENCE)
    (folder,) = (cache / "indexes").iterdir()
    (folder / ".hnsw.partial").mkdir()
    with Engine([root]) as engine:
        deadline = time.monotonic() + PATIENCE
        while "HNSW" not in (engine.status().message or ""):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        found = [result.name for result in engine.search(QUERIES[0], 1000).results]
        assert found == [result["name"] for result in fresh(root)[0]["results"]]
