"""One function for each subcommand: parsed arguments in, exit status out."""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from sencs.analysis import Graph, Language, detect, reading_of
from sencs.analysis.flow import MAX_STATEMENTS
from sencs.analysis.slices import slice_at
from sencs.cli import graphs, listing
from sencs.cli.arguments import FAILED, FOUND, NOTHING_FOUND
from sencs.cli.progress import Progress
from sencs.cli.terminal import printable, warn
from sencs.engine import project_root
from sencs.errors import EngineError
from sencs.index import cache
from sencs.indexing.graphs import GraphBuilder
from sencs.indexing.reading import read_source
from sencs.indexing.worker import GraphJob
from sencs.lsp.shapes import answer_json, result_json, status_json, verdict_json
from sencs.results import Answer
from sencs.search.texts import split_lines
from sencs.searcher import Results, Searcher
from sencs.workspace.roots import enclosing_project

GRAPH_SECONDS = 60  # the worker's own limit on processor time usually comes first


def run(arguments: Namespace) -> int:
    commands = (search, similar, duplicates, index, status, why, graph, clean, serve, mcp)
    command = next(each for each in commands if each.__name__ == arguments.command)
    try:
        return command(arguments)
    except EngineError as error:
        warn(str(error))
        return FAILED


def search(arguments: Namespace) -> int:
    with _indexed(arguments.path, arguments.model) as searcher:
        results = searcher.search(
            arguments.query,
            arguments.limit,
            hints=arguments.hints,
            languages=arguments.lang,
            kinds=arguments.kind,
            globs=arguments.glob,
            explain=arguments.explain,
        )
        return _report(results, searcher, arguments)


def similar(arguments: Namespace) -> int:
    path, line = arguments.place
    _source_with_line(path, line)
    with _indexed(project_root(path), arguments.model) as searcher:
        return _report(searcher.similar(path, line, arguments.limit), searcher, arguments)


def duplicates(arguments: Namespace) -> int:
    with _indexed(arguments.path, arguments.model) as searcher:
        found = searcher.duplicates(
            arguments.threshold,
            tests=arguments.tests,
            languages=arguments.lang,
            globs=arguments.glob,
        )
        _warn_of(found.notes, searcher)
    groups = found.groups[: arguments.limit]
    if arguments.json:
        shapes = [{"score": it.score, "results": [*map(result_json, it.results)]} for it in groups]
        print(json.dumps({"groups": shapes}))
    elif groups:
        listing.print_groups(groups)
    elif sys.stdout.isatty():
        warn("no duplicates found" + ("" if arguments.tests else "; --tests looks in tests too"))
    return FOUND if groups else NOTHING_FOUND


def index(arguments: Namespace) -> int:
    with _indexed(arguments.path, arguments.model, rebuild=arguments.rebuild) as searcher:
        listing.print_summary(searcher.roots[0], searcher.status())
    return FOUND


def status(arguments: Namespace) -> int:
    with _indexed(arguments.path, arguments.model) as searcher:
        current = searcher.status()
    if arguments.json:
        print(json.dumps(status_json(current)))
    else:
        listing.print_summary(searcher.roots[0], current)
        listing.print_remarks(current, each_file=arguments.list)
    return FOUND


def why(arguments: Namespace) -> int:
    path = Path(os.path.abspath(arguments.file))  # noqa: PTH100 - a link on the way is a reason
    with _indexed(enclosing_project(path, cache.has_index), arguments.model) as searcher:
        verdict = searcher.why(path)
    if arguments.json:
        print(json.dumps(verdict_json(verdict)))
    else:
        prefix = "" if verdict.searched else "not searched: "
        print(printable(f"{arguments.file}: {prefix}{verdict.reason}"))
    return FOUND if verdict.searched else NOTHING_FOUND


def graph(arguments: Namespace) -> int:
    path, line = arguments.place
    text = _source_with_line(path, line)
    language = detect(path.name, text)
    if not (language and (language := reading_of(text, language)[0]).parsed):
        raise EngineError(f"{path.name} is not in a language that sencs parses")
    found = _graph_at(path, text, language, line)
    if found is None:
        warn(f"no function around line {line + 1} of {path.name}")
        return NOTHING_FOUND
    if not (arguments.slice or arguments.forward):
        print(graphs.FORMATS[arguments.format](found))
        return FOUND
    if len(found.nodes) > MAX_STATEMENTS:
        raise EngineError(f"{found.name} has over {MAX_STATEMENTS} statements: too many to slice")
    source = split_lines(text)
    numbers = slice_at(found, source, line, forward=arguments.forward)
    if not numbers:
        warn(f"no statement on line {line + 1} of {path.name}")
        return NOTHING_FOUND
    print(graphs.slice_as(arguments.format, found, source, numbers, language.name, line))
    return FOUND


def clean(_: Namespace) -> int:
    print(f"Freed {cache.clean() / 1e6:,.1f} MB")
    return FOUND


def serve(arguments: Namespace) -> int:
    from sencs.lsp import daemon

    return daemon.serve(arguments.model)


def mcp(arguments: Namespace) -> int:
    try:
        from sencs.mcp.server import serve
    except ImportError as error:  # it is missing, or too old
        advice = "this needs the mcp extra: pip install 'mcp>=2.4,<3' beside sencs"
        raise EngineError(advice) from error

    serve(arguments.paths, arguments.model)
    return FOUND


@contextmanager
def _indexed(path: Path, model: Path | None, *, rebuild: bool = False) -> Iterator[Searcher]:
    """A searcher whose index is up to date."""
    with Searcher(path, model=model, live=False) as searcher:
        with closing(Progress()) as progress:
            on_progress = progress.show if sys.stderr.isatty() else None
            current = searcher.index(rebuild=rebuild, on_progress=on_progress)
        if current.message:
            warn(current.message)
        yield searcher


def _report(results: Results, searcher: Searcher, arguments: Namespace) -> int:
    _warn_of(results.notes, searcher)
    if arguments.json:
        answer = Answer(results, results.complete, results.weak, results.notes)
        print(json.dumps(answer_json(answer)))
    elif not sys.stdout.isatty():
        listing.print_rows(results)
    elif results:
        listing.print_cards(results, searcher.excerpts(results, arguments.lines))
        if results.weak:
            warn("nothing seems to answer this well; these are the nearest")
    else:
        warn("nothing found" if searcher.status().files else "no source files here")
    return FOUND if results else NOTHING_FOUND


def _warn_of(notes: Sequence[str], searcher: Searcher) -> None:
    printed = searcher.status().message or ""
    for note in notes:
        if note not in printed:
            warn(note)


def _graph_at(path: Path, text: str, language: Language, line: int) -> Graph | None:
    with closing(GraphBuilder()) as builder:
        try:
            return builder.build(GraphJob(text, language, [line]), GRAPH_SECONDS)[0]
        except EngineError as error:
            raise EngineError(f"{path.name}: {error}") from None


def _source_with_line(path: Path, line: int) -> str:
    text = read_source(path)
    if line >= len(split_lines(text)):
        raise EngineError(f"{path.name} has no line {line + 1}")
    return text
