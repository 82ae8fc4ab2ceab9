"""The search tools that are compared. Each indexes a folder and answers a list of queries.

The folder has the name of its repository, which is how the paths of targets start.
"""

import json
import os
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.client import Daemon, Json
from benchmarks.quality import Place, Query, place_of

# Semble has an environment of its own, so it runs as a script. It keeps its default of
# reading only code: it scores lower overall when it also reads docs and configuration.
_SEMBLE = """
import json, sys
from semble import SembleIndex
from semble.cache import save_index_to_cache
root, model, limit = sys.argv[1:]
index = SembleIndex.from_path(root, model_path=model)
save_index_to_cache(index, root)
for query in json.load(sys.stdin):
    chunks = [result.chunk for result in index.search(query, top_k=int(limit))]
    print(json.dumps([[chunk.file_path, chunk.start_line, chunk.end_line] for chunk in chunks]))
"""


@dataclass(frozen=True)
class Result:
    place: Place
    focus: int  # the line that an editor jumps to, from 1
    kind: str


@dataclass(frozen=True)
class Answer:
    results: list[Result]
    weak: bool | None = None  # None if the tool does not say


Tool = Callable[[Path, Sequence[Query], int], list[Answer]]  # takes a root, queries and a limit


def ask_sencs(root: Path, queries: Sequence[Query], limit: int, *, cache: Path) -> list[Answer]:
    answers = []
    with Daemon(root, cache) as daemon:
        daemon.wait_until_ready()
        for query in queries:
            hints = {"hints": list(query.hints)} if query.hints else {}
            answer = daemon.query(query.text, limit, **hints)
            results = [_result(result, root) for result in answer["results"]]
            answers.append(Answer(results, answer.get("weak")))
    return answers


def ask_semble(
    root: Path, queries: Sequence[Query], limit: int, *, cache: Path, python: Path, model: Path
) -> list[Answer]:
    """An editor would jump to the first line of a chunk."""
    output = subprocess.check_output(
        [python, "-c", _SEMBLE, root, model, str(limit)],
        input=json.dumps([query.text for query in queries]),
        env={**os.environ, "SEMBLE_CACHE_LOCATION": str(cache), "HF_HUB_OFFLINE": "1"},
        text=True,
    )
    answers = []
    for line in output.splitlines():
        results = [
            Result(Place(Path(root.name, path).as_posix(), first, last), first, "chunk")
            for path, first, last in json.loads(line)
        ]
        answers.append(Answer(results))
    return answers


def _result(result: Json, root: Path) -> Result:
    focus = result["focus"]["start"]["line"] + 1
    return Result(place_of(result, root.parent), focus, result["kind"])
