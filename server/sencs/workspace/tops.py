"""How far above a root its project reaches, and with it the project's rules."""

import os
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from sencs.workspace import repositories
from sencs.workspace.paths import real_path
from sencs.workspace.rules import GITIGNORE, SENCSIGNORE, Rules


def rules_top(folder: Path) -> Path:
    """The repository around `folder`, else the outermost folder with an ignore file."""
    candidates = possible_tops(folder)
    repository = repositories.find_top(folder)
    if repository and repository in candidates:
        return repository
    marked = (up for up in reversed(candidates) if holds_any(up, (SENCSIGNORE, GITIGNORE)))
    return next(marked, folder)


def sencsignore_rules(root: Path) -> Rules:
    return Rules.for_root(SENCSIGNORE, rules_top(root), root)


def possible_tops(folder: Path) -> list[Path]:
    """The folder and those above it that could be a project, nearest first."""
    return [up for up in (folder, *folder.parents) if not is_home_or_disk(up)]


def is_home_or_disk(folder: Path) -> bool:
    """Whether `folder` is the user's home, a folder above it, or a whole disk."""
    with suppress(RuntimeError):  # a container's user may have no home
        if _real_home(Path.home()).is_relative_to(folder):
            return True
    return folder == folder.parent


def holds_any(folder: Path, names: Iterable[str]) -> bool:
    return any(os.path.lexists(folder / name) for name in names)


@cache
def _real_home(home: Path) -> Path:
    return real_path(home)
