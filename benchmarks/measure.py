"""Times and memory, as the speed and scale benchmarks both take them."""

import argparse
import asyncio
import compileall
import inspect
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median

import psutil
from mcp import Client, StdioServerParameters

import sencs
from benchmarks.client import SENCS, Daemon, environment
from benchmarks.quality import function_queries

QUERIES = 100
EDITS = 20
_SECONDS_BEFORE_TYPING = 1
SETTLE_SECONDS = 5
SCALES = {"s": 1, "ms": 1e3, "MB": 1e-6, "%": 100}

Figures = dict[str, float]


def sample_queries() -> list[str]:
    plain = [query.text for query in function_queries() if query.suite == "plain"]
    return plain[:: len(plain) // QUERIES][:QUERIES]


def compile_sencs() -> None:
    """pip compiles what it installs, as it did semble, but not an editable checkout."""
    compileall.compile_dir(Path(sencs.__file__).parent, quiet=1)


def measure_edits(daemon: Daemon, root: Path) -> Figures:
    """Types a new function above 2,000 lines of real code, and finds it."""
    text = "\n".join(inspect.getsource(argparse).split("\n")[:2000])
    uri, versions = (root / "unsaved_buffer.py").as_uri(), count(1)

    def edit(body: str) -> None:
        name = f"feed_the_axolotl_{(version := next(versions))}"
        change = {
            "textDocument": {"uri": uri, "version": version},
            "contentChanges": [{"text": f"def {name}(tank):\n    {body}\n\n{text}"}],
        }
        daemon.notify("textDocument/didChange", change)
        if name not in (result["name"] for result in daemon.query("feed the axolotl")["results"]):
            raise RuntimeError("the query did not see the edit")

    document = {"uri": uri, "languageId": "python", "version": 0, "text": text}
    daemon.notify("textDocument/didOpen", {"textDocument": document})
    time.sleep(_SECONDS_BEFORE_TYPING)
    whole, broken = partial(edit, "tank.add(worms)"), partial(edit, "tank.add(worms")
    return {
        "first edit": timed(whole),
        "edit": median(timed(whole) for _ in range(EDITS)),
        "broken edit": median(timed(broken) for _ in range(EDITS)),
    }


def measure_mcp(root: Path, cache: Path) -> float:
    """Writes a new file, as an agent does, and finds it at once."""

    async def search(client: Client) -> tuple[float, str]:
        start = time.perf_counter()
        answer = await client.call_tool("search", {"query": "feed the axolotl"})
        return time.perf_counter() - start, str(answer.content)

    async def measure() -> float:
        server = StdioServerParameters(
            command=SENCS[0], args=[*SENCS[1:], "mcp"], cwd=root, env=environment(cache)
        )
        times = []
        async with Client(server) as client:
            await search(client)
            await asyncio.sleep(SETTLE_SECONDS)
            for number in range(EDITS):
                file = root / f"axolotl{number}.py"
                file.write_text("def feed_the_axolotl(tank):\n    tank.add(worms)\n")
                seconds, answer = await search(client)
                file.unlink()
                if file.name not in answer:
                    raise RuntimeError("the search did not see the new file")
                times.append(seconds)
        return median(times)

    return asyncio.run(measure())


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
