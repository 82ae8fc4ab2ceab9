import os
import pty
import subprocess
from contextlib import suppress

import pytest

from tests.lsp.client import PATIENCE, SENCS, write
from tests.lsp.project import FILES


@pytest.fixture(autouse=True)
def root(tmp_path, monkeypatch):
    """A git project, as the current folder, with a cache of its own."""
    root = write(tmp_path / "project", FILES)
    subprocess.run(["git", "init", "-q", root], check=True)
    monkeypatch.chdir(root)
    monkeypatch.setenv("SENCS_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    return root


@pytest.fixture
def sencs(capsys):
    """Runs a command in this process: (exit status, stdout, stderr)."""
    from sencs.cli import main

    def run(*arguments):
        try:
            status = main(arguments)
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def on_terminal():
    """Runs a command as a process on a terminal, and gives what it wrote there."""

    def run(*arguments):
        screen, terminal = pty.openpty()
        with subprocess.Popen([*SENCS, *arguments], stdout=terminal) as process:
            os.close(terminal)
            shown = b""
            with suppress(OSError):  # how Linux ends a terminal's output
                while chunk := os.read(screen, 4096):
                    shown += chunk
            os.close(screen)
            assert process.wait(PATIENCE) == 0
        return shown.decode()

    return run
