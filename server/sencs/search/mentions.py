"""The names, paths and stack frames in a query."""

import re
from collections import Counter
from typing import NamedTuple

from sencs.analysis import detect
from sencs.terms.packed import name_hash

_TOKEN = re.compile(r"[\w$]++(?:(?:[./\\#-]|::|->)[\w$]++)*+")
_PART = re.compile(r"[\w$]+")
_LOOKS_LIKE_CODE = re.compile(r"_|[a-z\d][A-Z]|[A-Z]{2}[a-z]|::|->|#|\w\w\.\w\w")
_LINE_NUMBER = re.compile(r'(?::|\(|", line |:line | on line |#L)(\d{1,7})')
_QUOTED_AS_CODE = re.compile(r"`[^`\n]{1,200}`")


class Frame(NamedTuple):
    path: str  # with forward slashes; as a rule it starts above the root
    line: int  # from 0
    names: frozenset[int]  # the `name_hash` of each name beside it


class Mentions(NamedTuple):
    names: Counter[int]  # how often each `name_hash` is written as code is
    title_names: frozenset[int]
    paths: list[str]  # files, and dotted names that may be modules, all with forward slashes
    frames: list[Frame]  # the innermost first


def find_mentions(text: str, title: str) -> Mentions:
    names: Counter[int] = Counter()
    paths: dict[str, None] = {}
    frames: list[Frame] = []
    previous = ""
    for line in text.split("\n"):
        found_frames = len(frames)
        for token in _TOKEN.finditer(line):
            path = token[0].replace("\\", "/")
            if "." in path and detect(path):
                paths[path] = None
                if number := _LINE_NUMBER.match(line, token.end()):
                    # Go prints the function on the line before its file.
                    beside = line[: token.start()][-200:] + line[token.end() :][:200]
                    beside += f" {previous[:200]}" if path.endswith(".go") else ""
                    hashes = frozenset(map(name_hash, _PART.findall(beside)))
                    frames.append(Frame(path, int(number[1]) - 1, hashes))
            elif len(_PART.findall(path)) > 1 and "-" not in path.replace("->", ""):
                paths["/".join(_PART.findall(path))] = None
        if len(frames) == found_frames:
            names.update(_names(line))
        previous = line
    is_innermost_last = 'File "' in text or any(it.path.endswith(".py") for it in frames)
    frames = frames[::-1] if is_innermost_last else frames
    return Mentions(names, frozenset(_names(title)), list(paths), frames)


def _names(line: str) -> list[int]:
    """The names that are quoted as code, called, or spelled as no English word is."""
    names = [name for quoted in _QUOTED_AS_CODE.findall(line) for name in _PART.findall(quoted)]
    line = _QUOTED_AS_CODE.sub(" ", line)
    for token in _TOKEN.finditer(line):
        is_called = line.startswith("(", token.end())
        if "/" not in token[0] and (is_called or _LOOKS_LIKE_CODE.search(token[0])):
            names += _PART.findall(token[0])
    return [name_hash(name) for name in names if not name.isdigit()]


def shared_ending(path: str, other: str) -> int:
    """How many parts two paths share at their ends, if one is the end of the other; else 0."""
    shorter, longer = sorted((path, other), key=len)
    return shorter.count("/") + 1 if f"/{longer}".endswith(f"/{shorter}") else 0
