"""What the user meant by each filter, in the light of the files that there are."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from sencs.analysis import LANGUAGES, named
from sencs.terms.packed import KINDS, FileInfo
from sencs.workspace.rules import glob_filter

_KIND_ALIASES = {
    **dict.fromkeys(("def", "fn", "func"), "function"),
    **dict.fromkeys(("classes", "enum", "interface", "struct", "trait", "type"), "class"),
    **dict.fromkeys(("const", "field", "key", "setting", "variable"), "constant"),
    "file": "module",
}
_SCRIPTED_COMPONENTS = ("vue", "svelte")
_HEADER_LANGUAGES = ("c", "cpp", "objective-c")
_BETWEEN_COMMAS = re.compile(r"(?:\{[^{}]*\}|[^,])+")  # a comma in braces belongs to the glob


@dataclass(frozen=True)
class InLanguage:
    """Like the other tests of a file, it can be hashed, so that its outcome can be kept."""

    language: str

    def __call__(self, root: str, file: FileInfo) -> bool:
        if self.language in ("javascript", "typescript") and file.language in _SCRIPTED_COMPONENTS:
            return True
        if self.language in _HEADER_LANGUAGES and file.path.endswith(".h"):
            return True
        return file.language == self.language


@dataclass(frozen=True)
class InPath:
    pattern: str
    reading: str  # one of _READINGS

    def __call__(self, root: str, file: FileInfo) -> bool:
        if self.reading == "part of a name":
            return self.pattern.casefold() in file.path.casefold()
        above = {"from the root": "", "with the root's name": Path(root).name, "absolute": root}
        folder = above[self.reading].replace("\\", "/").strip("/")
        return _glob(self.pattern)(f"{folder}/{file.path}" if folder else file.path)


FileTest = Callable[[str, FileInfo], bool]
_READINGS = ("from the root", "with the root's name", "absolute", "part of a name")


class Selection(NamedTuple):
    """A file must pass some test of each list that has any, and none of `excluded`."""

    languages: list[FileTest]
    paths: list[FileTest]
    excluded: list[FileTest]
    kinds: tuple[str, ...]
    notes: list[str]


def select(
    languages: Sequence[str],
    kinds: Sequence[str],
    paths: Sequence[str],
    matches_a_file: Callable[[FileTest], bool],
) -> Selection:
    selection = Selection([], [], [], tuple(map(_kind, _split(kinds))), [])
    for name in _split(languages):
        language = named(name)
        selection.languages.append(InLanguage(language.name if language else name))
        if not matches_a_file(selection.languages[-1]):
            known = {it.name for it in LANGUAGES}
            problem = "matches no file" if language else _unknown("language", name, known)
            selection.notes.append(f"lang:{name} {problem}")
    for kind in selection.kinds:
        if kind not in KINDS:
            selection.notes.append(f"kind:{kind} {_unknown('kind', kind, KINDS)}")
    for value in dict.fromkeys(paths):
        for pattern in _patterns(value, matches_a_file):
            tests = list(_readings(pattern))
            test = next(filter(matches_a_file, tests), None)
            (selection.excluded if pattern[:1] == "!" else selection.paths).append(test or tests[0])
            if not test:
                selection.notes.append(f"path:{pattern} matches no file")
    return selection


def _split(values: Iterable[str]) -> list[str]:
    names = (name for value in values for name in value.lower().split(",") if name)
    return list(dict.fromkeys(names))


def _kind(name: str) -> str:
    for spelling in (name, name.removesuffix("s")):
        if spelling in KINDS or spelling in _KIND_ALIASES:
            return _KIND_ALIASES.get(spelling, spelling)
    return name


def _unknown(what: str, name: str, known: Iterable[str]) -> str:
    nearest = get_close_matches(name[:100], known, 1)
    return f"is not a known {what}" + (f"; did you mean {nearest[0]}?" if nearest else "")


def _patterns(value: str, matches_a_file: Callable[[FileTest], bool]) -> list[str]:
    """`a,b` is two patterns, unless a file's name has that comma. `!a,b` excludes both."""
    if "," not in value or matches_a_file(next(_readings(value))):
        return [value]
    sign = "!" if value.startswith("!") else ""
    parts = dict.fromkeys(_BETWEEN_COMMAS.findall(value))
    return [sign + part.removeprefix(sign) for part in parts] or [value]


def _readings(pattern: str) -> Iterator[FileTest]:
    """From the strictest to the loosest. What is excluded is never guessed from part of a name."""
    glob = pattern.removeprefix("!")
    yield InPath(glob, _READINGS[0])
    tidy = glob.replace("\\", "/")
    tidy = {".": "*", "./": "*"}.get(tidy) or re.sub(r"^\./", "/", tidy)
    for reading in _READINGS[:-1] if pattern.startswith("!") else _READINGS:
        yield InPath(tidy, reading)


@lru_cache(64)
def _glob(pattern: str) -> Callable[[str], bool]:
    return glob_filter([pattern])
