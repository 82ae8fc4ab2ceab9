"""What the engine is asked and what it answers, shared by every front end."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from sencs.analysis.unit import Span

MAX_QUERY_LENGTH = 10_000
MAX_LIMIT = 1_000


@dataclass(frozen=True)
class Filters:
    """Narrows a search. An empty field lets everything through."""

    languages: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()  # gitignore-style globs from the root; a leading "!" excludes
    folder: Path | None = None  # only results below this folder, or in this file


@dataclass(frozen=True)
class Result:
    path: Path
    range: Span
    selection: Span
    name: str
    container: str | None
    kind: str
    language: str
    signature: str
    summary: str
    score: float
    ascii: bool  # the file is all ASCII, so its columns are the same in every encoding
    reasons: tuple[tuple[str, float], ...] = ()  # each signal's share of the score, if asked for


@dataclass(frozen=True)
class Answer:
    results: list[Result]
    complete: bool


@dataclass(frozen=True)
class Remark:
    """Something a person should know about one file."""

    path: Path
    reason: str


@dataclass(frozen=True)
class Status:
    state: Literal["indexing", "ready", "error"]
    files: int
    units: int
    pending: int
    skipped: tuple[Remark, ...] = ()  # not searchable
    degraded: tuple[Remark, ...] = ()  # searchable, but as blocks of text or with bad bytes
    message: str | None = None
    encoded: int = 0  # units that this process has put through the model
