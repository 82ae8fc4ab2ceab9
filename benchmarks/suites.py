"""The queries that are asked of applications, read from their tables."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from benchmarks.quality import DATA, Query, parse_targets, read_table


def application_names() -> list[str]:
    return [row["repo"] for row in read_table(DATA / "apps.tsv")]


def questions() -> list[Query]:
    return [_query("questions", row, row["category"]) for row in read_table(DATA / "questions.tsv")]


def changes(table: Path) -> list[Query]:
    return [_query("changes", row) for row in read_table(table)]


def foreign_questions(repo: str) -> list[Query]:
    """Questions on topics that none of the applications has, so they have no targets."""
    rows = read_table(DATA / "foreign.tsv")
    return [Query("foreign", repo, row["query"], (), row["category"]) for row in rows]


def hinted_questions(repo: str, sources: Sequence[str]) -> list[Query]:
    """The questions that have hints: once without them, and once with those of each source.

    The source "own" gives a question its own hints. "other" gives it those of another question
    about the same application, which mislead more than words that are not in its code.
    """
    rows = [it for it in read_table(DATA / "questions.tsv") if it["repo"] == repo and it["hints"]]
    own = [tuple(row["hints"].split()) for row in rows]
    half = len(rows) // 2
    none: list[tuple[str, ...]] = [()] * len(rows)
    hints_from = {"no": none, "own": own, "other": own[half:] + own[:half]}
    return [
        replace(_query(f"{source} hints", row), hints=hints)
        for source in ("no", *sources)
        for row, hints in zip(rows, hints_from[source], strict=True)
    ]


def reports_by_revision(path: Path) -> dict[str, list[Query]]:
    """In the order of the reports' numbers, so that each revision is close to the one before."""
    rows = [json.loads(line) for line in path.read_bytes().splitlines()]
    rows.sort(key=lambda row: (row["github"], int(row["id"].rpartition("-")[2])))
    reports = defaultdict(list)
    for row in rows:
        repo = row["github"].partition("/")[2]
        targets = parse_targets(repo, row["targets"])
        reports[row["revision"]].append(Query("reports", repo, row["query"], targets, repo))
    return reports


def _query(suite: str, row: dict[str, str], category: str = "") -> Query:
    targets = parse_targets(row["repo"], row["targets"].split(";"))
    return Query(suite, row["repo"], row["query"], targets, category)
