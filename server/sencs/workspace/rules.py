"""Ignore files in gitignore syntax, which may sit in any folder of a project."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from sencs.workspace.source import Unusable, decode, read_bytes

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec
    from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

SENCSIGNORE = ".sencsignore"
GITIGNORE = ".gitignore"


class _Line(NamedTuple):
    text: str
    clue: str  # letters that the last part of a name must hold, if the line is to match it


class Rules:
    """The files called `filename` from `top` down, asked about names relative to `root`."""

    def __init__(self, filename: str, top: Path, root: Path) -> None:
        self._filename = filename
        self._top = top
        self._prefix = "".join(f"{part}/" for part in root.relative_to(top).parts)
        self._chain = cache(self._read_chain)
        self._judge_folder = cache(self._judge)

    def ignores(self, name: str) -> bool | None:
        """False if a `!` brings `name` back, None if no rule speaks of it. Folders end in `/`."""
        return self._judge(self._prefix + name)

    def exceptions(self, folder: str) -> Iterator[str]:
        """For each `!` rule that bears on `folder`, the deepest folder that it spells out."""
        for home, lines in self._chain(self._prefix + folder):
            for text, _ in lines:
                if text.startswith("!"):
                    literal = re.split(r"[*?\[\\]", text.lstrip("!/"))[0]
                    spelled = home + literal[: literal.rfind("/") + 1]
                    inside = spelled.startswith(self._prefix) and ".." not in spelled.split("/")
                    yield spelled.removeprefix(self._prefix) if inside else ""

    def _judge(self, name: str) -> bool | None:
        if not name:
            return None
        if self._judge_folder(folder := parent(name)):
            return True  # as in git, nothing comes back from inside an excluded folder
        last = name[len(folder) :]
        for home, lines in self._chain(folder):
            if likely := tuple([text for text, clue in lines if clue in last]):
                verdict = _compile(likely).check_file(name[len(home) :]).include
                if verdict is not None:
                    return verdict
        return self._judge_folder(folder)

    def _read_chain(self, folder: str) -> tuple[tuple[str, list[_Line]], ...]:
        """The rules of `folder` and those above it, nearest first."""
        above = self._chain(parent(folder)) if folder else ()
        try:
            text, _ = decode(read_bytes(f"{self._top}/{folder}{self._filename}"))
        except (OSError, Unusable):
            return above
        lines = [_Line(line, _clue(line)) for line in re.findall(r"(?m)^[^#\r\n][^\r\n]*", text)]
        return ((folder, lines), *above)


def parent(name: str) -> str:
    """The folder that holds a file or a folder."""
    return name[: name.rfind("/", 0, -1) + 1]


def glob_filter(globs: Sequence[str]) -> Callable[[str], bool]:
    """Passes a name that matches some plain glob, if there are any, and no `!` glob."""
    if not globs:
        return lambda _: True
    include = _matcher([glob for glob in globs if not glob.startswith("!")] or ["*"])
    exclude = _matcher([glob[1:] for glob in globs if glob.startswith("!")])
    return lambda name: bool(include(name) and not exclude(name))


def _matcher(globs: Sequence[str]) -> Callable[[str], object]:
    """One expression for them all, as a large project has many names to try."""
    regexes = [it.regex.pattern for it in _compile(tuple(globs)).patterns if it.regex]
    return re.compile("|".join(regexes).replace("(?P<ps_d>", "(") or "(?!)").search


def _clue(line: str) -> str:
    last = re.sub(r"\[.*", "", line.removeprefix("!").rstrip("/ \t").rpartition("/")[2])
    return max(re.split(r"[*?\\\]\s]", last), key=len)


@lru_cache(1_000)
def _compile(lines: tuple[str, ...]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec  # slow to import, and most projects never need it

    patterns: list[GitIgnoreSpecPattern] = []
    for line in lines:
        line = re.sub(r"/\*\*$", "/**/*", line)  # to pathspec, `a/**` would match `a/` itself
        with suppress(ValueError, re.error):  # like git, pass over a malformed line
            patterns += GitIgnoreSpec.from_lines([line], backend="simple").patterns
    return GitIgnoreSpec(patterns, backend="simple")
