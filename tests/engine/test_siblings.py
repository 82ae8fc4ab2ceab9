"""A second checkout of a project starts from the first one's index."""

import shutil

import pytest

from sencs.engine import Engine
from sencs.index import cache as caches
from sencs.index import catalog
from sencs.lsp.shapes import answer_json
from tests.engine.project import QUERIES, commit, fresh, git, module, modules
from tests.lsp.client import PATIENCE, write


@pytest.fixture
def worktree(root, tmp_path, monkeypatch):
    monkeypatch.setattr(catalog, "_LARGE_UNITS", 50)
    opened(commit(write(root, modules(60))))
    git(root, "worktree", "add", "-q", tmp_path / "second")
    return tmp_path / "second"


def opened(root, *, rebuild=False):
    """How many units went through the model, and the answers."""
    with Engine([root], watch=False) as engine:
        if rebuild:
            engine.rebuild()
        assert engine.wait(PATIENCE)
        return engine.status().encoded, [answer_json(engine.search(it, 1000)) for it in QUERIES]


def test_a_worktree_encodes_nothing_and_shares_its_segments(worktree, cache):
    assert opened(worktree) == (0, fresh(worktree, QUERIES))
    first, second = cache.rglob("*.segment")
    assert first.samefile(second)


def test_only_its_own_files_are_found(worktree):
    write(worktree, {"part0/file0.py": module(100), "new.py": module(101)})
    shutil.rmtree(worktree / "part1")
    encoded, answers = opened(worktree)
    assert 0 < encoded <= 10
    assert answers == fresh(worktree, QUERIES) == opened(worktree)[1]


def test_it_outlives_the_first_checkout(worktree, root, cache):
    (worktree / ".git").unlink()
    before = opened(worktree)
    shutil.rmtree(root)
    caches.prune()
    assert len(list(cache.rglob("*.segment"))) == 1
    assert opened(worktree) == before


def test_a_damaged_shared_segment_is_made_again(worktree, root, cache):
    _, answers = opened(worktree)
    next(cache.rglob("*.segment")).write_bytes(b"damaged")
    assert opened(worktree)[1] == opened(worktree)[1] == answers
    assert opened(root)[1] == fresh(root, QUERIES)


def test_a_rebuild_borrows_nothing(worktree):
    opened(worktree)
    assert opened(worktree, rebuild=True)[0] > 200


@pytest.mark.usefixtures("worktree")
def test_another_project_borrows_nothing(tmp_path):
    other = write(tmp_path / "other", {f"other{n}.py": module(n) for n in range(60)})
    assert opened(other)[0] > 200
