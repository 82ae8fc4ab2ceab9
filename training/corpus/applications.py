"""The training applications, their checkouts, and the questions written about them."""

import csv
import os
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from training.corpus.download import HELD_OUT_PATH, MAX_FILE_BYTES
from training.errors import TrainingError

DATA = Path(__file__).parents[1] / "data"
DEFAULT_GIT_URL = "https://github.com/"

_GIT_SETTINGS = {
    "GIT_TERMINAL_PROMPT": "0",  # a repository that has gone would ask for a password
    "GIT_LFS_SKIP_SMUDGE": "1",  # or its .gitattributes could start downloads
}
_PLAIN_FILE_MODES = ("100644", "100755")  # neither links nor submodules


class GitError(TrainingError):
    """A repository could not be cloned or read."""


@dataclass(frozen=True)
class Application:
    github: str  # owner/name
    revision: str
    licence: str
    use: str = "training"

    @property
    def folder_name(self) -> str:
        return self.github.replace("/", "+")

    @property
    def is_held_out(self) -> bool:
        """From all but the blend, which must see the other parts at work on a strange project."""
        return self.use == "held out"


class Target(NamedTuple):
    """Lines of a file, from 1 and inclusive. The path starts at the repository's top."""

    path: str
    first: int
    last: int


@dataclass(frozen=True)
class LocatedQuery:
    """A query about an application. Any one of its targets answers it."""

    github: str
    category: str
    query: str
    targets: tuple[Target, ...]
    hints: tuple[str, ...] = ()  # words that the answering code probably uses
    is_blind: bool = False  # it was written before the code was read


def applications() -> list[Application]:
    return [Application(**row) for row in _read_table(DATA / "applications.tsv")]


def written_questions(
    application: Application, folder: Path = DATA / "questions"
) -> list[LocatedQuery]:
    table = folder / f"{application.folder_name}.tsv"
    return [
        LocatedQuery(
            application.github,
            row["category"],
            row["query"].replace("\\n", "\n"),
            tuple(map(_parse_target, row["target"].split(";"))),
            tuple(row["hints"].split()),
            is_blind=row.get("written") == "before",
        )
        for row in (_read_table(table) if table.exists() else ())
    ]


def checkout(application: Application, data_folder: Path) -> Path:
    """Return the application's folder, with its history, which is either complete or absent.

    Links, submodules, large files and copies of the benchmarks' libraries are left out. None of
    the application's code is run.
    """
    target = data_folder / "applications" / application.folder_name
    if target.exists():
        if git(target, "rev-parse", "HEAD").strip() != application.revision:
            raise GitError(f"{target} is not at {application.revision}: delete it, and try again")
        return target
    target.parent.mkdir(parents=True, exist_ok=True)
    prefix = os.environ.get("SENCS_GIT_URL") or DEFAULT_GIT_URL
    address = f"{prefix.rstrip('/')}/{application.github}"
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=target.parent) as scratch:
        staged = Path(scratch, target.name)
        options = ["--quiet", "--no-checkout", f"--filter=blob:limit={MAX_FILE_BYTES}"]
        git(Path(), "clone", *options, "--", address, str(staged))
        git(staged, "update-ref", "--no-deref", "HEAD", application.revision)
        git(staged, "read-tree", "HEAD")
        git(staged, "checkout-index", "-z", "--stdin", stdin="\0".join(_wanted_files(staged)))
        staged.rename(target)
    return target


def small_blobs(repository: Path) -> set[str]:
    """The hashes of the file versions that can be read. A clone lacks the large ones."""
    listing = git(repository, "cat-file", "--batch-all-objects", "--batch-check", "--unordered")
    objects = map(str.split, listing.splitlines())
    return {name for name, kind, size in objects if kind == "blob" and int(size) < MAX_FILE_BYTES}


def git(folder: Path, *arguments: str, stdin: str = "") -> str:
    command = ["git", "-C", str(folder), "-c", "core.quotePath=false", *arguments]
    done = subprocess.run(
        command, input=stdin.encode(), capture_output=True, env=os.environ | _GIT_SETTINGS
    )
    if done.returncode:
        raise GitError(f"git {' '.join(arguments)}: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout.decode(errors="replace")


def _wanted_files(repository: Path) -> Iterator[str]:
    readable = small_blobs(repository)
    for entry in git(repository, "ls-files", "--stage", "-z").split("\0")[:-1]:
        details, _, path = entry.partition("\t")
        mode, blob, _stage = details.split()
        if mode in _PLAIN_FILE_MODES and blob in readable and not HELD_OUT_PATH.search(f"/{path}"):
            yield path


def _parse_target(text: str) -> Target:
    path, _, lines = text.rpartition(":")
    first, last = lines.split("-")
    return Target(path, int(first), int(last))


def _read_table(table: Path) -> Iterable[dict[str, str]]:
    with table.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""))
