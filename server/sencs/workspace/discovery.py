"""Which files count: git's rules, then `.sencsignore`.

A name is a path from the root with `/` between its parts. A folder's name ends in `/`, and the
root's own is empty.
"""

# A Path for each file would double the time of a scan.
# ruff: noqa: PTH112, PTH114, PTH119

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import filterfalse
from pathlib import Path

from sencs.errors import EngineError
from sencs.workspace import git
from sencs.workspace.rules import GITIGNORE, SENCSIGNORE, Rules, parent

MAX_FILES = 500_000

# Where git has no say, these are never the user's own code.
_FOREIGN_NAMES = {".git", ".hg", ".svn", "node_modules", "site-packages", "__pycache__"}
_FOREIGN_MARKS = ("pyvenv.cfg", "conda-meta", "CACHEDIR.TAG")


class RootError(EngineError):
    """A folder cannot be indexed, for the reason given."""


def project_root(path: Path) -> Path:
    """The root whose index and ignore rules serve a subfolder or a file."""
    path = path.resolve()
    folder = path if path.is_dir() else path.parent
    top = _top(folder)
    return top if _covers(top, folder) else folder


def distinct_roots(roots: Sequence[Path]) -> list[Path]:
    """Leaves out a root whose files another one covers, so that each file comes once."""
    real = {root.resolve(): root for root in roots}
    return [root for inner, root in real.items() if not any(_covers(o, inner) for o in real)]


def check_root(root: Path) -> None:
    if not root.is_dir():
        raise RootError(f"{root} is not a folder")
    if not _is_readable(root):
        raise RootError(f"{root} cannot be read")
    if _is_vast(root) and not (root / SENCSIGNORE).exists():
        raise RootError(
            f"{root} is a home folder or a whole disk: open a project inside it,"
            f" or say what to index in a {SENCSIGNORE} there"
        )


def list_files(root: Path) -> list[str]:
    """The names that count, sorted. Some may be links, unreadable folders, or gone."""
    rules = _rules(SENCSIGNORE, root)
    names = {name for name in _list(root, "", rules) if not rules.ignores(name)}
    names.update(list(_brought_back(root, names, rules)))
    _check_count(root, len(names))
    folders = _folders_above(names)
    linked = folders - _real_folders(root, folders)
    return sorted((name for name in names if parent(name) not in linked) if linked else names)


def list_folders(root: Path, files: Iterable[str]) -> set[str]:
    """The folders in which a new file could count, given the files that do."""
    rules = _rules(SENCSIGNORE, root)
    walked = {name for name in _walk(root, "", rules, into_repositories=True) if name[-1] == "/"}
    return walked | _folders_above(files)


def counts(root: Path, name: str) -> bool:
    """Whether a file or folder would count, were it on disk."""
    if (ignored := _rules(SENCSIGNORE, root).ignores(name)) is not None:
        return not ignored
    folders = sorted(_folders_above([name]) - {""})
    repositories = [root / folder for folder in folders if git.is_repository(root / folder)]
    if git.top(root) and not git.ignores(root, ""):
        repositories.insert(0, root)
    if not repositories:
        foreign = any(_is_foreign(root, folder) for folder in folders)
        return not foreign and not _rules(GITIGNORE, root).ignores(name)
    steps = zip(repositories, [*repositories[1:], root / name], strict=True)
    return not (
        any(git.ignores(outer, inner.relative_to(outer).as_posix()) for outer, inner in steps)
        or any(map(git.is_worktree, repositories[1:]))
        or ".git" in name.split("/")
    )


def _covers(outer: Path, inner: Path) -> bool:
    inside = outer in inner.parents and not _is_vast(outer)
    return inside and counts(outer, f"{inner.relative_to(outer).as_posix()}/")


def _list(root: Path, folder: str, rules: Rules) -> Iterator[str]:
    """The files below `folder`: by git where it has any to name, else by walking."""
    listed = git.list_files(root / folder) if git.top(root / folder) else []
    for name in listed:
        name = folder + name
        if not os.path.isdir(f"{root}/{name}"):
            yield name
        elif not _is_readable(root / name):
            yield f"{name}/"
        elif _is_nested_project(root, f"{name}/"):
            yield from _list(root, f"{name}/", rules)
    if not listed:
        for name in _walk(root, folder, rules, into_repositories=False):
            if name[-1] != "/" or not _is_readable(f"{root}/{name}"):
                yield name
            elif git.is_repository(f"{root}/{name}"):
                yield from _list(root, name, rules)


def _is_nested_project(root: Path, folder: str) -> bool:
    path = root / folder
    return path.resolve() == path and git.is_repository(path) and not git.is_worktree(path)


def _walk(root: Path, folder: str, rules: Rules, *, into_repositories: bool) -> Iterator[str]:
    """The files and folders below `folder` that no `.gitignore` excludes."""
    git_rules = _rules(GITIGNORE, root)
    stack, count = [folder], 0
    while stack:
        for name in filterfalse(git_rules.ignores, _entries(root, stack.pop())):
            _check_count(root, count := count + 1)
            if name[-1] != "/":
                yield name
            elif not _is_foreign(root, name) and not rules.ignores(name):
                yield name
                if into_repositories or not git.is_repository(f"{root}/{name}"):
                    stack.append(name)


def _entries(root: Path, folder: str) -> list[str]:
    """The names in a folder, or none if it cannot be read. A link is never a folder."""
    with suppress(OSError), os.scandir(f"{root}/{folder}") as entries:
        return [folder + it.name + "/" * it.is_dir(follow_symlinks=False) for it in entries]
    return []


def _brought_back(root: Path, files: set[str], rules: Rules) -> Iterator[str]:
    """The files that a `!` in `.sencsignore` names, whatever git thinks of them."""
    homes = {"", *(parent(name) for name in files if name.endswith(SENCSIGNORE))}
    spelled = {folder for home in homes for folder in rules.exceptions(home)}
    if not spelled:
        return
    seen = _real_folders(root, list_folders(root, files) | _folders_above(spelled))
    stack = list(seen)
    for folder in stack:
        for name in _entries(root, folder):
            if rules.ignores(name) is False and ".git" not in name.split("/") and name not in seen:
                if name[-1] == "/":
                    stack.append(name)
                else:
                    yield name


def _top(folder: Path) -> Path:
    """The repository around `folder`, else the outermost folder with an ignore file."""
    above = [up for up in (folder, *folder.parents) if not _is_vast(up)]
    if (repository := git.top(folder)) in above:
        return repository or folder
    marked = (up for up in above[::-1] if (up / SENCSIGNORE).exists() or (up / GITIGNORE).exists())
    return next(marked, folder)


def _rules(filename: str, root: Path) -> Rules:
    """Rules from above the root apply too, unless they would exclude the root itself."""
    rules = Rules(filename, _top(root), root)
    return Rules(filename, root, root) if rules.ignores("") else rules


def _is_readable(folder: Path | str) -> bool:
    return os.access(folder, os.R_OK | os.X_OK)


def _is_vast(folder: Path) -> bool:
    with suppress(RuntimeError):  # a container's user may have no home
        if Path.home().resolve().is_relative_to(folder):
            return True
    return folder == folder.parent


def _check_count(root: Path, count: int) -> None:
    if count > MAX_FILES:
        raise RootError(
            f"{root} holds more than {MAX_FILES:,} files: open a smaller folder,"
            f" or exclude some in a {SENCSIGNORE}"
        )


def _is_foreign(root: Path, folder: str) -> bool:
    return os.path.basename(folder.rstrip("/")) in _FOREIGN_NAMES or any(
        os.access(f"{root}/{folder}/{mark}", os.F_OK) for mark in _FOREIGN_MARKS
    )


def _folders_above(names: Iterable[str]) -> set[str]:
    folders = {""}
    for name in names:
        while (name := parent(name)) not in folders:
            folders.add(name)
    return folders


def _real_folders(root: Path, folders: set[str]) -> set[str]:
    """Those reached without a link, and so inside the root. Their parents must be among them."""
    real = {""}
    for folder in sorted(folders):
        if parent(folder) in real and not os.path.islink(f"{root}/{folder[:-1]}"):
            real.add(folder)
    return real
