"""Globs as git reads them in `.gitignore` and `.gitattributes`. Tests compare them with git."""

import os
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

_NEVER = "(?!)"
_ANY_CHARACTERS = "[^/]*"
_ANY_FOLDERS = "(?:[^/]*/)*"
_STARS = re.compile(r"\*+")
_BRACKET_MEMBER = re.compile(
    r"\[:(?P<named>[^\]]*):\]|(?P<low>\\.|[^\\])(?:-(?P<high>\\.|[^\\\]]))?", re.DOTALL
)
_NAMED_CLASSES = {
    "alnum": "0-9A-Za-z",
    "alpha": "A-Za-z",
    "blank": r" \t",
    "cntrl": r"\x00-\x1f\x7f",
    "digit": "0-9",
    "graph": r"\x21-\x7e",
    "lower": "a-z",
    "print": r"\x20-\x7e",
    "punct": r"\x21-\x2f\x3a-\x40\x5b-\x60\x7b-\x7e",
    "space": r" \t\n\r",
    "upper": "A-Z",
    "xdigit": "0-9A-Fa-f",
}


class _Malformed(Exception):
    """A glob that git would never match: an unclosed bracket, or a backslash at its end."""


class Pattern(NamedTuple):
    glob: str  # without a leading or a trailing `/`
    is_anchored: bool  # it matches a whole name, and not only the last part of one
    is_for_folders: bool
    required_text: str  # every match holds this, which is much quicker to look for than the glob

    @classmethod
    def parse(cls, text: str) -> "Pattern":
        path = text.removesuffix("/")
        before_brackets = path.partition("[")[0]
        required_text = max(re.split(r"[*?\\/]", before_brackets), key=len)
        return cls(path.removeprefix("/"), "/" in path, text.endswith("/"), required_text)

    def matches(self, name: str) -> bool:
        """Whether it matches `name` itself, as opposed to a folder above it."""
        if self.is_for_folders and not name.endswith("/"):
            return False
        path = name.removesuffix("/")
        subject = path if self.is_anchored else path.rpartition("/")[2]
        return _compile(self.glob).fullmatch(_as_bytes(subject)) is not None

    def regex_with_contents(self) -> str:
        """A regex for the start of a name that it matches, or that is in a folder it matches."""
        start = "" if self.is_anchored else _ANY_FOLDERS
        end = "/" if self.is_for_folders else r"(?:/|\Z)"
        return start + _translate(self.glob) + end


@lru_cache(10_000)
def _compile(glob: str) -> re.Pattern[str]:
    return re.compile(_translate(_as_bytes(glob)))


def _as_bytes(text: str) -> str:
    """One character for each byte, since git's `?` and brackets match a byte."""
    return text if text.isascii() else os.fsencode(text).decode("latin-1")


def _translate(glob: str) -> str:
    parts: list[list[str]] = [[]]  # the tokens between slashes
    try:
        for token in _tokens(glob):
            if token == "/":
                parts.append([])
            else:
                parts[-1].append(token)
    except _Malformed:
        return _NEVER
    if parts[-1] == ["**"]:
        parts.append(["*"])  # `a/**` is everything inside `a`, but not `a`
    stretches = [""]  # the regexes between one `**/` and the next
    for part in parts:
        if part == ["**"]:
            stretches.append("")
        else:
            stretches[-1] += _translate_part(part) + "/"
    return _join(stretches, _ANY_FOLDERS).removesuffix("/")


def _translate_part(tokens: list[str]) -> str:
    stretches = [""]  # the regexes between one `*` and the next
    for token in tokens:
        if token in ("*", "**"):
            stretches.append("")
        else:
            stretches[-1] += token
    return _join(stretches, _ANY_CHARACTERS)


def _join(stretches: list[str], wildcard: str) -> str:
    """Puts a wildcard between the stretches.

    The earliest place for a middle stretch is always good enough. An atomic group keeps to that
    place, so that a glob with many stars cannot take exponential time.
    """
    if len(stretches) == 1:
        return stretches[0]
    first, *middle, last = stretches
    return first + "".join(f"(?>{wildcard}?{stretch})" for stretch in middle) + wildcard + last


def _tokens(glob: str) -> Iterator[str]:
    """Each is `/`, `*`, `**`, or a regex for one character."""
    position = 0
    while position < len(glob):
        character = glob[position]
        if stars := _STARS.match(glob, position):
            token, position = stars[0][:2], stars.end()
        elif character == "[":
            token, position = _bracket(glob, position + 1)
        elif character == "?":
            token, position = "[^/]", position + 1
        elif character != "\\":
            token, position = re.escape(character), position + 1
        elif position + 1 < len(glob):
            token, position = re.escape(glob[position + 1]), position + 2
        else:
            raise _Malformed
        yield token


def _bracket(glob: str, position: int) -> tuple[str, int]:
    """The regex for the bracket whose content starts at `position`, and where it ends."""
    negation = "^" if glob.startswith(("!", "^"), position) else ""
    position += len(negation)
    members = ""
    while not (members and glob.startswith("]", position)):  # a `]` that comes first is a member
        member = _BRACKET_MEMBER.match(glob, position)
        if member is None or member["named"] not in (None, *_NAMED_CLASSES):
            raise _Malformed
        if member["named"]:
            members += _NAMED_CLASSES[member["named"]]
        else:
            low, high = member["low"][-1], (member["high"] or member["low"])[-1]
            members += f"{re.escape(low)}-{re.escape(max(low, high))}"
        position = member.end()
    return f"(?!/)[{negation}{members}]", position + 1
