"""Search quality on whole applications, through the real daemon, and beside semble.

    python -m benchmarks.applications CHECKOUTS --changes changes.tsv \\
        --reports issues.jsonl --revisions REVISIONS --semble PYTHON --semble-model MODEL

CHECKOUTS holds each application of data/apps.tsv, in a folder of its name, at its revision.
REVISIONS holds the files of each revision that a bug report is about, in a folder named by its
full hash.
"""

import argparse
import filecmp
import shutil
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from benchmarks import literals, metrics, suites
from benchmarks.client import Json
from benchmarks.quality import DEPTH, Query, save_records, standard_error
from benchmarks.tools import Answer, Tool, ask_semble, ask_sencs

SUITES = ("questions", "changes", "reports", "messages", "constants", "weak")
REPORT_DEPTH = 100  # enough results to hold five different files

Run = tuple[Path, list[Query], int]  # a root, the queries for it, and how many results to ask for


def main(argv: Sequence[str] | None = None) -> None:
    arguments = _parse_arguments(argv)
    records = []
    with TemporaryDirectory() as scratch:
        cache = (arguments.cache or Path(scratch)).resolve()
        tools: dict[str, Tool] = {"sencs": partial(ask_sencs, cache=cache / "sencs")}
        if arguments.semble:
            python, model = arguments.semble, arguments.semble_model.resolve()
            tools["semble"] = partial(
                ask_semble, cache=cache / "semble", python=python, model=model
            )
        for root, queries, limit in _runs(arguments, cache / "projects"):
            for name, ask in tools.items():
                own = [query for query in queries if name == "sencs" or not query.hints]
                answers = ask(root, own, limit)
                records += [record(name, *pair) for pair in zip(own, answers, strict=True)]
    if arguments.save:
        save_records(arguments.save, records)
    print_figures(records)


def record(tool: str, query: Query, answer: Answer) -> Json:
    return {
        "tool": tool,
        "suite": query.suite,
        "category": query.category,
        "repo": query.repo,
        "query": query.text,
        "scores": {name: float(it) for name, it in metrics.scores(query, answer).items()},
        "weak": answer.weak,
        "targets": [vars(target) for target in query.targets],
        "results": [
            {**vars(result.place), "focus": result.focus, "kind": result.kind}
            for result in answer.results[:DEPTH]
        ],
    }


def print_figures(records: Sequence[Json]) -> None:
    """A row for each metric of each suite, with its categories below it."""
    tools = list(dict.fromkeys(it["tool"] for it in records))
    groups: dict[tuple[str, str], list[Json]] = defaultdict(list)
    for it in records:
        for metric in it["scores"]:
            groups[it["suite"], metric].append(it)

    def print_row(label: str, metric: str, group: Sequence[Json]) -> None:
        columns = [[it["scores"][metric] for it in group if it["tool"] == name] for name in tools]
        cells = [f"{fmean(it):8.3f} ({standard_error(it):.3f})" for it in columns if it]
        print(f"{label:16}{metric:22}{len(columns[0]):8}{''.join(cells)}")

    print(f"{'suite':16}{'metric':22}{'queries':>8}" + "".join(f"{it:>8} (error)" for it in tools))
    for (suite, metric), group in groups.items():
        print_row(suite, metric, group)
        for category in sorted({it["category"] for it in group} - {""}):
            print_row(f"  {category}", metric, [it for it in group if it["category"] == category])


def move_to_revision(folder: Path, revision: Path) -> None:
    """Make the folder a copy of the revision. Files that are equal are not touched."""
    folder.mkdir(parents=True, exist_ok=True)
    filecmp.clear_cache()
    for old in list(folder.iterdir()):
        new = revision / old.name
        if old.is_dir():
            if not new.is_dir():
                shutil.rmtree(old)
        elif not (new.is_file() and filecmp.cmp(old, new, shallow=False)):
            old.unlink()
    for new in revision.iterdir():
        if new.is_symlink():
            continue
        if new.is_dir():
            move_to_revision(folder / new.name, new)
        elif not (folder / new.name).exists():
            shutil.copyfile(new, folder / new.name)


def _runs(arguments: argparse.Namespace, projects: Path) -> Iterator[Run]:
    for repo in arguments.applications:
        root = arguments.checkouts.resolve() / repo
        if queries := _application_queries(arguments, root):
            yield root, queries, DEPTH
    # One folder serves all revisions of a project, so that only changed files are indexed again.
    for revision, reports in arguments.reports_by_revision.items():
        root = projects / reports[0].repo
        move_to_revision(root, arguments.revisions / revision)
        yield root, reports, REPORT_DEPTH


def _application_queries(arguments: argparse.Namespace, root: Path) -> list[Query]:
    repo, chosen = root.name, set(arguments.suites)
    queries = []
    if chosen & {"questions", "weak"}:
        queries += suites.questions()
    if "changes" in chosen:
        queries += suites.changes(arguments.changes)
    if chosen & {"messages", "constants"}:
        texts = literals.read_texts(root)
        if "messages" in chosen:
            queries += literals.messages(repo, texts)
        if "constants" in chosen:
            queries += literals.constants(repo, texts)
    if "weak" in chosen:
        queries += suites.foreign_questions(repo)
    if arguments.hints:
        queries += suites.hinted_questions(repo, arguments.hints)
    return [query for query in queries if query.repo == repo]


def _parse_arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    option = parser.add_argument
    option("checkouts", type=Path)
    option("--changes", type=Path, help="the table of commit subjects")
    option("--reports", type=Path, help="the bug reports, as JSON Lines")
    option("--revisions", type=Path, help="the folder of the reports' revisions")
    option("--suites", nargs="+", choices=SUITES, help="by default, all whose data is given")
    option("--repos", nargs="+", help="only these applications, or projects of bug reports")
    option("--hints", nargs="+", choices=("own", "other"), help="also ask questions with hints")
    option("--semble", type=Path, metavar="PYTHON", help="a Python that has semble")
    option("--semble-model", type=Path, help="a model2vec folder")
    option("--cache", type=Path, help="a folder that keeps the indexes between runs")
    option("--save", type=Path, help="write each query's scores and results, as JSON Lines")
    arguments = parser.parse_args(argv)

    for first, second in (("semble", "semble_model"), ("reports", "revisions")):
        if bool(vars(arguments)[first]) != bool(vars(arguments)[second]):
            parser.error(f"--{first} and --{second.replace('_', '-')} go together")
    lacking = {suite for suite in ("changes", "reports") if not vars(arguments)[suite]}
    arguments.suites = arguments.suites or set(SUITES) - lacking
    for suite in lacking.intersection(arguments.suites):
        parser.error(f"the suite {suite} needs --{suite}")
    for path in (arguments.changes, arguments.reports, arguments.semble):
        if path and not path.is_file():
            parser.error(f"{path} is missing")

    reports = suites.reports_by_revision(arguments.reports) if "reports" in arguments.suites else {}
    applications = suites.application_names()
    known = {*applications, *(queries[0].repo for queries in reports.values())}
    repos = set(arguments.repos or known)
    for repo in repos - known:
        parser.error(f"{repo} is not one of {', '.join(sorted(known))}")
    arguments.applications = [repo for repo in applications if repo in repos]
    arguments.reports_by_revision = {it: own for it, own in reports.items() if own[0].repo in repos}
    folders = [arguments.checkouts / repo for repo in arguments.applications]
    folders += [arguments.revisions / revision for revision in arguments.reports_by_revision]
    for folder in folders:
        if not folder.is_dir():
            parser.error(f"{folder} is missing")
    return arguments


if __name__ == "__main__":
    main()
