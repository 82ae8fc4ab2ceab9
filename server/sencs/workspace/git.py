"""Asking git about a folder, without letting the repository's own config run anything."""

import os
import re
import subprocess
from pathlib import Path

_SETTINGS = {
    # A partial clone would fetch a missing .gitignore, with whatever command its config names.
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "",
    "GIT_OPTIONAL_LOCKS": "0",
    "LC_ALL": "C",
}
# A hook exports these, and they would point git at another repository.
_INHERITED = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR")
_TIMEOUT = 60

# Without this, Windows looks for git.exe in the current folder first.
os.environ.setdefault("NoDefaultCurrentDirectoryInExePath", "1")


def list_files(folder: Path) -> list[str]:
    """The tracked and the untracked-but-not-ignored names, or none if git cannot say.

    A submodule, a nested repository or an unreadable folder comes as the name of that folder.
    """
    output, warnings = _ask(folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    names = output.split("\0") + re.findall(r"could not open directory '(.*)'", warnings)
    return [name.rstrip("/") for name in names if name]


def ignores(folder: Path, name: str) -> bool:
    """Whether the repository that holds `folder` ignores `name`, which need not exist."""
    return bool(_ask(folder, "check-ignore", "--", f"./{name}")[0])


def top(folder: Path) -> Path | None:
    """The nearest repository at or above `folder`."""
    return next((up for up in (folder, *folder.parents) if is_repository(up)), None)


def is_repository(folder: Path | str) -> bool:
    return os.path.lexists(f"{folder}/.git")


def is_worktree(folder: Path) -> bool:
    """Whether `folder` is a second checkout of some repository, as opposed to a submodule."""
    git_folder = _ask(folder, "rev-parse", "--absolute-git-dir")[0].rstrip("\n")
    return bool(git_folder) and Path(git_folder, "commondir").exists()


def _ask(folder: Path, *arguments: str) -> tuple[str, str]:
    """What git wrote to stdout and to stderr; nothing if it failed."""
    environment = {key: value for key, value in os.environ.items() if key not in _INHERITED}
    try:
        done = subprocess.run(
            ["git", "-C", folder, "-c", "core.fsmonitor=", *arguments],
            env=environment | _SETTINGS,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_TIMEOUT,
            check=True,
        )
    except (OSError, subprocess.SubprocessError):
        return "", ""
    return os.fsdecode(done.stdout), os.fsdecode(done.stderr)
