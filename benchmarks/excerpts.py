"""How often an agent is shown a line of the target, and how many tokens it pays for that.

    python -m benchmarks.excerpts CHECKOUTS --changes changes.tsv \\
        --semble PYTHON --semble-model MODEL

CHECKOUTS holds each application of data/apps.tsv, in a folder of its name, at its revision. An
answer counts if it has the whole text of a target's line, of 20 characters or more, under that
line's path. A token is four characters.
"""

import argparse
import asyncio
import json
import os
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import NamedTuple

from mcp import Client, StdioServerParameters
from mcp.types import TextContent

from benchmarks import suites
from benchmarks.quality import DATA, Query, read_table, standard_error
from sencs import Result, Searcher
from sencs.indexing.reading import read_source
from sencs.mcp.answers import CHARACTERS_A_TOKEN, RESULTS, TOKENS
from sencs.search.excerpts import numbered_lines
from sencs.search.texts import split_lines

SHORTEST_LINE = 20
WINDOW_COUNTS = (5, RESULTS)

_HEADER = re.compile(r"(.+?):\d+-\d+ \w+ ")
# What semble's MCP server answers: its top five as JSON, cut to its default of ten lines or whole.
_SEMBLE = """
import json, sys
from semble import SembleIndex
from semble.cache import save_index_to_cache
from semble.utils import format_results
root, model = sys.argv[1:]
index = SembleIndex.from_path(root, model_path=model)
save_index_to_cache(index, root)
for query in json.load(sys.stdin):
    for lines in (10, None):
        results = index.search(query, top_k=5, max_snippet_lines=lines)
        print(json.dumps(format_results(query, results, lines)))
"""


class Shown(NamedTuple):
    """An answer."""

    size: int  # in characters
    texts: list[tuple[str, str]]  # each path, with the code that stands under it


Row = tuple[str, Query, Shown]  # the first is the name of a way to answer


def main(argv: Sequence[str] | None = None) -> None:
    arguments = _parse_arguments(argv)
    queries = suites.questions() + (suites.changes(arguments.changes) if arguments.changes else [])
    figures: dict[tuple[str, str], list[tuple[bool, int]]] = defaultdict(list)
    with TemporaryDirectory() as scratch:
        cache = (arguments.cache or Path(scratch)).resolve()
        os.environ["SENCS_CACHE_DIR"] = str(cache / "sencs")
        for repo in arguments.repos:
            root = arguments.checkouts.resolve() / repo
            own = [query for query in queries if query.repo == repo]
            rows = [*_windows(root, own)]  # first, since it waits for the index
            rows = asyncio.run(_ask_mcp(root, own)) + rows
            if arguments.semble:
                rows += _ask_semble(root, own, arguments, cache / "semble")
            for way, query, shown in rows:
                figures[query.suite, way].append((shows_target(shown, query, root), shown.size))
    print(f"{'suite':11}{'answer':32}{'queries':>8}{'shown':>8} (error){'tokens':>8}")
    for (suite, way), outcomes in sorted(figures.items(), key=lambda item: item[0][0]):
        hits, sizes = zip(*outcomes, strict=True)
        rate = f"{fmean(hits):8.3f} ({standard_error(hits):.3f})"
        print(f"{suite:11}{way:32}{len(hits):8}{rate}{fmean(sizes) / CHARACTERS_A_TOKEN:8.0f}")


def shows_target(shown: Shown, query: Query, root: Path) -> bool:
    for target in query.targets:
        path = target.path.removeprefix(f"{root.name}/")
        if texts := [text for under, text in shown.texts if under == path]:
            source = enumerate(split_lines(read_source(root / path)), 1)
            wanted = (line.strip() for n, line in source if target.first <= n <= target.last)
            if any(len(line) >= SHORTEST_LINE and line in "\n".join(texts) for line in wanted):
                return True
    return False


def read_answer(answer: str) -> Shown:
    """Takes the text that MCP's search gives."""
    blocks = (block.partition("\n") for block in answer.split("\n\n"))
    headed = ((_HEADER.match(header), code) for header, _, code in blocks)
    return Shown(len(answer), [(header[1], code) for header, code in headed if header])


def plain_windows(results: Sequence[Result], root: Path) -> str:
    """The same number of lines around each focus: as many as fit in the default answer's size."""

    def block(result: Result, size: int) -> str:
        span = result.line_range
        first = max(span.start, min(result.focus.line - (size - 1) // 2, span.stop - size))
        lines = numbered_lines(result.lines, range(first, min(first + size, span.stop)))
        place = f"{result.path.relative_to(root).as_posix()}:{span.start + 1}-{span.stop}"
        rows = [f"{line.number + 1} {line.text[:200]}" for line in lines if line.text]
        return "\n".join([f"{place} {result.kind} {result.full_name}", *rows])

    answers = ["\n\n".join(block(it, size) for it in results) for size in range(1, 41)]
    fitting = [answer for answer in answers if len(answer) <= TOKENS * CHARACTERS_A_TOKEN]
    return (fitting or answers[:1])[-1]


def _windows(root: Path, queries: Sequence[Query]) -> Iterator[Row]:
    with Searcher(root, live=False) as searcher:
        for query in queries:
            results = searcher.search(query.text, RESULTS)
            for count in WINDOW_COUNTS:
                answer = plain_windows(results[:count], root)
                yield f"plain windows, top {count}", query, read_answer(answer)


async def _ask_mcp(root: Path, queries: Sequence[Query]) -> list[Row]:
    table = read_table(DATA / "questions.tsv")
    hints_of = {row["query"]: row["hints"].split() for row in table if row["repo"] == root.name}
    command = ["-m", "sencs", "mcp", str(root)]
    server = StdioServerParameters(command=sys.executable, args=command, env=dict(os.environ))
    rows = []
    async with Client(server) as client:

        async def ask(query: Query, **options: object) -> Shown:
            result = await client.call_tool("search", {"query": query.text, **options})
            (content,) = result.content
            if result.is_error or not isinstance(content, TextContent):
                raise RuntimeError(f"{query.text!r}: {content}")
            return read_answer(content.text)

        for query in queries:
            default = await ask(query)
            rows.append(("sencs", query, default))
            if query.suite == "questions":  # only some have hints, and the rest count as they are
                hints = hints_of[query.text]
                hinted = await ask(query, hints=hints) if hints else default
                rows.append(("sencs, with hints", query, hinted))
            rows.append(("sencs, slices", query, await ask(query, detail="slices")))
    return rows


def _ask_semble(
    root: Path, queries: Sequence[Query], arguments: argparse.Namespace, cache: Path
) -> Iterator[Row]:
    output = subprocess.check_output(
        [arguments.semble, "-c", _SEMBLE, root, arguments.semble_model.resolve()],
        input=json.dumps([query.text for query in queries]),
        env={**os.environ, "SEMBLE_CACHE_LOCATION": str(cache), "HF_HUB_OFFLINE": "1"},
        text=True,
    )
    ways = ("semble, top 5", "semble, top 5 whole")
    asked = [(way, query) for query in queries for way in ways]
    for (way, query), answer in zip(asked, output.splitlines(), strict=True):
        texts = [(it["file_path"], it["content"]) for it in json.loads(answer)["results"]]
        yield way, query, Shown(len(answer), texts)


def _parse_arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    applications = suites.application_names()
    option = parser.add_argument
    option("checkouts", type=Path)
    option("--changes", type=Path, help="the table of commit subjects")
    option("--repos", nargs="+", choices=applications, default=applications, help="only these")
    option("--semble", type=Path, metavar="PYTHON", help="a Python that has semble")
    option("--semble-model", type=Path, help="a model2vec folder")
    option("--cache", type=Path, help="a folder that keeps the indexes between runs")
    arguments = parser.parse_args(argv)
    if bool(arguments.semble) != bool(arguments.semble_model):
        parser.error("--semble and --semble-model go together")
    folders = [arguments.checkouts / repo for repo in arguments.repos]
    for path in (arguments.changes, arguments.semble, *folders):
        if path and not path.exists():
            parser.error(f"{path} is missing")
    return arguments


if __name__ == "__main__":
    main()
