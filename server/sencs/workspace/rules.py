"""Ignore files in gitignore syntax, which may sit in any folder of a project."""

import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from sencs.workspace.paths import parent
from sencs.workspace.patterns import Pattern
from sencs.workspace.source import read_lines

SENCSIGNORE = ".sencsignore"
GITIGNORE = ".gitignore"


class Rule(NamedTuple):
    file: str  # the whole path of the ignore file
    line: int
    text: str

    @property
    def is_negated(self) -> bool:
        return self.text.startswith("!")

    def describe(self, root: Path) -> str:
        file = Path(os.path.normpath(self.file))
        shown = file.relative_to(root).as_posix() if file.is_relative_to(root) else file
        return f"ignored by the rule `{self.text}` in {shown}, line {self.line}"


class _IgnoreFile(NamedTuple):
    folder: str  # its patterns start from here
    rules: list[tuple[Pattern, Rule]]  # the last line first, since the last match decides


class Rules:
    """The files called `filename` from `top` down, asked about names relative to `root`.

    The `fallbacks` are more ignore files for `top`, asked in order when no other rule matches.
    """

    def __init__(
        self, filename: str, top: Path, root: Path, fallbacks: Sequence[Path] = ()
    ) -> None:
        self.has_negations = False  # whether any file read so far has a `!` rule
        self._filename = filename
        self._top = top
        self._prefix = "".join(f"{part}/" for part in root.relative_to(top).parts)
        self._fallbacks = [self._read("", os.path.realpath(file)) for file in fallbacks]
        self._files_by_folder: dict[str, list[_IgnoreFile]] = {}

    @classmethod
    def for_root(cls, filename: str, top: Path, root: Path) -> "Rules":
        """Rules from above the root apply too, unless they would exclude the root itself."""
        rules = cls(filename, top, root)
        return cls(filename, root, root) if rules.excludes_root() else rules

    def match(self, name: str) -> Rule | None:
        """The rule that decides for `name` itself. The folders above it are asked about apart."""
        return self._match(self._prefix + name)

    def has_rules_for(self, folder: str) -> bool:
        """Whether any ignore file bears on the contents of `folder`."""
        return bool(self._files_for(self._prefix + folder))

    def excludes_root(self) -> bool:
        return any(not rule.is_negated for rule in self.matches_of_root())

    def matches_of_root(self) -> list[Rule]:
        """The rules that decide for the root and the folders between it and the top."""
        folders = (self._prefix[: slash.end()] for slash in re.finditer("/", self._prefix))
        return [rule for folder in folders if (rule := self._match(folder))]

    def is_spelled_out(self, folder: str) -> bool:
        """Whether a `!` rule names `folder` in its path, as `!build/api/*.ts` names `build/`."""
        folder = self._prefix + folder
        return any(
            rule.is_negated and (file.folder + pattern.glob).startswith(folder)
            for file in self._files_for(parent(folder))
            for pattern, rule in file.rules
        )

    def _match(self, name: str) -> Rule | None:
        for folder, rules in self._files_for(parent(name)):
            for pattern, rule in rules:
                if pattern.required_text in name and pattern.matches(name[len(folder) :]):
                    return rule
        return None

    def _files_for(self, folder: str) -> list[_IgnoreFile]:
        """The ignore files of `folder` and those above it, nearest first."""
        files = self._files_by_folder.get(folder)
        if files is None:
            above = self._files_for(parent(folder)) if folder else self._fallbacks
            own = self._read(folder, f"{self._top}/{folder}{self._filename}")
            files = self._files_by_folder[folder] = [own, *above] if own.rules else above
        return files

    def _read(self, folder: str, path: str) -> _IgnoreFile:
        rules = []
        for number, line in enumerate(read_lines(path), 1):
            rule = Rule(path, number, _without_trailing_spaces(line))
            if rule.text and not rule.text.startswith("#"):
                rules.append((Pattern.parse(rule.text.removeprefix("!")), rule))
                self.has_negations |= rule.is_negated
        return _IgnoreFile(folder, rules[::-1])


def glob_filter(globs: Sequence[str]) -> Callable[[str], bool]:
    """Passes a name that matches some plain glob, if there are any, and no `!` glob."""
    if not globs:
        return lambda _: True
    include = _any_of([glob for glob in globs if not glob.startswith("!")] or ["*"])
    exclude = _any_of([glob[1:] for glob in globs if glob.startswith("!")])
    return lambda name: bool(include.match(name) and not exclude.match(name))


def _any_of(globs: Sequence[str]) -> re.Pattern[str]:
    """Matches a name, or any folder above it. With no globs it matches nothing."""
    regexes = [Pattern.parse(glob).regex_with_contents() for glob in globs]
    return re.compile("|".join(regexes) or "(?!)")


def _without_trailing_spaces(line: str) -> str:
    """A space after a backslash stays."""
    trimmed = line.rstrip(" ")
    backslashes = len(trimmed) - len(trimmed.rstrip("\\"))
    return line[: len(trimmed) + backslashes % 2]
