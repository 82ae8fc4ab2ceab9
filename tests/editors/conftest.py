import os
import re
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.lsp.client import write
from tests.lsp.project import FILES, ODD_FOLDER, WIDE

HERE = Path(__file__).parent


@pytest.fixture
def documented():
    """The text of the one block of docs/editors.md in a language."""
    page = (HERE.parents[1] / "docs/editors.md").read_text("utf-8")
    return dict(re.findall(r"^```(\w+)\n(.*?)^```$", page, re.M | re.S))


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty home, with `sencs` and a stand-in for `pylsp` on the PATH."""
    usual = f"#!/bin/sh\nexec '{sys.executable}' '{HERE / 'usual_server.py'}'\n"
    home = write(tmp_path / "home", {"bin/pylsp": usual})
    (home / "bin/pylsp").chmod(0o755)
    path = [str(home / "bin"), sysconfig.get_path("scripts"), os.environ["PATH"]]
    monkeypatch.setenv("PATH", os.pathsep.join(path))
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("SENCS_CACHE_DIR", str(tmp_path / "cache"))
    for name in ("CONFIG", "CACHE", "DATA", "STATE"):
        monkeypatch.delenv(f"XDG_{name}_HOME", raising=False)
    return home


@pytest.fixture
def root(tmp_path, monkeypatch):
    root = write(tmp_path / ODD_FOLDER, FILES | {"greet.js": WIDE})
    subprocess.run(["git", "init", "-q", root], check=True)
    monkeypatch.chdir(root)
    return root
