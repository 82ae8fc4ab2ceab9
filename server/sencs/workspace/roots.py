"""Which folder is the project, and whether it can be indexed."""

from collections.abc import Callable, Sequence
from pathlib import Path

from sencs.errors import EngineError
from sencs.workspace import repositories
from sencs.workspace.paths import is_link, is_readable, real_path
from sencs.workspace.reasons import find_exclusions
from sencs.workspace.rules import SENCSIGNORE
from sencs.workspace.tops import holds_any, is_home_or_disk, possible_tops, rules_top

# Where there is no git, one of these shows the top of a project.
_PROJECT_MARKS = (
    ".hg",
    ".jj",
    ".svn",
    "Cargo.toml",
    "composer.json",
    "Gemfile",
    "go.mod",
    "mix.exs",
    "package.json",
    "Package.swift",
    "pom.xml",
    "pubspec.yaml",
    "pyproject.toml",
    "settings.gradle",
    "settings.gradle.kts",
)


class RootError(EngineError):
    """A folder cannot be indexed, for the reason given."""


def project_root(path: Path, has_index: Callable[[Path], bool] = lambda _: False) -> Path:
    """The root whose index and ignore rules serve a subfolder or a file.

    That is its repository. With none, it is the outermost folder with an ignore file, else the
    nearest one that has an index already, else the nearest with a manifest such as `package.json`.
    """
    path = real_path(path)
    folder = path if path.is_dir() else path.parent
    top = _project_top(folder, has_index)
    return top if _covers(top, folder) else folder


def enclosing_project(path: Path, has_index: Callable[[Path], bool]) -> Path:
    """The root from which to explain a file: even one that ignores it, or only links to it."""
    folders = [up for up in path.parents if up.is_dir()]
    # The outermost link that lies inside a project is where a scan of that project stops.
    for link in (up for up in reversed(folders) if is_link(str(up))):
        top = _project_top(real_path(link.parent), has_index)
        if not is_home_or_disk(top) and (_is_project(top, has_index) or top == real_path(Path())):
            return top
    top, here = _project_top(real_path(folders[0]), has_index), real_path(Path())
    # With no repository, a package.json in node_modules would pass for the project's own.
    is_below_here = here in top.parents and not is_home_or_disk(here)
    return (
        _project_top(here, has_index)
        if is_below_here and not repositories.is_repository(top)
        else top
    )


def distinct_roots(roots: Sequence[Path]) -> list[Path]:
    """Leaves out a root whose files another one covers, so that each file comes once."""
    real = {real_path(root): root for root in roots}
    return [
        root for inner, root in real.items() if not any(_covers(outer, inner) for outer in real)
    ]


def check_root(root: Path) -> None:
    if not root.is_dir():
        raise RootError(f"{root} is not a folder")
    if not is_readable(root):
        raise RootError(f"{root} cannot be read")
    if is_home_or_disk(root) and not (root / SENCSIGNORE).exists():
        raise RootError(
            f"{root} is a home folder or a whole disk: open a project inside it,"
            f" or say what to index in a {SENCSIGNORE} there"
        )


def _project_top(folder: Path, has_index: Callable[[Path], bool]) -> Path:
    top = rules_top(folder)
    if top == folder and not repositories.is_repository(folder):
        candidates = possible_tops(folder)
        indexed = [up for up in candidates if has_index(up)]
        marked = [up for up in candidates if holds_any(up, _PROJECT_MARKS)]
        top = (indexed or marked or [folder])[0]
    return top


def _is_project(folder: Path, has_index: Callable[[Path], bool]) -> bool:
    is_marked = repositories.is_repository(folder) or holds_any(folder, _PROJECT_MARKS)
    return is_marked or has_index(folder)


def _covers(outer: Path, inner: Path) -> bool:
    if outer not in inner.parents or is_home_or_disk(outer):
        return False
    return not find_exclusions(outer, [f"{inner.relative_to(outer).as_posix()}/"])
