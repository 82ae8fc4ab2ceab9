"""Which files count: git's rules, then `.sencsignore`."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from sencs.workspace import dependencies, git, repositories
from sencs.workspace.clones import ignored_clones_notice
from sencs.workspace.paths import folders_above, is_folder, is_readable, list_entries, parent
from sencs.workspace.reasons import find_exclusions
from sencs.workspace.roots import RootError
from sencs.workspace.rules import SENCSIGNORE
from sencs.workspace.selection import Selection, Verdict

MAX_FILES = 500_000


class Listing(NamedTuple):
    # Sorted. A name that ends in `/` is a linked or an unreadable folder, listed so that status
    # can tell of it. Some files may be links, secrets, or gone.
    names: list[str]
    notice: str | None  # why these may not be the files that the user expects


def scan(root: Path) -> Listing:
    """All that counts in a root, whose path has been resolved."""
    scanner = _Scanner(root)
    scanner.add_project("")
    if scanner.selection.sencsignore.has_negations:
        scanner.add_restored()
    _check_count(root, len(scanner.names))
    names = sorted(scanner.names)
    notices = (scanner.git_notice, ignored_clones_notice(root, names))
    return Listing(names, "; ".join(filter(None, notices)) or None)


def included(root: Path, names: Iterable[str]) -> set[str]:
    """Those of the names that would count, were they on disk."""
    asked = set(names)
    return asked.difference(find_exclusions(root, asked))


def list_folders(root: Path, files: Iterable[str]) -> set[str]:
    """The folders in which a new file could count, given the files that do."""
    selection = Selection(root)
    walked = (name for name, _ in _walk(selection, "") if name.endswith("/"))
    return {name for name in walked if not selection.first_link(name)} | folders_above(files)


class _Scanner:
    def __init__(self, root: Path) -> None:
        self.names: set[str] = set()
        self.git_notice: str | None = None
        self.selection = Selection(root)
        self._root = root
        self._projects: set[str] = set()

    def add_project(self, folder: str) -> None:
        """Adds the root or a nested repository: from git if it answers, and else by a walk."""
        if folder in self._projects:
            return
        self._projects.add(folder)
        if self.selection.repository_of(folder) is None:
            self._add_by_walk(folder)
            return
        try:
            self._add_from_git(folder)
        except git.GitError as error:
            self.git_notice = self.git_notice or (
                f"git did not list the files of {self._root / folder}, so they were chosen by"
                f" the ignore files alone ({error})"
            )
            self._add_by_walk(folder)

    def add_restored(self) -> None:
        """Adds what a `!` in `.sencsignore` brings back."""
        for name, verdict in _walk(self.selection, ""):
            if verdict.is_restored:
                self._add(name)

    def _add_from_git(self, folder: str) -> None:
        selection, path = self.selection, self._root / folder
        # Below the top, the root itself might lie in one of the pruned folders.
        pruned = dependencies.FOLDER_NAMES if repositories.is_repository(path) else ()
        files = git.list_files(path, pruned)
        for name in files.tracked:
            self._add_listed(folder + name, is_tracked=True)
        for name in files.untracked:
            inside = parent(name)
            if not (inside and selection.dependency_reason(folder + inside)):
                self._add_listed(folder + name, is_tracked=False)

    def _add_listed(self, name: str, *, is_tracked: bool) -> None:
        """Adds a name from git, which does not say whether it is a folder."""
        selection = self.selection
        if link := selection.first_link(parent(name)):  # git for Windows enters junctions
            name = link
        elif is_folder(f"{self._root}/{name}"):
            name += "/"
        if selection.final_reason(name):
            return
        if not name.endswith("/") or self._is_closed(name):
            self.names.add(name)
        elif not selection.is_repository(name):  # such as a submodule that is not checked out
            self._add_by_walk(name)
        elif not selection.worktree_reason(name) and (
            is_tracked or not selection.dependency_reason(name)
        ):
            self.add_project(name)

    def _add_by_walk(self, folder: str) -> None:
        for name, verdict in _walk(self.selection, folder, stop_at=self.selection.is_repository):
            if not verdict.reason:
                self._add(name)

    def _add(self, name: str) -> None:
        if not name.endswith("/") or self._is_closed(name):
            self.names.add(name)
        elif self.selection.is_repository(name):
            self.add_project(name)

    def _is_closed(self, folder: str) -> bool:
        return bool(self.selection.first_link(folder)) or not is_readable(f"{self._root}/{folder}")


def _walk(
    selection: Selection, start: str, stop_at: Callable[[str], bool] = lambda _: False
) -> Iterator[tuple[str, Verdict]]:
    """The names below `start` that count, and the ignored folders that a `!` reaches into."""
    folders, count = [start], 0
    while folders:
        for name in list_entries(selection.root, folders.pop()):
            verdict = selection.verdict(name)
            if not verdict.is_entered:
                continue
            count += 1
            _check_count(selection.root, count)
            yield name, verdict
            if name.endswith("/") and not selection.first_link(name) and not stop_at(name):
                folders.append(name)


def _check_count(root: Path, count: int) -> None:
    if count > MAX_FILES:
        raise RootError(
            f"{root} holds more than {MAX_FILES:,} files: open a smaller folder,"
            f" or exclude some in a {SENCSIGNORE}"
        )
