"""Search quality on libraries, through the real daemon.

    python -m benchmarks.quality CHECKOUTS --topics topics.tsv --cosqa cosqa --one-root

CHECKOUTS holds each repository of data/repos.tsv, in a folder of its name, at its revision.
"""

import argparse
import csv
import json
import math
import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, stdev
from tempfile import TemporaryDirectory

from benchmarks.client import Daemon, Json
from sencs.lsp.params import path_of

DATA = Path(__file__).parent / "data"
DEPTH = 10
COSQA_DEPTH = 100
MAX_EXTRA_LINES = 60  # a result that much longer than its target no longer points at it


@dataclass(frozen=True)
class Place:
    """Lines of a file, from 1 and inclusive. The path starts with the repository's name."""

    path: str
    first: int = 1
    last: float = math.inf

    def overlaps(self, other: "Place") -> bool:
        return self.path == other.path and self.first <= other.last and other.first <= self.last


@dataclass(frozen=True)
class Query:
    suite: str
    repo: str
    text: str
    targets: tuple[Place, ...]
    category: str = ""  # a part of the suite that is also reported by itself
    hints: tuple[str, ...] = ()


Scores = list[tuple[Query, float]]


def reciprocal_rank(results: Sequence[Place], target: Place, depth: int = DEPTH) -> float:
    longest = target.last - target.first + MAX_EXTRA_LINES
    for rank, result in enumerate(results[:depth], 1):
        if result.overlaps(target) and result.last - result.first <= longest:
            return 1 / rank
    return 0.0


def ndcg(results: Sequence[Place], targets: Sequence[Place], depth: int = DEPTH) -> float:
    """Each target gains 1 at the first rank that matches it; a rank gains at most once."""
    ranked = list(enumerate(results[:depth], 1))
    firsts = {next((rank for rank, it in ranked if it.overlaps(target)), 0) for target in targets}
    ideal = range(1, min(len(targets), depth) + 1)
    return _gain(firsts - {0}) / _gain(ideal)


def score(query: Query, results: Sequence[Place]) -> float:
    if query.suite == "topics":
        return ndcg(results, query.targets)
    return reciprocal_rank(results, query.targets[0], depth_of(query))


def depth_of(query: Query) -> int:
    return COSQA_DEPTH if query.suite == "cosqa" else DEPTH


def figures(scores: Scores) -> dict[str, float]:
    """The mean of each suite; for topics, the mean of the repositories' means."""
    groups: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for query, value in scores:
        groups[query.suite][query.repo if query.suite == "topics" else ""].append(value)
    return {suite: mean(map(mean, parts.values())) for suite, parts in groups.items()}


def standard_error(values: Sequence[float]) -> float:
    return stdev(values) / math.sqrt(len(values)) if len(values) > 1 else math.nan


def folders() -> dict[str, Path]:
    """The folder to index in each repository, from the folder of checkouts."""
    return {row["repo"]: Path(row["repo"], row["root"]) for row in read_table(DATA / "repos.tsv")}


def function_queries() -> list[Query]:
    return [_query(row["category"], row) for row in read_table(DATA / "functions.tsv")]


def topic_queries(table: Path) -> list[Query]:
    return [_query("topics", row) for row in read_table(table)]


def unpack_cosqa(data: Path, base: Path) -> list[Query]:
    """Save each function as its own file in `base/cosqa`, and return the queries."""
    (base / "cosqa").mkdir()
    for code, number in json.loads((data / "code_idx_map.txt").read_bytes()).items():
        (base / f"cosqa/{number}.py").write_text(code, "utf-8")
    return [
        Query("cosqa", "cosqa", row["doc"], (Place(f"cosqa/{row['retrieval_idx']}.py"),))
        for row in json.loads((data / "cosqa-retrieval-dev-500.json").read_bytes())
    ]


def parse_targets(repo: str, targets: Iterable[str]) -> tuple[Place, ...]:
    """Each is `path:first-last`, or a path alone for the whole file."""
    places = []
    for target in targets:
        path, _, lines = target.partition(":")
        places.append(Place(f"{repo}/{path}", *map(int, lines.split("-") if lines else ())))
    return tuple(places)


def place_of(result: Json, base: Path) -> Place:
    path = path_of(result["uri"])
    assert path
    start, end = result["range"]["start"], result["range"]["end"]
    last = max(end["line"] + (end["character"] > 0), start["line"] + 1)
    return Place(path.relative_to(base).as_posix(), start["line"] + 1, last)


def gather(checkouts: Path, base: Path, repos: Iterable[str]) -> None:
    """Copy the indexed folder of each repository under one root."""
    for repo in repos:
        folder = folders()[repo]
        no_git = shutil.ignore_patterns(".git")
        shutil.copytree(checkouts / folder, base / folder, symlinks=True, ignore=no_git)


def evaluate(root: Path, base: Path, queries: Iterable[Query]) -> Scores:
    """Index a root afresh and score each query, with paths taken from `base`."""
    scores = []
    with TemporaryDirectory() as cache, Daemon(root, Path(cache)) as daemon:
        daemon.wait_until_ready()
        for query in queries:
            results = daemon.query(query.text, depth_of(query))["results"]
            scores.append((query, score(query, [place_of(result, base) for result in results])))
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("checkouts", type=Path)
    parser.add_argument("--topics", type=Path, help="the table of topic queries")
    parser.add_argument("--cosqa", type=Path, help="the folder of CoSQA's dev split")
    parser.add_argument("--one-root", action="store_true", help="also search all as one project")
    parser.add_argument("--repos", nargs="+", choices=folders(), default=list(folders()))
    parser.add_argument("--save", type=Path, help="write each query's score, as JSON Lines")
    arguments = parser.parse_args()
    for folder in (arguments.checkouts / folders()[repo] for repo in arguments.repos):
        if not folder.is_dir():
            parser.error(f"{folder} is missing")

    records = []
    print(f"{'corpus':16}{'suite':8}{'metric':9}{'figure':>7}{'std err':>9}{'queries':>9}")
    for corpus, scores in _runs(arguments):
        for suite, figure in figures(scores).items():
            values = [value for query, value in scores if query.suite == suite]
            metric = {"topics": "NDCG@10", "cosqa": "MRR@100"}.get(suite, "MRR@10")
            error = standard_error(values)
            print(f"{corpus:16}{suite:8}{metric:9}{figure:7.3f}{error:9.3f}{len(values):9}")
        records += [
            {"corpus": corpus, "suite": it.suite, "repo": it.repo, "query": it.text, "score": value}
            for it, value in scores
        ]
    if arguments.save:
        save_records(arguments.save, records)


def _runs(arguments: argparse.Namespace) -> Iterator[tuple[str, Scores]]:
    checkouts = arguments.checkouts.resolve()
    everything = function_queries() + (topic_queries(arguments.topics) if arguments.topics else [])
    queries = [query for query in everything if query.repo in arguments.repos]
    scores = []
    for repo in arguments.repos:
        own = [query for query in queries if query.repo == repo]
        scores += evaluate(checkouts / folders()[repo], checkouts, own)
    yield "own repository", scores
    if arguments.one_root:
        with TemporaryDirectory() as scratch:
            base = Path(scratch).resolve()
            gather(checkouts, base, arguments.repos)
            yield "one root", evaluate(base, base, queries)
    if arguments.cosqa:
        with TemporaryDirectory() as scratch:
            base = Path(scratch).resolve()
            yield "CoSQA", evaluate(base / "cosqa", base, unpack_cosqa(arguments.cosqa, base))


def _gain(ranks: Iterable[int]) -> float:
    return sum(1 / math.log2(rank + 1) for rank in ranks)


def read_table(table: Path) -> list[dict[str, str]]:
    with table.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def save_records(path: Path, records: Iterable[Json]) -> None:
    path.write_text("".join(f"{json.dumps(record)}\n" for record in records))


def _query(suite: str, row: dict[str, str]) -> Query:
    targets = parse_targets(row["repo"], row["targets"].split(";"))
    return Query(suite, row["repo"], row["query"], targets)


if __name__ == "__main__":
    main()
