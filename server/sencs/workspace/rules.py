"""Ignore files in gitignore syntax, which may sit in any folder of a project."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from sencs.workspace.source import Unusable, decode, read_bytes

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec
    from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

SENCSIGNORE = ".sencsignore"
GITIGNORE = ".gitignore"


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
        for home, spec in self._chain(self._prefix + folder):
            for pattern in spec.patterns:
                if pattern.include is False:
                    literal = re.split(r"[*?\[\\]", str(pattern.pattern).lstrip("!/"))[0]
                    spelled = home + literal[: literal.rfind("/") + 1]
                    inside = spelled.startswith(self._prefix) and ".." not in spelled.split("/")
                    yield spelled.removeprefix(self._prefix) if inside else ""

    def _judge(self, name: str) -> bool | None:
        if not name:
            return None
        if self._judge_folder(parent(name)):
            return True  # as in git, nothing comes back from inside an excluded folder
        for folder, spec in self._chain(parent(name)):
            if (verdict := spec.check_file(name[len(folder) :]).include) is not None:
                return verdict
        return None

    def _read_chain(self, folder: str) -> tuple[tuple[str, "GitIgnoreSpec"], ...]:
        """The rules of `folder` and those above it, nearest first."""
        above = self._chain(parent(folder)) if folder else ()
        try:
            text, _ = decode(read_bytes(f"{self._top}/{folder}{self._filename}"))
        except (OSError, Unusable):
            return above
        return ((folder, _compile(re.split(r"\r?\n", text))), *above)


def parent(name: str) -> str:
    """The folder that holds a file or a folder."""
    return name[: name.rfind("/", 0, -1) + 1]


def glob_filter(globs: Sequence[str]) -> Callable[[str], bool]:
    """Passes a name that matches some plain glob, if there are any, and no `!` glob."""
    if not globs:
        return lambda _: True
    wanted = [glob for glob in globs if not glob.startswith("!")]
    include = _compile(wanted or ["*"])
    exclude = _compile(glob[1:] for glob in globs if glob.startswith("!"))
    return lambda name: include.match_file(name) and not exclude.match_file(name)


def _compile(lines: Iterable[str]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec  # slow to import, and most projects never need it

    patterns: list[GitIgnoreSpecPattern] = []
    for line in lines:
        line = re.sub(r"/\*\*$", "/**/*", line)  # to pathspec, `a/**` would match `a/` itself
        with suppress(ValueError, re.error):  # like git, pass over a malformed line
            patterns += GitIgnoreSpec.from_lines([line], backend="simple").patterns
    return GitIgnoreSpec(patterns, backend="simple")
