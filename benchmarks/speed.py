"""Speed and memory at an LSP client, in turn with semble on the same folders.

    python -m benchmarks.speed FOLDER... --semble VENV --semble-model MODEL

Each figure is the median of the rounds, with their range. Memory is the resident size of a
process and its children, sampled ten times a second.
"""

import argparse
import inspect
import json
import os
import subprocess
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

import psutil

from benchmarks.client import SENCS, Daemon, environment
from benchmarks.quality import folders, function_queries, gather
from sencs.engine import Engine
from sencs.ranking.candidates import CANDIDATES, first_stage
from sencs.ranking.query import read_query
from sencs.results import Filters

QUERIES = 100
EDITS = 20
PAUSE_SECONDS = 0.02  # between the queries of someone who is waiting for the index
SETTLE_SECONDS = 5

Figures = dict[str, float]

# Label, unit, and the figure of semble's that it is divided by.
ROWS = {
    "ready": ("Start to ready, empty cache", "s", "semble ready"),
    "warm": ("Start to a complete answer, warm cache", "s", "semble ready"),
    "partial": ("Start to a first result, empty cache", "s", None),
    "query": ("Query, median", "ms", "semble query"),
    "first stage": ("First stage alone, in process, median", "ms", "semble query"),
    "query p95": ("Query, 95th percentile", "ms", None),
    "edit": ("Edit of 2,000 lines, then a query that sees it", "ms", None),
    "busy p95": ("Query during indexing, 95th percentile", "ms", None),
    "command": ("sencs search as a process, warm cache", "s", None),
    "peak": ("Peak memory, workers included", "MB", "semble peak"),
    "idle": ("Idle memory after indexing", "MB", None),
}
SCALES = {"s": 1, "ms": 1e3, "MB": 1e-6}

SEMBLE = """
import json, statistics, sys, time
queries = json.loads(sys.argv[3])
start = time.perf_counter()
from semble import SembleIndex
index = SembleIndex.from_path(sys.argv[1], model_path=sys.argv[2])
ready = time.perf_counter() - start
times = []
for query in queries:
    start = time.perf_counter()
    index.search(query, top_k=10)
    times.append(time.perf_counter() - start)
print(json.dumps({"semble ready": ready, "semble query": statistics.median(times)}))
"""


def measure_sencs(root: Path, queries: Sequence[str]) -> Figures:
    with TemporaryDirectory() as first, TemporaryDirectory() as second:
        cache = Path(first)
        figures = _cold(root, cache) | _impatient(root, Path(second), queries)
        figures |= _warm(root, cache, queries)
        figures["first stage"] = _first_stage(root, cache, queries)
        command = [*SENCS, "search", queries[0], str(root)]
        run = partial(subprocess.check_output, command, env=environment(cache))
        return figures | {"command": _timed(run)}


def measure_semble(root: Path, queries: Sequence[str], venv: Path, model: Path) -> Figures:
    """Its import and index, then its queries, timed inside its own process."""
    command = [str(venv / "bin/python"), "-c", SEMBLE, str(root), str(model), json.dumps(queries)]
    with TemporaryDirectory() as cache:
        env = {**os.environ, "SEMBLE_CACHE_LOCATION": cache, "HF_HUB_OFFLINE": "1"}
        with _memory_samples() as samples:
            figures: Figures = json.loads(subprocess.check_output(command, env=env))
    return figures | {"semble peak": max(samples)}


def report(name: str, rounds: Sequence[Figures]) -> None:
    def spread(values: list[float], scale: float = 1) -> str:
        low, middle, high = (scale * pick(values) for pick in (min, median, max))
        digits = 0 if middle >= 100 else 1 if middle >= 10 else 2
        return f"{middle:.{digits}f} ({low:.{digits}f}-{high:.{digits}f})"

    last = rounds[-1]
    print(f"\n{name}: {last['units']:,} units, {last['children']} child processes when idle")
    print(f"{'':54}{'sencs':22}{'semble':22}ratio")
    for key, (label, unit, peer) in ROWS.items():
        cells = [spread([each[key] for each in rounds], SCALES[unit])]
        if peer and peer in last:
            cells.append(spread([each[peer] for each in rounds], SCALES[unit]))
            cells.append(spread([each[key] / each[peer] for each in rounds]))
        print(f"{f'{label}, {unit}':54}{''.join(f'{cell:22}' for cell in cells)}".rstrip())


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--checkouts", type=Path, help="also all of repos.tsv under one root")
    parser.add_argument("--semble", type=Path, help="a virtual environment that holds semble")
    parser.add_argument("--semble-model", type=Path, help="a model2vec folder of width 256")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    if bool(arguments.semble) != bool(arguments.semble_model):
        parser.error("--semble and --semble-model go together")
    if not all(map(Path.is_dir, arguments.folders)) or not (
        arguments.folders or arguments.checkouts
    ):
        parser.error("name at least one folder, and only folders")

    plain = [query.text for query in function_queries() if query.suite == "plain"]
    queries = plain[:: len(plain) // QUERIES][:QUERIES]
    roots = {str(folder): folder.resolve() for folder in arguments.folders}
    with TemporaryDirectory() as scratch:
        if arguments.checkouts:
            roots["one root"] = Path(scratch).resolve()
            gather(arguments.checkouts, roots["one root"], folders())
        for name, root in roots.items():
            rounds = []
            for _ in range(arguments.rounds):
                figures = measure_sencs(root, queries)
                if arguments.semble:
                    figures |= measure_semble(
                        root, queries, arguments.semble, arguments.semble_model
                    )
                rounds.append(figures)
            report(name, rounds)


def _cold(root: Path, cache: Path) -> Figures:
    with _memory_samples() as samples, Daemon(root, cache) as daemon:
        units = daemon.wait_until_ready()["units"]
        ready = daemon.age
        time.sleep(SETTLE_SECONDS)
        children = len(psutil.Process(daemon.process.pid).children(recursive=True))
        idle = _memory()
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
    return {"partial": first_result, "busy p95": _p95(times)}


def _warm(root: Path, cache: Path, queries: Sequence[str]) -> Figures:
    with Daemon(root, cache) as daemon:
        while not daemon.query(queries[0])["complete"]:
            time.sleep(PAUSE_SECONDS)
        warm = daemon.age
        times = [_timed(partial(daemon.query, query)) for query in queries]
        edit = median(_edits(daemon, root))
    return {"warm": warm, "query": median(times), "query p95": _p95(times), "edit": edit}


def _first_stage(root: Path, cache: Path, queries: Sequence[str]) -> float:
    """A client cannot tell the stages apart, so this one figure reaches into the engine."""
    with patch.dict(os.environ, environment(cache)), Engine([root], watch=False) as engine:
        engine.wait()
        with engine._searching(10, Filters()) as (ranker, snapshot, _):

            def find(text: str) -> None:
                first_stage(snapshot, read_query(ranker._encoder, snapshot, text), CANDIDATES)

            return median(_timed(partial(find, query)) for query in queries)


def _edits(daemon: Daemon, root: Path) -> Iterator[float]:
    """Type a new function above 2,000 lines of real code, and find it."""
    text = "\n".join(inspect.getsource(argparse).split("\n")[:2000])
    document = {"uri": (root / "unsaved_buffer.py").as_uri(), "languageId": "python", "version": 0}
    daemon.notify("textDocument/didOpen", {"textDocument": document | {"text": text}})
    daemon.query("parse arguments")
    for version in range(1, EDITS + 1):
        name = f"feed_the_axolotl_{version}"
        change = {
            "textDocument": {"uri": document["uri"], "version": version},
            "contentChanges": [{"text": f"def {name}(tank):\n    tank.add(worms)\n\n{text}"}],
        }
        typed = daemon.age
        daemon.notify("textDocument/didChange", change)
        results = daemon.query("feed the axolotl")["results"]
        yield daemon.age - typed
        if name not in (result["name"] for result in results):
            raise RuntimeError("the query did not see the edit")


def _timed(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def _p95(values: Sequence[float]) -> float:
    return sorted(values)[int(0.95 * len(values))]


def _memory() -> int:
    """The resident bytes of all that this process has started."""
    total = 0
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            total += child.memory_info().rss
    return total


@contextmanager
def _memory_samples() -> Iterator[list[int]]:
    samples, done = [0], threading.Event()

    def sample() -> None:
        while not done.wait(0.1):
            samples.append(_memory())

    threading.Thread(target=sample, daemon=True).start()
    try:
        yield samples
    finally:
        done.set()


if __name__ == "__main__":
    main()
