"""What `.gitattributes` files say of a file's language and origin, as GitHub reads them."""

import codecs
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sencs.workspace import repositories
from sencs.workspace.paths import parent
from sencs.workspace.patterns import Pattern
from sencs.workspace.source import read_lines
from sencs.workspace.tops import rules_top

GITATTRIBUTES = ".gitattributes"

_LANGUAGE = "linguist-language"
_ORIGINS = ("linguist-generated", "linguist-vendored")
_MACRO = "[attr]"
_LINE = re.compile(r'\s*(?:"(?P<quoted>(?:[^"\\]|\\.)*)"|(?P<plain>[^\s#]\S*))(?P<settings>.*)')

# `a` is True, `-a` is False, `a=b` is "b", and `!a` is None, which undoes an earlier line.
_Value = bool | str | None
_Settings = list[tuple[str, _Value]]


class FileAttributes(NamedTuple):
    """Each is None when no line specifies it."""

    language: str | None = None  # as it is written, such as `PHP` or `Emacs-Lisp`
    generated: bool | None = None  # or vendored


class _Line(NamedTuple):
    folder: str  # its pattern starts from here
    pattern: Pattern
    settings: _Settings


class _Scope(NamedTuple):
    """All that bears on the files of one folder. The line that has the last word comes first."""

    overrides: list[_Line]  # from the repository's `info/attributes`
    lines: list[_Line]
    macros: dict[str, _Settings]


_UNSPECIFIED = FileAttributes()


class Attributes:
    """Reads each `.gitattributes` once, so make a new one when they may have changed."""

    def __init__(self, root: Path) -> None:
        self._top = repositories.find_top(root) or rules_top(root)
        self._prefix = "".join(f"{part}/" for part in root.relative_to(self._top).parts)
        self._scopes: dict[str, _Scope] = {}

    def of(self, name: str) -> FileAttributes:
        name = self._prefix + name
        scope = self._scope(parent(name))
        if not scope.lines and not scope.overrides:
            return _UNSPECIFIED
        values: dict[str, _Value] = {}
        for folder, pattern, settings in scope.overrides + scope.lines:
            if pattern.required_text in name and pattern.matches(name[len(folder) :]):
                _fill(values, settings, scope.macros)
        language = values.get(_LANGUAGE)
        origins = [values[key] for key in _ORIGINS if values.get(key) is not None]
        return FileAttributes(
            language if language and isinstance(language, str) else None,
            any(origin not in (False, "false") for origin in origins) if origins else None,
        )

    def _scope(self, folder: str) -> _Scope:
        if folder not in self._scopes:
            self._scopes[folder] = self._read_scope(folder)
        return self._scopes[folder]

    def _read_scope(self, folder: str) -> _Scope:
        path = f"{self._top}/{folder}"
        own = list(_read(path + GITATTRIBUTES))
        if folder and not repositories.is_repository(path):
            above = self._scope(parent(folder))
            lines = _relevant_lines(folder, own, above.macros)
            return above._replace(lines=lines + above.lines) if lines else above
        # A repository takes nothing from above, and only its top may define macros.
        info = list(_read(os.path.realpath(repositories.info_folder(Path(path)) / "attributes")))
        macros = {
            pattern.removeprefix(_MACRO): settings
            for pattern, settings in own + info
            if pattern.startswith(_MACRO)
        }
        overrides = _relevant_lines(folder, info, macros)
        return _Scope(overrides, _relevant_lines(folder, own, macros), macros)


def _fill(values: dict[str, _Value], settings: _Settings, macros: dict[str, _Settings]) -> None:
    """Sets the attributes that no stronger line has set."""
    for key, value in reversed(settings):
        if key not in values:
            values[key] = value
            if value is True and key in macros:
                _fill(values, macros[key], macros)


def _relevant_lines(
    folder: str, entries: list[tuple[str, _Settings]], macros: dict[str, _Settings]
) -> list[_Line]:
    """Most lines are about line ends and diffs. git allows no `!` pattern here."""
    return [
        _Line(folder, Pattern.parse(pattern), settings)
        for pattern, settings in reversed(entries)
        if not pattern.startswith((_MACRO, "!"))
        and any(key == _LANGUAGE or key in _ORIGINS or key in macros for key, _ in settings)
    ]


def _read(path: str) -> Iterator[tuple[str, _Settings]]:
    for line in filter(None, map(_LINE.match, read_lines(path))):
        pattern = line["plain"] or _unquote(line["quoted"])
        yield pattern, [_parse_setting(word) for word in line["settings"].split()]


def _parse_setting(word: str) -> tuple[str, _Value]:
    key, equals, value = word.partition("=")
    if key.startswith(("-", "!")):
        return key[1:], False if key.startswith("-") else None
    return key, value if equals else True


def _unquote(quoted: str) -> str:
    """A quoted pattern has the escapes of C, where `\\303` is one byte."""

    def unescape(escape: re.Match[bytes]) -> bytes:
        return codecs.decode(escape[0], "unicode_escape").encode("latin-1")

    data = re.sub(rb'\\([0-3][0-7]{2}|[abfnrtv"\\])', unescape, quoted.encode())
    return data.decode(errors="replace")
