"""What the engine is asked and what it answers, shared by every front end."""

import builtins
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from sencs.analysis.unit import Span

MAX_QUERY_LENGTH = 100_000
MAX_HINTS_LENGTH = 10_000  # characters in all
MAX_LIMIT = 1_000
DEFAULT_THRESHOLD = 0.88  # of likeness, for duplicates
LEAST_THRESHOLD = 0.7  # below it, hashing would miss many pairs


@dataclass(frozen=True)
class Filters:
    """Narrows a search. An empty field lets everything through."""

    languages: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()  # gitignore-style globs from the root; a leading "!" excludes
    folder: Path | None = None  # only results below this folder, or in this file


NO_FILTERS = Filters()


@dataclass(frozen=True)
class Result:
    """A definition. Lines count from 0, and columns are code points."""

    path: Path  # of an untitled buffer, just its name
    uri: str
    range: Span
    selection: Span  # its name
    passage: Span  # the part of it that answered best
    focus: Span  # the place that answers best, within one line
    text: str  # that line, trimmed and cut to a readable length
    name: str
    container: str | None
    kind: str
    language: str
    signature: str
    summary: str
    score: float
    reasons: tuple[tuple[str, float], ...]  # each signal's share of the score, if asked for
    lines: Sequence[str] = field(repr=False, compare=False)  # of the whole file

    @property
    def full_name(self) -> str:
        return f"{self.container}.{self.name}" if self.container else self.name

    @property
    def line_range(self) -> builtins.range:
        """The lines that hold some of it."""
        span = self.range
        ends_between_lines = span.end_column == 0 and span.end_line > span.line
        return range(span.line, span.end_line + (not ends_between_lines))


@dataclass(frozen=True)
class Answer:
    results: list[Result]
    complete: bool
    weak: bool = False  # nothing seems to answer the query
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Group:
    """Near-copies. Each result's score is its likeness to the first: 1 for the same tokens."""

    score: float  # the lowest of those
    results: list[Result]

    @property
    def repeated_lines(self) -> int:
        """The lines of all but the longest."""
        sizes = [len(result.line_range) for result in self.results]
        return sum(sizes) - max(sizes)


@dataclass(frozen=True)
class Duplicates:
    groups: list[Group]
    complete: bool
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Verdict:
    """Whether a file is searched and how, or else why not."""

    searched: bool
    reason: str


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
    unknown: Mapping[str, int] = field(default_factory=dict)  # files of no known kind, by suffix
    message: str | None = None
    encoded: int = 0  # units that this process has put through the model
