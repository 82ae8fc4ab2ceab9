import platform
import queue
from contextlib import closing, contextmanager

import pytest
import watchfiles.main

from sencs.workspace.discovery import scan
from sencs.workspace.watcher import Watcher
from tests.engine.project import commit
from tests.lsp.client import PATIENCE, write


@contextmanager
def watching(root):
    """Gives a function that waits for the watcher's next report."""
    reports = queue.Queue()
    with closing(Watcher(root, reports.put)) as watcher:
        watcher.update_watches(scan(root).names)
        assert reports.get(timeout=PATIENCE) is None  # the watches are in place
        yield lambda: reports.get(timeout=PATIENCE)


@pytest.fixture
def on_wsl(tmp_path, monkeypatch):
    system = platform.uname()._replace(release="5.15.167.4-microsoft-standard-WSL2")
    monkeypatch.setattr(platform, "uname", lambda: system)
    monkeypatch.delenv("WATCHFILES_FORCE_POLLING", raising=False)
    mounts = f"/dev/sdc / ext4 rw 0 0\nC:\\134 {tmp_path}/drive\\040c 9p rw,aname=drvfs 0 0\n"
    monkeypatch.setattr("sencs.mounts._MOUNTS", write(tmp_path, {"mounts": mounts}) / "mounts")


@pytest.mark.parametrize("name", [".gitattributes", "src/.gitattributes", ".git/info/attributes"])
def test_new_attributes_may_change_any_file(tmp_path, name):
    with watching(commit(write(tmp_path, {"src/a.py": ""}))) as next_report:
        write(tmp_path, {name: "*.py linguist-generated"})
        assert next_report() is None


def test_wsl_has_events_on_its_own_disk(tmp_path, monkeypatch, on_wsl):
    polls, notify = [], watchfiles.main.RustNotify

    def record(paths, debug, force_polling, *rest):
        polls.append(force_polling)
        return notify(paths, debug, force_polling, *rest)

    monkeypatch.setattr(watchfiles.main, "RustNotify", record)
    root = write(tmp_path / "project", {"a.py": ""})
    with watching(root) as next_report:
        write(root, {"a.py": "edited"})
        assert next_report() == {"a.py"}
    assert polls == [False]


def test_wsl_polls_a_windows_drive(tmp_path, on_wsl):
    root = write(tmp_path / "drive c/project", {"a.py": ""})
    with closing(Watcher(root, lambda _: None)) as watcher:
        watcher.update_watches(["a.py"])
        assert "Windows drive" in watcher.problem
