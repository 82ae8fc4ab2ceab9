"""A pair is a unit and a query that should find it. These are the ways to come by them."""

import json
import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from sencs.analysis import LANGUAGES, Language, ParseTimeout, Unit, analyse, detect, path_role
from sencs.terms.packed import SourceFile
from sencs.terms.words import split
from sencs.workspace.source import Unusable, check_text, decode, read_bytes
from training.corpus.arrays import Origin
from training.errors import TrainingError

UNITS_PER_PACKAGE = 20_000
NAME_PAIRS_PER_PACKAGE = 1_200
_SAME_DOC_LIMIT = 2  # a doc that a package repeats more often describes none of its functions
_NOT_A_DESCRIPTION = re.compile(
    r"^\W*(todo|fixme|xxx|hack|deprecated|see\b|copyright|licen[cs]e|spdx|note\b|inheritdoc"
    r"|eslint|pylint|nolint|noqa|prettier|istanbul|rubocop|nodoc|non-javadoc)|auto-?generated"
    r"|[;{}=]$",
    re.IGNORECASE,
)
_TAG = re.compile(rb"@\w|\\(param|return)|<(param|returns|code|example)|:param|```|>>>|\w+:\s*\n")
_MARKUP = re.compile(r"</?\w+[^<>]*>|https?://\S+")


class Pair(NamedTuple):
    query: str
    detail: str  # what the doc goes on to say: the same thing in other words
    origin: Origin
    package: str
    path: str
    language: str
    unit: Unit


def read_file(folder: Path, path: str, *, any_kind: bool = False) -> SourceFile | None:
    """Only code that has a grammar, unless `any_kind` of file will do."""
    language = detect(path)
    if not language or not (language.parsed or any_kind):
        return None
    try:
        text, _ = decode(read_bytes(str(folder / path)))
        check_text(text)
        return SourceFile(path, language.name, analyse(text, path, language))
    except (Unusable, OSError, ParseTimeout):
        return None


def paths_in(folder: Path) -> list[str]:
    return sorted(p.relative_to(folder).as_posix() for p in folder.rglob("*.*"))


def mine_package(folder: Path) -> list[Pair]:
    """Pairs from a seeded sample of a package's own, non-test files."""
    paths = [path for path in paths_in(folder) if not path_role(path)]
    random.Random(0).shuffle(paths)
    files, units = [], 0
    for path in paths:
        if units < UNITS_PER_PACKAGE and (file := read_file(folder, path)):
            files.append(file)
            units += len(file.units)
    return code_pairs(folder.name, files)


def code_pairs(package: str, files: Sequence[SourceFile]) -> list[Pair]:
    """Those whose query comes from the code itself."""
    named = list(name_pairs(package, files))
    named = random.Random(0).sample(named, min(len(named), NAME_PAIRS_PER_PACKAGE))
    return sorted(doc_pairs(package, files) + named, key=lambda p: (p.path, p.unit.range))


def doc_pairs(package: str, files: Iterable[SourceFile]) -> list[Pair]:
    pairs = [
        Pair(unit.summary, _detail(unit), Origin.DOC, package, file.path, file.language, unit)
        for file in files
        for unit in file.units
        if describes(unit.summary) and unit.kind != "constant"
    ]
    uses = Counter(pair.query for pair in pairs)
    return [pair for pair in pairs if uses[pair.query] <= _SAME_DOC_LIMIT]


def name_pairs(package: str, files: Iterable[SourceFile]) -> Iterator[Pair]:
    """An undocumented function, with its name taken out to serve as the query."""
    seen = set()
    for file in files:
        for unit in file.units:
            wordy = len(split(unit.name)) >= 2 and unit.code.count(b"\n") >= 3
            if wordy and unit.sequence and not unit.summary and unit.name not in seen:
                seen.add(unit.name)
                yield Pair(
                    unit.name, "", Origin.NAME, package, file.path, file.language, unnamed(unit)
                )


def unnamed(unit: Unit) -> Unit:
    name = re.compile(rb"\b%b\b" % re.escape(unit.name.encode()))
    code, sequence = name.sub(b"", unit.code), name.sub(b"", unit.sequence)
    return unit._replace(name="", code=code, sequence=sequence)


def file_pairs(file: Path) -> Iterator[Pair]:
    """Reads JSON Lines of {query, code, language?}, or of CodeSearchNet's layout."""
    try:
        lines = decode(file.read_bytes())[0].split("\n")
    except OSError as error:
        raise TrainingError(f"{file}: {error.strerror}") from error
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                yield _record_pair(json.loads(line), f"{file.stem}:{number}")
            except ValueError as error:
                raise TrainingError(f"{file}:{number}: {error}") from error


def _record_pair(record: object, place: str) -> Pair:
    def text(*keys: str, default: str = "") -> str:
        if not isinstance(record, dict):
            raise ValueError("expected a JSON object")
        value = next((record[key] for key in keys if record.get(key)), default)
        if not isinstance(value, str) or not value.strip():
            raise ValueError(f"expected text in {' or '.join(map(repr, keys))}")
        return value.encode(errors="replace").decode()

    query = text("query", "question", "docstring", "func_documentation_string")
    code = text("code", "answer", "func_code_string")
    language = _language(text("language", default="python"))
    package = text("repo", "repository_name", default=place)
    summary = query.strip().split("\n\n")[0]
    return Pair(summary, "", Origin.GIVEN, package, place, language.name, _snippet(code, language))


def _language(name: str) -> Language:
    for language in LANGUAGES:
        if language.parsed and language.name == name.lower():
            return language
    raise ValueError(f"unknown language {name!r}")


def _snippet(code: str, language: Language) -> Unit:
    """The first function in a snippet, which may be a method cut out of its class."""
    for frame in ("%s", "<?php class _ {\n%s\n}", "class _ {\n%s\n}"):
        for unit in analyse(frame % code, "", language):
            if unit.sequence:
                return unit
    if units := analyse(code, "", language):
        return units[0]
    raise ValueError("the code is empty")


def describes(summary: str) -> bool:
    return (
        summary.isascii()
        and 2 <= summary.count(" ") <= 40
        and not _NOT_A_DESCRIPTION.search(summary)
    )


def _detail(unit: Unit) -> str:
    prose = _MARKUP.sub(" ", _TAG.split(unit.doc[:700], 1)[0].decode(errors="replace"))
    words = split(prose)[len(split(unit.summary)) :]
    return " ".join(words[:30]) if len(words) >= 6 else ""
