"""Why a name does not count. A scan leaves out exactly the names that get a reason here."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from sencs.workspace import git
from sencs.workspace.paths import folders_above, is_folder, parent
from sencs.workspace.secrets import secret_reason
from sencs.workspace.selection import Selection
from sencs.workspace.source import folder_reason


def exclusion_reason(root: Path, name: str) -> str | None:
    """Why a file or a folder is left out, or None if it counts. It need not exist.

    That covers what a scan lists but nobody may open: secrets, and linked or unreadable folders.
    """
    if name in ("", "."):
        return None
    if not name.endswith("/") and is_folder(f"{root}/{name}"):
        name += "/"
    if reason := find_exclusions(root, [name]).get(name):
        return reason
    return folder_reason(f"{root}/{name}") if name.endswith("/") else secret_reason(root, name)


def find_exclusions(root: Path, names: Iterable[str]) -> dict[str, str]:
    """The reason for each name that does not count. Each repository is asked about all at once."""
    selection = Selection(root)
    exclusions = {}
    conditions = {}
    for name in names:
        if reason := selection.final_reason(name):
            exclusions[name] = reason
        else:
            conditions[name] = list(_conditions(selection, name))

    by_repository = defaultdict(set)
    for condition in set().union(*conditions.values()):
        by_repository[selection.repository_of(parent(condition))].add(condition)
    failed: dict[str, str] = {}
    for repository, asked in by_repository.items():
        failed |= _exclusions_in(selection, repository, asked)

    for name, needed in conditions.items():
        if reasons := [failed[condition] for condition in needed if condition in failed]:
            exclusions[name] = reasons[-1]  # the outermost
    return exclusions


def _conditions(selection: Selection, name: str) -> Iterator[str]:
    """What must count for `name` to count: itself, and then each nested repository around it."""
    while name and not (
        selection.sencsignore.has_negations and selection.verdict(name).is_restored
    ):
        yield name
        name = selection.repository_of(parent(name)) or ""


def _exclusions_in(
    selection: Selection, repository: str | None, names: Collection[str]
) -> dict[str, str]:
    if repository is not None:
        with suppress(git.GitError):  # the scan's notice tells of it
            return _ask_git(selection, repository, list(names))
    return {name: reason for name in names if (reason := selection.verdict(name).reason)}


def _ask_git(selection: Selection, repository: str, names: list[str]) -> dict[str, str]:
    folder = selection.root / repository
    paths = [_path_for_git(selection.root, name).removeprefix(repository) for name in names]
    exclusions = {}
    for name, rule in zip(names, git.ignoring_rules(folder, paths), strict=True):
        is_folder = selection.as_git_sees(name).endswith("/")
        innermost = name if is_folder else parent(name)
        if rule:
            exclusions[name] = rule.describe(selection.root)
        elif innermost != repository and (reason := selection.dependency_reason(innermost)):
            exclusions[name] = reason
    if exclusions:
        files = {repository + name for name in git.list_tracked(folder)}
        tracked = files | {folder[:-1] for folder in folders_above(files)}
        exclusions = {
            name: reason
            for name, reason in exclusions.items()
            if name.removesuffix("/") not in tracked
        }
    return exclusions | {name: why for name in names if (why := selection.worktree_reason(name))}


def _path_for_git(root: Path, name: str) -> str:
    """git sees for itself what is a folder. Given `build/`, it would match `build/*` too."""
    return name[:-1] if name.endswith("/") and os.path.lexists(root / name) else name
