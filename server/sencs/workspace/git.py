"""Asking git about a folder, without letting the repository's own config run anything."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sencs.workspace import repositories
from sencs.workspace.rules import Rule

_SETTINGS = {
    # A partial clone would fetch a missing .gitignore, with whatever command its config names.
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_FLUSH": "0",
    "LC_ALL": "C",
}
# A hook exports these. They would point git at another repository, or change what a path means.
_NOT_INHERITED = re.compile(r"GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|\w+_PATHSPECS)")
_TIMEOUT_SECONDS = 60


class GitError(Exception):
    """git is missing or refuses the repository. The message is git's own, if it gave one."""


class Files(NamedTuple):
    """A submodule, a nested repository or an unreadable folder comes as its name with no `/`."""

    tracked: list[str]
    untracked: list[str]  # and not ignored


def list_files(folder: Path, pruned: Sequence[str]) -> Files:
    """What git counts below `folder`. It seeks no untracked file in folders called `pruned`."""
    excludes = ["--exclude-standard", *(f"--exclude={name}/" for name in pruned)]
    output, warnings = _run(folder, "ls-files", "-z", "-t", "--cached", "--others", *excludes)
    files = Files([], [])
    for entry in output.split("\0")[:-1]:
        tag, name = entry[0], entry[2:]
        if tag == "?":
            files.untracked.append(name.removesuffix("/"))
        elif tag != "S" or os.path.lexists(f"{folder}/{name}"):  # a sparse checkout may lack an S
            files.tracked.append(name)
    for unreadable in re.findall(r"could not open directory '(.*)'", warnings):
        if (path := _top(folder) / unreadable).is_relative_to(folder) and path != folder:
            files.untracked.append(path.relative_to(folder).as_posix())
    return files


def list_tracked(folder: Path) -> list[str]:
    return _run(folder, "ls-files", "-z", "--cached")[0].split("\0")[:-1]


def ignoring_rules(folder: Path, names: Sequence[str]) -> list[Rule | None]:
    """For each name, the rule that ignores it unless it is tracked. It need not exist.

    With the index, git would compare every name with every tracked file, and would give up at the
    first name inside a submodule.
    """
    paths = "".join(f"./{name}\0" for name in names)
    options = ("--stdin", "-z", "--verbose", "--non-matching", "--no-index")
    fields = _run(folder, "check-ignore", *options, stdin=paths, success=(0, 1))[0].split("\0")
    top = _top(folder)
    return [
        Rule(str(top / file), int(line), text) if text and not text.startswith("!") else None
        for file, line, text in zip(fields[0:-1:4], fields[1::4], fields[2::4], strict=True)
    ]


def exclude_files(top: Path) -> list[Path]:
    """The ignore files that lie outside the work tree: `info/exclude`, then the user's own."""
    return [repositories.info_folder(top) / "exclude", top / _global_ignore_file(top)]


def _global_ignore_file(top: Path) -> str:
    """git gives the user's settings even in a repository that it refuses."""
    settings = Path(os.environ.get("XDG_CONFIG_HOME") or _expand("~/.config"), "git")
    default = str(settings / "ignore")
    with suppress(GitError):
        output, _ = _run(top, "config", "-z", "--path", "core.excludesFile", success=(0, 1))
        return output.removesuffix("\0") or default
    configs = [_expand("~/.gitconfig"), str(settings / "config")]
    if chosen := os.environ.get("GIT_CONFIG_GLOBAL"):
        configs = [chosen]
    values = (repositories.read_setting(Path(config), "excludesFile") for config in configs)
    return _expand(next(filter(None, values), default))


def _expand(path: str) -> str:
    return os.path.expanduser(path)  # noqa: PTH111 - Path's would raise for a user with no home


def _top(folder: Path) -> Path:
    """The folder from which git's messages name files."""
    return repositories.find_top(folder) or folder


def _program() -> Path:
    """Given only a name, Windows would look first in the current folder: the user's project."""
    name = "git.exe" if sys.platform == "win32" else "git"
    for folder in map(Path, os.get_exec_path()):
        if folder.is_absolute() and shutil.which(str(folder / name)):
            return folder / name
    raise GitError("git cannot be run: it is not on the PATH")


def _run(
    folder: Path, *arguments: str, stdin: str = "", success: Sequence[int] = (0,)
) -> tuple[str, str]:
    """What git wrote to stdout and to stderr."""
    inherited = {k: v for k, v in os.environ.items() if not _NOT_INHERITED.fullmatch(k)}
    try:
        done = subprocess.run(
            [_program(), "-C", folder, "-c", "core.fsmonitor=", *arguments],
            env=inherited | _SETTINGS,
            input=os.fsencode(stdin),
            capture_output=True,
            timeout=_TIMEOUT_SECONDS,
        )
    except OSError as error:
        raise GitError(f"git cannot be run: {error.strerror}") from error
    except subprocess.TimeoutExpired as error:
        raise GitError(f"git gave no answer in {_TIMEOUT_SECONDS} s") from error
    if done.returncode not in success:
        message = " ".join(done.stderr.decode(errors="replace").split())
        raise GitError(message or f"git ended with status {done.returncode}")
    return os.fsdecode(done.stdout), os.fsdecode(done.stderr)
