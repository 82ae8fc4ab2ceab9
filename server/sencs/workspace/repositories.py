"""Where git repositories are, read from the disk, so that it works when git does not."""

import os
import re
from pathlib import Path

from sencs.workspace.source import read_lines


def find_top(folder: Path) -> Path | None:
    """The nearest repository at or above `folder`."""
    return next((up for up in (folder, *folder.parents) if is_repository(up)), None)


def is_repository(folder: Path | str) -> bool:
    """Whether `folder` is the top of a work tree.

    A folder whose `.git` leads to a bare repository is not: it only holds worktrees.
    """
    if not os.path.lexists(f"{folder}/.git"):
        return False
    return read_setting(_git_folder(Path(folder)) / "config", "bare") != "true"


def is_worktree(folder: Path) -> bool:
    """Whether `folder` is a second checkout of some repository, as opposed to a submodule."""
    return os.path.lexists(_git_folder(folder) / "commondir")


def info_folder(top: Path) -> Path:
    """The folder of the `exclude` and `attributes` files, which all worktrees share."""
    git_folder = _git_folder(top)
    common = read_lines(str(git_folder / "commondir")) or ["."]
    return git_folder / common[0] / "info"


def read_setting(config: Path, key: str) -> str | None:
    """The last value of a key in one git config file, whatever its section."""
    setting = re.compile(rf'\s*{key}\s*=\s*("[^"]*|[^#;]*)', re.IGNORECASE)
    matches = filter(None, map(setting.match, read_lines(os.path.realpath(config))))
    values = [match[1].removeprefix('"').strip() for match in matches]
    return values[-1] if values else None


def _git_folder(top: Path) -> Path:
    """In a worktree or a submodule, `.git` is a file that says where this folder is."""
    pointer = read_lines(str(top / ".git"))
    return top / (pointer[0].removeprefix("gitdir: ") if pointer else ".git")
