"""Time and memory from ten thousand to a million units of real code, at an LSP client.

    python -m benchmarks.scale SOURCES --units 10000 100000 1000000

SOURCES holds large source trees. Their folders are drawn at random, so that each size is the same
mixture, and hard-linked under one root beside SOURCES. Memory is the resident size of the daemon
and its workers, the pages of mapped index files included.
"""

import argparse
import os
import random
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
import psutil

from benchmarks.client import Daemon, environment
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
from sencs.analysis import Language, ParseTimeout, analyse, detect
from sencs.engine import Engine
from sencs.errors import EngineError
from sencs.index import hnsw
from sencs.index.snapshot import Snapshot
from sencs.indexing import hnsw_builder
from sencs.indexing.reading import read_source
from sencs.search.query import read_query
from sencs.search.retrieve import CANDIDATES
from sencs.workspace.discovery import scan
from sencs.workspace.paths import parent

SAMPLED_UNITS = 100_000  # the size of a root is estimated from about this many
GRAPH_SECONDS = 3_600

FILTERS = {
    "no filter": {},
    "a mild filter": {"paths": ["!*test*"]},
    "a narrow filter": {"languages": ["rust"], "kinds": ["function", "method"]},
}
ROWS = {
    "ready": ("Start to ready, empty cache", "s"),
    "graph": ("Ready to the HNSW graph", "s"),
    "warm": ("Start to ready, warm cache", "s"),
    **{
        f"{name} {figure}": (f"Query with {name}, {figure}", "ms")
        for name in FILTERS
        for figure in ("first", "median", "95th percentile")
    },
    "edit": ("Edit of 2,000 lines, then a query that sees it", "ms"),
    "mcp": ("MCP search that sees a new file", "ms"),
    "scan": ("Vector search alone, by an exact scan", "ms"),
    "walk": ("Vector search alone, by HNSW", "ms"),
    "recall": (f"Of the exact top {CANDIDATES}, found by HNSW", "%"),
    "peak": ("Peak memory, workers included", "MB"),
    "idle": ("Idle memory after indexing", "MB"),
    "used": ("Memory after the queries", "MB"),
    "private": ("The same, less mapped files", "MB"),
}


def assemble(sources: Path, root: Path, units: int) -> None:
    """The same folders come first at any size, so a larger root holds each smaller one."""
    step, left = max(1, units // SAMPLED_UNITS), units
    for number, (path, language) in enumerate(_source_files(sources)):
        link = root / path.relative_to(sources)
        link.parent.mkdir(parents=True, exist_ok=True)
        link.hardlink_to(path)
        if number % step == 0:
            with suppress(EngineError, ParseTimeout):  # it is too large, and will be skipped
                left -= step * len(analyse(read_source(path), path.name, language))
        if left <= 0:
            return


def measure(root: Path, cache: Path, queries: Sequence[str]) -> Figures:
    with memory_samples() as samples, Daemon(root, cache) as daemon:
        figures = {"units": daemon.wait_until_ready()["units"], "ready": daemon.age}
        if figures["units"] > hnsw_builder.SCANNED_UNITS:
            _await_graph(daemon, cache)
            figures["graph"] = daemon.age - figures["ready"]
        time.sleep(SETTLE_SECONDS)
        figures |= {"peak": max(samples), "idle": memory()}
        for name, filters in FILTERS.items():
            times = [timed(partial(daemon.query, query, 10, **filters)) for query in queries]
            figures[f"{name} first"] = times[0]
            figures[f"{name} median"] = median(times)
            figures[f"{name} 95th percentile"] = p95(times)
        figures |= measure_edits(daemon, root) | {"used": memory()}
        held = psutil.Process(daemon.process.pid).memory_info()
        figures["private"] = held.rss - getattr(held, "shared", 0)
    with Daemon(root, cache) as daemon:
        daemon.wait_until_ready()
        figures["warm"] = daemon.age
    figures["mcp"] = measure_mcp(root, cache)
    return figures | _vector_search(root, cache, queries, "graph" in figures)


def report(columns: Sequence[Figures]) -> None:
    print(f"{'Units':54}" + "".join(f"{figures['units']:12,}" for figures in columns))
    for key, (label, unit) in ROWS.items():
        cells = (f"{it[key] * SCALES[unit]:,.1f}" if key in it else "-" for it in columns)
        print(f"{f'{label}, {unit}':54}" + "".join(f"{cell:>12}" for cell in cells))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("sources", type=Path)
    parser.add_argument("--units", type=int, nargs="+", default=[10_000, 100_000, 1_000_000])
    arguments = parser.parse_args()
    sources = arguments.sources.resolve()
    if not sources.is_dir():
        parser.error(f"{sources} is not a folder")
    compile_sencs()
    columns = []
    for units in arguments.units:
        with TemporaryDirectory(dir=sources.parent) as scratch:
            root = Path(scratch, "root")
            assemble(sources, root, units)
            columns.append(measure(root, Path(scratch, "cache"), sample_queries()))
    report(columns)


def _source_files(sources: Path) -> Iterator[tuple[Path, Language]]:
    folders = defaultdict(list)
    for name in scan(sources).names:
        folders[parent(name)].append(name)
    for names in random.Random(0).sample(list(folders.values()), len(folders)):
        for path in (sources / name for name in names):
            language = detect(path.name)
            if language and language.parsed and path.is_file() and not path.is_symlink():
                yield path, language


def _await_graph(daemon: Daemon, cache: Path) -> None:
    deadline = daemon.age + GRAPH_SECONDS
    while not any(cache.rglob(f"*{hnsw.SUFFIX}")):
        if (
            message := daemon.request("codeSearch/status", {}).get("message")
        ) or daemon.age > deadline:
            raise RuntimeError(message or "no graph was built")
        time.sleep(1)


def _vector_search(root: Path, cache: Path, queries: Sequence[str], has_graph: bool) -> Figures:
    """A client sees only the end result, so these figures reach into the engine."""
    with patch.dict(os.environ, environment(cache)), Engine([root]) as engine:
        engine.wait()
        time.sleep(2 * SETTLE_SECONDS)  # for the graph to be opened
        with engine.searching() as (ranker, scope):
            linked, _ = scope.snapshot()
            if has_graph != any(part.hnsw for part in linked.segments):
                raise RuntimeError("the graph is not in use")
            exact = Snapshot([replace(part, hnsw=None) for part in linked.segments])
            vectors = [read_query(ranker.encoder, exact, query).wording.vector for query in queries]

            def cost(snapshot: Snapshot) -> float:
                return median(timed(partial(snapshot.nearest, it, CANDIDATES)) for it in vectors)

            if not has_graph:
                return {"scan": cost(exact)}
            recall = mean(
                float(np.isin(exact.nearest(it, CANDIDATES), linked.nearest(it, CANDIDATES)).mean())
                for it in vectors
                if it.any()
            )
            return {"scan": cost(exact), "walk": cost(linked), "recall": recall}


if __name__ == "__main__":
    main()
