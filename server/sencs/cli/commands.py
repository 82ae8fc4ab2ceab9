"""One function for each subcommand: parsed arguments in, exit status out."""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sencs.cli import listing
from sencs.cli.arguments import FAILED, FOUND, NOTHING_FOUND
from sencs.cli.terminal import printable, warn
from sencs.engine import Engine, Settings, project_root
from sencs.errors import EngineError
from sencs.index import cache
from sencs.indexing.reading import read_source
from sencs.lsp.shapes import answer_json, status_json, verdict_json
from sencs.results import Answer, Filters
from sencs.search.texts import split_lines
from sencs.workspace.roots import enclosing_project

QUIET_SECONDS = 0.5  # a shorter wait shows no progress bar


def run(arguments: Namespace) -> int:
    commands = (search, similar, index, status, why, graph, clean, serve, mcp)
    command = next(each for each in commands if each.__name__ == arguments.command)
    try:
        return command(arguments)
    except EngineError as error:
        warn(str(error))
        return FAILED


def search(arguments: Namespace) -> int:
    root = project_root(arguments.path)
    folder = None if arguments.path == root else arguments.path
    filters = Filters(tuple(arguments.lang), tuple(arguments.kind), tuple(arguments.glob), folder)
    with _indexed(root, arguments.model) as engine:
        answer = engine.search(
            arguments.query,
            arguments.limit,
            filters,
            hints=arguments.hints,
            explain=arguments.explain,
        )
        return _report(answer, engine, arguments.json)


def similar(arguments: Namespace) -> int:
    path, line = arguments.place
    _source_with_line(path, line)
    with _indexed(project_root(path), arguments.model) as engine:
        return _report(engine.similar(path, line, limit=arguments.limit), engine, arguments.json)


def index(arguments: Namespace) -> int:
    root = project_root(arguments.path)
    with _indexed(root, arguments.model, rebuild=arguments.rebuild) as engine:
        listing.print_summary(root, engine.status())
    return FOUND


def status(arguments: Namespace) -> int:
    root = project_root(arguments.path)
    with _indexed(root, arguments.model) as engine:
        current = engine.status()
    if arguments.json:
        print(json.dumps(status_json(current)))
    else:
        listing.print_summary(root, current)
        listing.print_remarks(current, each_file=arguments.list)
    return FOUND


def why(arguments: Namespace) -> int:
    path = Path(os.path.abspath(arguments.file))  # noqa: PTH100 - a link on the way is a reason
    with _indexed(enclosing_project(path, cache.has_index), arguments.model) as engine:
        verdict = engine.why(path)
    if arguments.json:
        print(json.dumps(verdict_json(verdict)))
    else:
        prefix = "" if verdict.searched else "not searched: "
        print(printable(f"{arguments.file}: {prefix}{verdict.reason}"))
    return FOUND if verdict.searched else NOTHING_FOUND


def graph(arguments: Namespace) -> int:
    from sencs.analysis import ParseTimeout, detect, graph_at
    from sencs.cli.graphs import FORMATS

    path, line = arguments.place
    text = _source_with_line(path, line)
    language = detect(path.name, text)
    if not (language and language.parsed):
        raise EngineError(f"{path.name} is not in a language that sencs parses")
    try:
        found = graph_at(text, path.name, language, line)
    except ParseTimeout:
        raise EngineError(f"parsing {path.name} as {language.name} took too long") from None
    if found is None:
        warn(f"no function around line {line + 1} of {path.name}")
        return NOTHING_FOUND
    print(FORMATS[arguments.format](found))
    return FOUND


def clean(_: Namespace) -> int:
    print(f"Freed {cache.clean() / 1e6:,.1f} MB")
    return FOUND


def serve(arguments: Namespace) -> int:
    from sencs.lsp import daemon

    return daemon.serve(arguments.model)


def mcp(arguments: Namespace) -> int:
    try:
        from sencs.mcp import serve
    except ImportError as error:  # it is missing, or too old
        advice = "this needs the mcp extra: pip install 'mcp>=2.4,<3' beside sencs"
        raise EngineError(advice) from error

    serve(arguments.path, Settings(arguments.model))
    return FOUND


@contextmanager
def _indexed(root: Path, model: Path | None, *, rebuild: bool = False) -> Iterator[Engine]:
    """An engine whose index is up to date."""
    with Engine([root], Settings(model), watch=False) as engine:
        if rebuild:
            engine.rebuild()
        if not engine.wait(QUIET_SECONDS if sys.stderr.isatty() else None):
            _show_progress(engine)
        current = engine.status()
        if current.state == "error":
            raise EngineError(current.message)
        if current.message:
            warn(current.message)
        yield engine


def _show_progress(engine: Engine) -> None:
    from tqdm import tqdm

    total = 0
    with tqdm(desc="Indexing", unit=" files", leave=False) as bar:
        while not engine.wait(0.1):
            pending = engine.status().pending
            bar.total = total = max(total, int(bar.n) + pending)
            bar.update(total - pending - bar.n)


def _report(answer: Answer, engine: Engine, as_json: bool) -> int:
    current = engine.status()
    for note in answer.notes:
        if note not in (current.message or ""):  # which has been printed
            warn(note)
    if as_json:
        print(json.dumps(answer_json(answer)))
    elif answer.results:
        listing.print_results(answer.results)
        if answer.weak and sys.stdout.isatty():
            warn("nothing seems to answer this well; these are the nearest")
    elif sys.stdout.isatty():
        warn("nothing found" if current.files else "no source files here")
    return FOUND if answer.results else NOTHING_FOUND


def _source_with_line(path: Path, line: int) -> str:
    text = read_source(path)
    if line >= len(split_lines(text)):
        raise EngineError(f"{path.name} has no line {line + 1}")
    return text
