"""What the files on disk say of a name: ignore rules, links and dependency folders.

Some of that is final. The rest is the answer only where git cannot be asked, since git alone knows
which files are tracked, and a tracked file counts although it is ignored.
"""

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from sencs.workspace import dependencies, git, repositories
from sencs.workspace.paths import is_link, parent
from sencs.workspace.rules import GITIGNORE, Rules
from sencs.workspace.tops import rules_top, sencsignore_rules


class Verdict(NamedTuple):
    reason: str | None = None  # why the name is left out, if it is
    is_restored: bool = False  # a `!` in `.sencsignore` makes it count, whatever git says
    is_entered: bool = True  # a walk looks inside it, which a `!` can ask of an ignored folder


_COUNTS = Verdict()
_RESTORED = Verdict(is_restored=True)


class Selection:
    """Reads each folder's rules once, so make a new one for each scan or batch of names."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.sencsignore = sencsignore_rules(root)
        self.first_link = cache(self._first_link)
        self.repository_of = cache(self._repository_of)
        self.dependency_reason = cache(self._dependency_reason)
        self._final_reason_inside = cache(self._find_final_reason_inside)
        self._has_sencsignore = cache(self.sencsignore.has_rules_for)
        self._folder_verdict = cache(self._judge)
        self._git_rules = cache(self._read_git_rules)

    def final_reason(self, name: str) -> str | None:
        """Why a name is left out even if git tracks it."""
        folder = parent(name)
        if reason := self._final_reason_inside(folder):
            return reason
        if name[len(folder) :] in (".git", ".git/"):
            return "inside .git, which is git's own"
        if not self._has_sencsignore(folder):
            return None
        rule = self.sencsignore.match(self.as_git_sees(name))
        return rule.describe(self.root) if rule and not rule.is_negated else None

    def verdict(self, name: str) -> Verdict:
        """Whether a name counts, supposing that git tracks nothing."""
        return self._folder_verdict(name) if name.endswith("/") else self._judge(name)

    def worktree_reason(self, name: str) -> str | None:
        """A second checkout inside a repository would double every result."""
        is_nested = self.repository_of(parent(name)) is not None
        if is_nested and self.is_repository(name) and repositories.is_worktree(self.root / name):
            return f"in {name}, a second worktree; open it as a root to search it"
        return None

    def is_repository(self, name: str) -> bool:
        return name.endswith("/") and self.repository_of(name) == name

    def as_git_sees(self, name: str) -> str:
        """To git, a link to a folder is a file."""
        return name[:-1] if name.endswith("/") and self.first_link(name) else name

    def _first_link(self, folder: str) -> str | None:
        """The outermost link among `folder` and those above it."""
        if not folder:
            return None
        if link := self.first_link(parent(folder)):
            return link
        return folder if is_link(f"{self.root}/{folder}") else None

    def _repository_of(self, folder: str) -> str | None:
        """The folder in which to ask git about the contents of `folder`, if there is one."""
        if not folder:
            return "" if self._root_follows_git() else None
        if not self.first_link(folder) and repositories.is_repository(f"{self.root}/{folder}"):
            return folder
        return self.repository_of(parent(folder))

    def _dependency_reason(self, folder: str) -> str | None:
        """Why an untracked folder is left out, with all that is in it, if a tool filled it."""
        if not folder:
            return None
        above = parent(folder)
        if not self.is_repository(above) and (reason := self.dependency_reason(above)):
            return reason
        kind = dependencies.folder_kind(f"{self.root}/{folder}")
        return f"in {folder}, which is {kind}" if kind else None

    def _find_final_reason_inside(self, folder: str) -> str | None:
        if not folder:
            return None
        if reason := self.final_reason(folder):
            return reason
        if link := self.first_link(folder):
            return f"behind the link {link[:-1]}, and links are not followed"
        return None

    def _judge(self, name: str) -> Verdict:
        if not name:
            return _RESTORED if self.sencsignore.matches_of_root() else _COUNTS
        if reason := self.final_reason(name):
            return Verdict(reason, is_entered=False)
        name, folder = self.as_git_sees(name), parent(name)
        above = self._folder_verdict(folder)
        if above.is_restored and not self.is_repository(folder):  # which has rules of its own
            return _RESTORED
        # A rule that matches here is a `!` rule, since any other would have been final.
        if above.is_entered and self.sencsignore.has_negations and self.sencsignore.match(name):
            return _RESTORED
        if reason := above.reason or self._untracked_reason(name, folder):
            is_wanted = name.endswith("/") and self.sencsignore.is_spelled_out(name)
            return Verdict(reason, is_entered=above.is_entered and is_wanted)
        return _COUNTS

    def _untracked_reason(self, name: str, folder: str) -> str | None:
        repository = self.repository_of(folder) or ""
        rule = self._git_rules(repository).match(name[len(repository) :])
        if rule and not rule.is_negated:
            return rule.describe(self.root)
        if name.endswith("/"):
            return self.dependency_reason(name) or self.worktree_reason(name)
        return None

    def _root_follows_git(self) -> bool:
        """A folder that its repository ignores, and has no file of, is a project of its own."""
        top = repositories.find_top(self.root)
        if top is None:
            return False
        if top == self.root or not _repository_rules(top, self.root).excludes_root():
            return True
        with suppress(git.GitError):
            return bool(git.list_tracked(self.root))
        return False

    def _read_git_rules(self, folder: str) -> Rules:
        """The rules for the root or a nested repository."""
        path = self.root / folder
        top = repositories.find_top(path)
        if top and self.repository_of(folder) is not None:
            return _repository_rules(top, path)
        return Rules.for_root(GITIGNORE, rules_top(path), path)


def _repository_rules(top: Path, folder: Path) -> Rules:
    return Rules(GITIGNORE, top, folder, git.exclude_files(top))
