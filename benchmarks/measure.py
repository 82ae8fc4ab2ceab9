"""Times and memory, as the speed and scale benchmarks both take them."""

import argparse
import inspect
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from benchmarks.client import Daemon
from benchmarks.quality import function_queries

QUERIES = 100
EDITS = 20
SETTLE_SECONDS = 5
SCALES = {"s": 1, "ms": 1e3, "MB": 1e-6, "%": 100}

Figures = dict[str, float]


def sample_queries() -> list[str]:
    plain = [query.text for query in function_queries() if query.suite == "plain"]
    return plain[:: len(plain) // QUERIES][:QUERIES]


def edits(daemon: Daemon, root: Path) -> Iterator[float]:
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


def timed(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def p95(values: Sequence[float]) -> float:
    return sorted(values)[int(0.95 * len(values))]


def memory() -> int:
    """The resident bytes of all that this process has started."""
    total = 0
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            total += child.memory_info().rss
    return total


@contextmanager
def memory_samples() -> Iterator[list[int]]:
    samples, done = [0], threading.Event()

    def sample() -> None:
        while not done.wait(0.1):
            samples.append(memory())

    threading.Thread(target=sample, daemon=True).start()
    try:
        yield samples
    finally:
        done.set()
