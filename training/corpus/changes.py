"""Queries from an application's history: a small commit's message asks for the lines it added.

Those lines are found again at the pinned revision by their text, which costs far less than
`git blame` and follows a file that has moved.
"""

import json
import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import astuple
from pathlib import Path
from typing import NamedTuple

from sencs.analysis import Role, path_role
from training.corpus.applications import (
    Application,
    LocatedQuery,
    Target,
    checkout,
    git,
    small_blobs,
)

HISTORY = 5000  # commits, counted back from the pinned revision
LIMITS = {"change": 1000, "commit": 100}  # queries of each category, from each application
SUBJECT_WORDS = range(5, 21)
BODY_WORDS = range(25, 301)
MAX_TOUCHED_FILES = 8  # including tests, docs and the changelog
MAX_TARGET_FILES = 3
MAX_ADDED_LINES = 60
MIN_SURVIVING_SHARE = 0.5  # of the added lines; below it, the message no longer describes the code
MIN_ANCHOR_LENGTH = 15  # a shorter line is too common to be recognised by
MAX_GAP = 3  # lines between two added ones in the same target

_SUBJECT_LABELS = re.compile(
    r"^(feat|fix|bug|chore|refactor|perf|style|build|ci|docs?|tests?)(\([^)]*\))?!?: "
    r"|^\[[^\]]*\] |[(\[]?((fix|close|resolve|ref)e?[sd]?:? )?#\d+[)\]]?",
    re.IGNORECASE,
)
_CHORE = re.compile(
    r"\b(bump|release|revert|merge|upgrad|typo|spelling|translat|weblate|transifex|crowdin"
    r"|changelog|lint|eslint|rubocop|clippy|prettier|flake8|whitespace|clean ?up|wip\b|review"
    r"|dependenc|snapshot)|\bv?\d+\.\d+",
    re.IGNORECASE,
)
_TRAILER = re.compile(
    r"(\w+(-\w+)+|cc|refs?|see): |(fix|close|resolve)e?[sd]?:? +(#|http)|-{3}|\(cherry picked",
    re.IGNORECASE,
)
_ADDRESS = re.compile(r"https?://\S+|(?<!\S)\S+@\S+")
_ABOUT_TESTS = re.compile(r"\b(test|spec)(s|ing)?\b", re.IGNORECASE)
_NEVER_A_TARGET = re.compile(
    r"(^|/)(change(s|log)|history|news|authors|contributors)(\.(md|rst|txt))?$"
    r"|(^|/)(changelogs?|docs/(.*/)?releases)/"
    r"|(^|/)(langs?|languages|locales?|i18n|translations)/(?!en)[a-z]{2}([_-]\w+)?[./]"
    r"|[.-]lock(\.\w+)?$|\.(sum|po|pot|snap|svg|map|min\.\w+)$",
    re.IGNORECASE,
)
_IMPORT = re.compile(r"(import|use|using) [^(]*$|from \S+ import ")
_DOCUMENT = re.compile(r"\.(md|mdx|rst|txt)$")


class Hunk(NamedTuple):
    path: str
    lines: list[str]  # those that were added, stripped


class Tree:
    """The stripped lines of a checkout's files, and where each long line occurs."""

    def __init__(self, repository: Path) -> None:
        self.lines: dict[str, list[str]] = {}
        self._places: dict[str, list[tuple[str, int]]] = defaultdict(list)
        for path in git(repository, "ls-files", "-z").split("\0"):
            if (repository / path).is_file() and not _NEVER_A_TARGET.search(path):
                text = (repository / path).read_bytes().decode(errors="replace")
                if "\0" not in text:
                    self.lines[path] = [line.strip() for line in text.split("\n")]
        for path, lines in self.lines.items():
            for index, line in enumerate(lines):
                if len(line) >= MIN_ANCHOR_LENGTH:
                    self._places[line].append((path, index))

    def locate(self, hunk: Hunk) -> set[tuple[str, int]]:
        """The path and number of each line of the hunk that is still there.

        An anchor is a line that occurs once in the hunk's file or, if that is gone, once in the
        tree. It places the hunk, and with it the lines too common to be placed by themselves.
        """
        starts = set()
        for offset, line in enumerate(hunk.lines):
            places = self._places.get(line, [])
            if hunk.path in self.lines:
                places = [(path, index) for path, index in places if path == hunk.path]
            if len(places) == 1:
                path, index = places[0]
                starts.add((path, index - offset))
        return {
            (path, index + 1)
            for path, start in starts
            for index, line in enumerate(hunk.lines, start)
            if line and 0 <= index < len(self.lines[path]) and self.lines[path][index] == line
        }


def mined_changes(application: Application, data_folder: Path) -> list[LocatedQuery]:
    """A seeded sample of the application's commits. It is mined once, and then read back."""
    saved = data_folder / "changes" / f"{application.folder_name}-{application.revision}.json"
    if not saved.exists():
        queries = list(mine(application.github, checkout(application, data_folder)))
        random.Random(application.github).shuffle(queries)
        sample = []
        for category, limit in LIMITS.items():
            sample += [query for query in queries if query.category == category][:limit]
        partial = saved.with_suffix(".partial")
        partial.parent.mkdir(exist_ok=True)
        partial.write_text(json.dumps([astuple(query) for query in sample]))
        partial.replace(saved)
    return [
        LocatedQuery(github, category, query, tuple(Target(*target) for target in targets))
        for github, category, query, targets, *_ in json.loads(saved.read_text())
    ]


def mine(github: str, repository: Path) -> Iterator[LocatedQuery]:
    """A subject is a query of the category "change". With its body, it is one of "commit"."""
    messages = _descriptive_messages(repository)
    tree = Tree(repository)
    for commit, hunks in _hunks(repository, _small_commits(repository, messages)).items():
        subject, body = messages[commit]
        if targets := _targets(tree, _main_hunks(hunks, subject)):
            if len(subject.split()) in SUBJECT_WORDS:
                yield LocatedQuery(github, "change", subject, targets)
            if len(body.split()) in BODY_WORDS:
                yield LocatedQuery(github, "commit", f"{subject}\n\n{body}", targets)


def _descriptive_messages(repository: Path) -> dict[str, tuple[str, str]]:
    """The subject and body by commit. Of commits that share a subject, the newest is kept."""
    options = ["--no-merges", f"--max-count={HISTORY}", "--no-commit-header"]
    log = git(repository, "rev-list", *options, "--format=%x00%H%n%an%n%s%n%b", "HEAD")
    messages, subjects = {}, set()
    for entry in log.split("\0")[1:]:
        commit, author, title, *body = entry.split("\n")
        subject = " ".join(_SUBJECT_LABELS.sub("", title).split()).strip(" .,:-")
        if not (author.endswith("[bot]") or _CHORE.search(title) or subject in subjects):
            messages[commit] = subject, _prose(body)
            subjects.add(subject)
    return messages


def _prose(body: list[str]) -> str:
    """Without trailers and addresses. A squashed branch's list of subjects is not a body."""
    if body[0].startswith("* "):
        return ""
    lines = (_ADDRESS.sub("", line).rstrip() for line in body if not _TRAILER.match(line))
    return "\n".join(lines).strip()


def _small_commits(repository: Path, commits: Iterable[str]) -> Iterator[str]:
    """Those that touch few files, and no large one. Telling this reads no file."""
    readable = small_blobs(repository)
    for commit, lines in _diffs(repository, commits, "--raw"):
        # A line holds two modes, then the old and new hashes. All zeros stands for no file.
        blobs = [blob for line in lines for blob in line.split()[2:4] if blob.strip("0")]
        if len(lines) <= MAX_TOUCHED_FILES and readable.issuperset(blobs):
            yield commit


def _hunks(repository: Path, commits: Iterable[str]) -> dict[str, list[Hunk]]:
    hunks: dict[str, list[Hunk]] = defaultdict(list)
    options = ["--patch", "--unified=0", "--no-prefix", "--find-renames", "--ignore-space-change"]
    for commit, lines in _diffs(repository, commits, *options):
        path, in_header = "", True
        for line in lines:
            if line.startswith("diff "):
                in_header = True
            elif line.startswith("@@"):
                in_header = False
                hunks[commit].append(Hunk(path, []))
            elif in_header and line.startswith("+++ "):
                path = line.removeprefix("+++ ").rstrip("\t")
            elif line.startswith("+"):
                hunks[commit][-1].lines.append(line[1:].strip())
    return hunks


def _diffs(
    repository: Path, commits: Iterable[str], *options: str
) -> Iterator[tuple[str, list[str]]]:
    """Each commit with the lines of its diff, from one run of git."""
    wanted = "".join(f"{commit}\n" for commit in commits)
    output = git(repository, "diff-tree", "--stdin", "-r", *options, stdin=wanted)
    _, *parts = re.split(r"(?m)^([0-9a-f]{40})\n", output)
    for commit, diff in zip(parts[::2], parts[1::2], strict=True):
        yield commit, diff.split("\n")[:-1]


def _main_hunks(hunks: list[Hunk], subject: str) -> list[Hunk]:
    """The hunks that the message is about, without the imports, tests and docs around them."""
    hunks = [hunk for hunk in hunks if not _NEVER_A_TARGET.search(hunk.path)]
    if not _ABOUT_TESTS.search(subject):
        hunks = [hunk for hunk in hunks if Role.TEST not in path_role(hunk.path)]
    main = [hunk for hunk in hunks if not _DOCUMENT.search(hunk.path)] or hunks
    return [hunk for hunk in main if any(line and not _IMPORT.match(line) for line in hunk.lines)]


def _targets(tree: Tree, hunks: list[Hunk]) -> tuple[Target, ...]:
    """Where the hunks are now. Nothing if they are large, or have mostly been rewritten."""
    added = sum(1 for hunk in hunks for line in hunk.lines if line)
    if added > MAX_ADDED_LINES or len({hunk.path for hunk in hunks}) > MAX_TARGET_FILES:
        return ()
    surviving = {place for hunk in hunks for place in tree.locate(hunk)}
    if len(surviving) < MIN_SURVIVING_SHARE * added:
        return ()
    targets: list[Target] = []
    for path, line in sorted(surviving):
        if targets and targets[-1].path == path and line - targets[-1].last - 1 <= MAX_GAP:
            targets[-1] = targets[-1]._replace(last=line)
        else:
            targets.append(Target(path, line, line))
    return tuple(targets)
