"""Messages and constants, drawn at random from an application.

They are found by simple patterns, so that what sencs's own analysis misses is still asked for.
"""

import random
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from benchmarks.quality import Place, Query

SAMPLE_SIZE = 60  # of each suite, in each application
MIN_WORDS = 3
MAX_FILE_BYTES = 1_000_000
MAX_LINE_LENGTH = 300

_CODE = {".py", ".go", ".js", ".jsx", ".ts", ".tsx", ".rb", ".rs", ".php", ".java", ".kt"}
_TEMPLATES = {".html", ".erb", ".hbs", ".vue"}
_SETTINGS = {".toml", ".ini", ".properties", ".yml", ".yaml"}

_NOT_THE_PRODUCT = re.compile(
    r"(^|/)(_*tests?_*|androidTest|testdata|spec|fixtures|examples|docs|vendor|\.[^/]+)/"
    r"|[._](test|spec|min)\.|-lock\.|bootstrap|jquery|datatables"
)
_TRANSLATED = re.compile(r"(^|/)(lang|locales?|translations)/|/values(-[\w-]+)?/strings\.xml$")
_ENGLISH = re.compile(r"/(en|en_US)[./]|/values/")
_CONFIGURATION = re.compile(r"(^|/)config(/|\.)", re.IGNORECASE)

_COMMENT = re.compile(r"\s*(#|//|/?\*|<!--|\"\"\")")
_QUOTED_OR_BETWEEN_TAGS = re.compile(r"\"([^\"]*)\"|'([^']*)'|`([^`]*)`|>([^<>]*)</")
_PLACEHOLDER = re.compile(
    r"\{\{[^{}]*\}\}"  # {{ name }}
    r"|[$#%]?\{[^{}%]*\}"  # {}, {name}, ${name}, #{name}, %{name}
    r"|%(?:\d\$|\(\w+\))?[sdvqw]"  # %s, %1$d, %(name)s
    r"|(?<=\s):[a-z]\w+"  # :name
)
_SENTENCE = re.compile(r"[A-Z][a-z][A-Za-z0-9 .,:!?'()/-]+")
_WORD = re.compile(r"[A-Za-z]{2,}")
_NUMBERS = ("3", "42", "1500")
_VALUES = (*_NUMBERS, "alice", "Quarterly", "bob@example.com", "report.pdf")

# NAME = value, with any keywords and types around the name.
_ASSIGNED_NAME = re.compile(r"\s*(?:[\w<>\[\](),.]+ )*([A-Z][A-Z0-9]*_[A-Z0-9_]+)(?::[^=]+)? *= ")
# name: value, "name": value, 'name' => value or name=value, at the start of a line.
_KEY = re.compile(r"\s*[\"']?([A-Za-z][A-Za-z0-9]*[_.][\w.]+)[\"']?(: | *=> |=)")
_FUNCTION_NAME = re.compile(r".*?\b(?:def|fn|func|function) (\w+)")


class Occurrence(NamedTuple):
    text: str
    path: str
    line: int  # from 1


def read_texts(root: Path) -> dict[str, str]:
    """Every text file, by its path from the root."""
    texts = {}
    for path in sorted(root.rglob("*")):
        name = path.relative_to(root)
        is_plain_file = path.is_file() and not path.is_symlink() and ".git" not in name.parts
        if is_plain_file and path.stat().st_size <= MAX_FILE_BYTES:
            text = path.read_text("utf-8", errors="replace")
            if "\0" not in text:
                texts[name.as_posix()] = text
    return texts


def messages(repo: str, texts: dict[str, str]) -> list[Query]:
    """Messages that occur once. A third have values in place of their placeholders."""
    rng = random.Random(repo)
    candidates = list(_message_candidates(texts))
    rng.shuffle(candidates)
    everything = "\n".join(texts.values()).lower()

    def draw(count: int, *, with_placeholders: bool) -> Iterator[Occurrence]:
        of_kind = (it for it in candidates if with_placeholders == _has_placeholder(it.text))
        unique = (it for it in of_kind if everything.count(_fixed_part(it.text).lower()) == 1)
        return islice(unique, count)

    def value(placeholder: re.Match[str]) -> str:
        is_number = placeholder[0].startswith("%") and placeholder[0].endswith("d")
        return rng.choice(_NUMBERS if is_number else _VALUES)

    queries = []
    for message in draw(SAMPLE_SIZE // 3, with_placeholders=True):
        filled = _PLACEHOLDER.sub(value, message.text)
        queries.append(_query("messages", repo, message._replace(text=filled), "with values"))
    for message in draw(SAMPLE_SIZE - len(queries), with_placeholders=False):
        queries.append(_query("messages", repo, message, "verbatim"))
    return queries


def constants(repo: str, texts: dict[str, str]) -> list[Query]:
    """Names of constants and settings that nothing else defines, in any letter case."""
    definitions: Counter[str] = Counter()
    candidates = []
    for path in texts:
        suffix = PurePosixPath(path).suffix
        is_code = suffix in _CODE | _TEMPLATES
        has_settings = suffix in _SETTINGS or (is_code and _CONFIGURATION.search(path))
        is_drawn_from = not _NOT_THE_PRODUCT.search(path) and not _TRANSLATED.search(path)
        for number, line in _lines(texts[path]):
            constant, key = _ASSIGNED_NAME.match(line), _KEY.match(line)
            if found := constant or key or _FUNCTION_NAME.match(line):
                definitions[found[1].lower()] += 1
                if is_drawn_from and ((constant and is_code) or (key and has_settings)):
                    candidates.append(Occurrence(found[1], path, number))
    unique = [it for it in candidates if definitions[it.text.lower()] == 1]
    drawn = random.Random(repo).sample(unique, min(SAMPLE_SIZE, len(unique)))
    return [
        _query("constants", repo, it, "upper case" if it.text.isupper() else "other setting")
        for it in drawn
    ]


def _message_candidates(texts: dict[str, str]) -> Iterator[Occurrence]:
    for path in filter(_may_hold_messages, texts):
        for number, line in _lines(texts[path]):
            for found in _QUOTED_OR_BETWEEN_TAGS.finditer(line):
                text = "".join(found.groups("")).strip()
                is_sentence = _SENTENCE.fullmatch(_PLACEHOLDER.sub("Value", text))
                if is_sentence and len(_WORD.findall(_fixed_part(text))) >= MIN_WORDS:
                    yield Occurrence(text, path, number)


def _may_hold_messages(path: str) -> bool:
    if _NOT_THE_PRODUCT.search(path):
        return False
    if _TRANSLATED.search(path):
        return bool(_ENGLISH.search(path))
    return PurePosixPath(path).suffix in _CODE | _TEMPLATES


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Numbered lines, but for comments and lines too long to have been typed."""
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) <= MAX_LINE_LENGTH and not _COMMENT.match(line):
            yield number, line


def _has_placeholder(message: str) -> bool:
    return bool(_PLACEHOLDER.search(message))


def _fixed_part(message: str) -> str:
    """The longest stretch between placeholders: what a reader could recognise it by."""
    return max(_PLACEHOLDER.split(message), key=len).strip()


def _query(suite: str, repo: str, occurrence: Occurrence, category: str) -> Query:
    target = Place(f"{repo}/{occurrence.path}", occurrence.line, occurrence.line)
    return Query(suite, repo, occurrence.text, (target,), category)
