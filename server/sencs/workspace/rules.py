"""Ignore files in gitignore syntax, which may sit in any folder of a project."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from sencs.workspace.source import Unusable, decode, read_bytes

SENCSIGNORE = ".sencsignore"
GITIGNORE = ".gitignore"
_NEVER = "(?!)"


class _Line(NamedTuple):
    text: str
    clue: str  # what a name must hold for the line to match it; quick to look for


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
        folder = parent(name)
        if inherited := self._judge_folder(folder):
            return True  # as in git, nothing comes back from inside an excluded folder
        for home, lines in self._chain(folder):
            for text, clue in reversed(lines):
                if clue in name and _matcher(text)(name[len(home) :]):
                    return not text.startswith("!")
        return inherited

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
    include = _any_of([glob for glob in globs if not glob.startswith("!")] or ["*"])
    exclude = _any_of([glob[1:] for glob in globs if glob.startswith("!")])
    return lambda name: bool(include(name) and not exclude(name))


def _any_of(globs: Sequence[str]) -> Callable[[str], object]:
    """Matches a name, or any folder above it."""
    return re.compile("|".join(map(_regex, globs)) or _NEVER).search


@lru_cache(10_000)
def _matcher(line: str) -> Callable[[str], object]:
    """Matches a name itself, as git does: the folders above it are judged apart."""
    regex = _regex(line)
    return re.compile(regex if regex.startswith("^") else f".*{regex}", re.DOTALL).fullmatch


def _clue(line: str) -> str:
    last = re.sub(r"\[.*", "", line.removeprefix("!").rstrip("/ \t").rpartition("/")[2])
    return max(re.split(r"[*?\\\]\s]", last), key=len)


def _regex(line: str) -> str:
    # Slow to import, and most projects never need it.
    from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

    line = re.sub(r"/\*\*$", "/**/*", line)  # to pathspec, `a/**` would match `a/` itself
    with suppress(ValueError, re.error):  # like git, pass over a malformed line
        if regex := GitIgnoreSpecPattern(line).regex:
            return str(regex.pattern).replace("(?P<ps_d>", "(")  # a name may be used only once
    return _NEVER
