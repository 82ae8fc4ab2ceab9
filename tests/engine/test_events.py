"""In a root that is slow to scan, a `Searcher` learns what was just written from file events."""

import random
import shutil
import sys
import time

import pytest

from sencs import Searcher
from sencs.indexing import root as roots
from sencs.workspace import discovery
from tests.engine.project import commit, function, modules
from tests.lsp.client import PATIENCE, write

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only inotify keeps an order")


@pytest.fixture
def scans(monkeypatch):
    made, scan = [], discovery.scan
    monkeypatch.setattr(roots, "_QUICK_SCAN_SECONDS", 0)
    monkeypatch.setattr(discovery, "scan", lambda root: made.append(root) or scan(root))
    return made


@pytest.fixture
def searcher(root, scans):
    with Searcher(commit(write(root, modules(10)))) as searcher:
        deadline, before = time.monotonic() + PATIENCE, None
        while before != len(scans):  # until the watches are set
            assert time.monotonic() < deadline
            before = len(scans)
            searcher.index()
        yield searcher


def holders(searcher, root):
    return {it.path.relative_to(root).as_posix() for it in searcher.search('"zorblax"', 1000)}


def test_writes_and_deletions_are_seen_at_once_with_no_scan(searcher, root, scans):
    before, expected = len(scans), set()
    for number in range(20):
        name = f"part{number % 5}/file{number % 14}.py"  # some are new
        write(root, {name: function("zorblax")})
        expected.add(name)
        assert holders(searcher, root) == expected
    for name in sorted(expected):
        (root / name).unlink()
        expected.remove(name)
        assert holders(searcher, root) == expected
    assert len(scans) == before


def test_so_are_changes_of_folders_and_rules(searcher, root):
    choose, ignored = random.Random(0), ""
    for _ in range(40):
        folder = choose.choice(["part0", "new", "new/deeper"])
        match choose.choice(["write", "write", "remove", "ignore"]):
            case "write":
                write(root, {f"{folder}/{choose.choice('ab')}.py": function("zorblax")})
            case "remove":
                shutil.rmtree(root / folder, ignore_errors=True)
            case "ignore":
                write(root, {".gitignore": (ignored := choose.choice(["", "a.py"]))})
        written = (it for it in root.rglob("[ab].py") if it.name != ignored)
        assert holders(searcher, root) == {it.relative_to(root).as_posix() for it in written}
