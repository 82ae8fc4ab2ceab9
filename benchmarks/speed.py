"""Speed and memory at an LSP client, in turn with semble on the same folders.

    python -m benchmarks.speed FOLDER... --reports issues.jsonl --semble VENV --semble-model MODEL

Each figure is the median of the rounds, with their range. Memory is the resident size of a
process and its children, sampled ten times a second.
"""

import argparse
import inspect
import json
import os
import random
import shutil
import subprocess
import time
from collections.abc import Sequence
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

import psutil

from benchmarks.client import SENCS, Daemon, Json, environment
from benchmarks.measure import (
    SCALES,
    SETTLE_SECONDS,
    Figures,
    compile_sencs,
    measure_edits,
    measure_mcp,
    memory,
    memory_samples,
    p95,
    sample_queries,
    timed,
)
from benchmarks.quality import folders, gather
from benchmarks.suites import reports_by_revision
from sencs.analysis import detect
from sencs.engine import Engine
from sencs.search.query import read_query
from sencs.search.retrieve import retrieve
from sencs.workspace.discovery import scan

FEW = 20  # requests, of the kinds that are slow or rare
SWITCHED_FILES = 100
PAUSE_SECONDS = 0.02  # between the queries of someone who is waiting for the index

# Label, unit, and the figure of semble's that it is divided by.
ROWS = {
    "ready": ("Start to ready, empty cache", "s", "semble ready"),
    "warm": ("Start to a complete answer, warm cache", "s", "semble ready"),
    "worktree": ("The same in a new worktree", "s", "semble ready"),
    "worktree cache": ("What that worktree adds to the cache", "%", None),
    "partial": ("Start to a first result, empty cache", "s", None),
    "query": ("Query, median", "ms", "semble query"),
    "first stage": ("First stage alone, in process, median", "ms", "semble query"),
    "query p95": ("Query, 95th percentile", "ms", None),
    "report": ("A whole bug report as the query, median", "ms", None),
    "quoted": ("A quoted word, median", "ms", None),
    "edit": ("Edit of 2,000 lines, then a query that sees it", "ms", None),
    "broken edit": ("The same, with a bracket left open", "ms", None),
    "first edit": ("The same, for the first edit, a second after opening", "ms", None),
    "busy p95": ("Query during indexing, 95th percentile", "ms", None),
    "command": ("sencs search as a process, warm cache", "s", None),
    "similar": ("Similar code, median", "ms", None),
    "mcp": ("MCP search that sees a new file, median", "ms", None),
    "switch": (f"Following a branch switch of {SWITCHED_FILES} files", "s", None),
    "status": ("sencs status as a process, warm cache", "s", None),
    "graph": ("sencs graph as a process", "s", None),
    "peak": ("Peak memory, workers included", "MB", "semble peak"),
    "idle": ("Idle memory after indexing", "MB", None),
}

SEMBLE = """
import json, statistics, sys, time
queries = json.loads(sys.argv[3])
start = time.perf_counter()
from semble import ContentType, SembleIndex
index = SembleIndex.from_path(sys.argv[1], content=list(ContentType), model_path=sys.argv[2])
ready = time.perf_counter() - start
times = []
for query in queries:
    start = time.perf_counter()
    index.search(query, top_k=10)
    times.append(time.perf_counter() - start)
print(json.dumps({"semble ready": ready, "semble query": statistics.median(times)}))
"""


def measure_sencs(root: Path, queries: Sequence[str], reports: Sequence[str]) -> Figures:
    with TemporaryDirectory() as first, TemporaryDirectory() as second:
        cache = Path(first)
        figures = _cold(root, cache) | _impatient(root, Path(second), queries)
        figures |= _warm(root, cache, queries, reports)
        figures["first stage"] = _first_stage(root, cache, queries)
        return figures | _commands(root, cache, queries[0]) | _in_a_repository(root, queries)


def measure_semble(root: Path, queries: Sequence[str], venv: Path, model: Path) -> Figures:
    """Its import and index, then its queries, timed inside its own process."""
    command = [str(venv / "bin/python"), "-c", SEMBLE, str(root), str(model), json.dumps(queries)]
    with TemporaryDirectory() as cache:
        env = {**os.environ, "SEMBLE_CACHE_LOCATION": cache, "HF_HUB_OFFLINE": "1"}
        with memory_samples() as samples:
            figures: Figures = json.loads(subprocess.check_output(command, env=env))
    return figures | {"semble peak": max(samples)}


def report(name: str, rounds: Sequence[Figures]) -> None:
    def spread(values: list[float], scale: float = 1) -> str:
        low, middle, high = (scale * pick(values) for pick in (min, median, max))
        digits = 0 if middle >= 100 else 1 if middle >= 10 else 2
        return f"{middle:.{digits}f} ({low:.{digits}f}-{high:.{digits}f})"

    last = rounds[-1]
    print(f"\n{name}: {last['units']:,} units, {last['children']} child processes when idle")
    print(f"{'':58}{'sencs':22}{'semble':22}ratio")
    for key, (label, unit, peer) in ROWS.items():
        cells = [spread([each[key] for each in rounds], SCALES[unit])]
        if peer and peer in last:
            cells.append(spread([each[peer] for each in rounds], SCALES[unit]))
            cells.append(spread([each[key] / each[peer] for each in rounds]))
        print(f"{f'{label}, {unit}':58}{''.join(f'{cell:22}' for cell in cells)}".rstrip())


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--checkouts", type=Path, help="also all of repos.tsv under one root")
    parser.add_argument("--semble", type=Path, help="a virtual environment that holds semble")
    parser.add_argument("--semble-model", type=Path, help="a model2vec folder of width 256")
    parser.add_argument("--reports", type=Path, required=True, help="bug reports, as JSON Lines")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    if bool(arguments.semble) != bool(arguments.semble_model):
        parser.error("--semble and --semble-model go together")
    if not all(map(Path.is_dir, arguments.folders)) or not (
        arguments.folders or arguments.checkouts
    ):
        parser.error("name at least one folder, and only folders")

    compile_sencs()
    queries = sample_queries()
    reports = [it.text for own in reports_by_revision(arguments.reports).values() for it in own]
    roots = {str(folder): folder.resolve() for folder in arguments.folders}
    with TemporaryDirectory() as scratch:
        if arguments.checkouts:
            roots["one root"] = Path(scratch).resolve()
            gather(arguments.checkouts, roots["one root"], folders())
        for name, root in roots.items():
            rounds = []
            for _ in range(arguments.rounds):
                figures = measure_sencs(root, queries, reports)
                if arguments.semble:
                    figures |= measure_semble(
                        root, queries, arguments.semble, arguments.semble_model
                    )
                rounds.append(figures)
            report(name, rounds)


def _cold(root: Path, cache: Path) -> Figures:
    with memory_samples() as samples, Daemon(root, cache) as daemon:
        units = daemon.wait_until_ready()["units"]
        ready = daemon.age
        time.sleep(SETTLE_SECONDS)
        children = len(psutil.Process(daemon.process.pid).children(recursive=True))
        idle = memory()
    return {
        "ready": ready,
        "units": units,
        "peak": max(samples),
        "idle": idle,
        "children": children,
    }


def _impatient(root: Path, cache: Path, queries: Sequence[str]) -> Figures:
    """Ask all through a cold start. It has a run of its own, as the queries slow it down."""
    times, first_result = [], None
    with Daemon(root, cache) as daemon:
        for query in cycle(queries):
            asked = daemon.age
            answer = daemon.query(query)
            times.append(daemon.age - asked)
            if answer["results"] and first_result is None:
                first_result = daemon.age
            if answer["complete"]:
                break
            time.sleep(PAUSE_SECONDS)
    if first_result is None:
        raise RuntimeError(f"nothing was found in {root}")
    return {"partial": first_result, "busy p95": p95(times)}


def _warm(root: Path, cache: Path, queries: Sequence[str], reports: Sequence[str]) -> Figures:
    with Daemon(root, cache) as daemon:
        warm = _first_complete_answer(daemon, queries[0])
        times = [timed(partial(daemon.query, query)) for query in queries]
        quoted = [f'"{max(query.split(), key=len)}"' for query in queries]
        figures = {
            name: median(timed(partial(daemon.query, text)) for text in texts)
            for name, texts in (("quoted", quoted), ("report", reports))
        }
        figures |= measure_edits(daemon, root)
        similar = median(
            timed(partial(daemon.request, "codeSearch/similar", _place_of(result)))
            for result in daemon.query(queries[0], FEW)["results"]
        )
    figures |= {"warm": warm, "similar": similar}
    return figures | {"query": median(times), "query p95": p95(times)}


def _first_complete_answer(daemon: Daemon, query: str) -> float:
    daemon.wait_until_ready()
    if not daemon.query(query)["complete"]:
        raise RuntimeError("a ready daemon gave an incomplete answer")
    return daemon.age


def _place_of(result: Json) -> Json:
    return {"textDocument": {"uri": result["uri"]}, "position": result["selectionRange"]["start"]}


def _first_stage(root: Path, cache: Path, queries: Sequence[str]) -> float:
    """A client cannot tell the stages apart, so this one figure reaches into the engine."""
    with patch.dict(os.environ, environment(cache)), Engine([root], watch=False) as engine:
        engine.wait()
        with engine.searching() as (ranker, scope):
            snapshot, _ = scope.snapshot()

            def find(text: str) -> None:
                retrieve(snapshot, read_query(ranker.encoder, snapshot, text))

            return median(timed(partial(find, query)) for query in queries)


def _commands(root: Path, cache: Path, query: str) -> Figures:
    def run(*arguments: str) -> float:
        command = [*SENCS, *arguments]
        return timed(partial(subprocess.check_output, command, env=environment(cache)))

    return {
        "command": run("search", query, str(root)),
        "status": run("status", str(root)),
        "graph": run("graph", f"{inspect.getfile(median)}:{inspect.getsourcelines(median)[1]}"),
    }


def _in_a_repository(root: Path, queries: Sequence[str]) -> Figures:
    """The figures that need to write to the folder, taken in a copy of it."""
    with TemporaryDirectory() as scratch:
        copy, worktree, cache = (Path(scratch).resolve() / it for it in ("copy", "second", "cache"))
        shutil.copytree(root, copy, symlinks=True, ignore=shutil.ignore_patterns(".git"))
        _make_branches(copy)
        figures = {"switch": _switch(copy, cache)}
        _git(copy, "worktree", "add", "--detach", str(worktree))
        before = _bytes_in(cache)
        with Daemon(worktree, cache) as daemon:
            figures["worktree"] = _first_complete_answer(daemon, queries[0])
        figures["worktree cache"] = _bytes_in(cache) / before - 1
        return figures | {"mcp": measure_mcp(worktree, cache)}


def _bytes_in(folder: Path) -> int:
    """A file with several names counts once."""
    return sum({it.st_ino: it.st_size for it in map(Path.stat, folder.rglob("*.*"))}.values())


def _switch(root: Path, cache: Path) -> float:
    """From the end of `git switch` until the index has followed."""
    with Daemon(root, cache) as daemon:
        files = daemon.wait_until_ready()["files"]
        time.sleep(SETTLE_SECONDS)
        _git(root, "switch", "main")
        start = daemon.age
        status = daemon.request("codeSearch/status", {})
        while status["files"] == files or status["state"] != "ready":
            time.sleep(PAUSE_SECONDS)
            status = daemon.request("codeSearch/status", {})
        return daemon.age - start


def _make_branches(root: Path) -> None:
    """Leaves a branch on which some files have a line more than on `main`, and one is new."""
    _git(root, "init", "-b", "main")
    _git(root, "add", "-A")
    _git(root, "commit", "-m", "main")
    _git(root, "switch", "-c", "other")
    paths = (root / name for name in scan(root).names if (it := detect(name)) and it.parsed)
    sources = [path for path in paths if not path.is_symlink()]
    for path in random.Random(0).sample(sources, min(SWITCHED_FILES, len(sources))):
        path.write_bytes(b"\n" + path.read_bytes())
    (root / "only_on_a_branch.py").write_text("def feed(tank):\n    tank.add(worms)\n")
    _git(root, "add", "-A")
    _git(root, "commit", "-m", "other")


def _git(root: Path, *arguments: str) -> None:
    identity = ["-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid"]
    subprocess.run(["git", "-C", root, *identity, *arguments], check=True, capture_output=True)


if __name__ == "__main__":
    main()
