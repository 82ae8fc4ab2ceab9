"""The command line's grammar and help."""

import re
import sys
from argparse import (
    ArgumentParser,
    ArgumentTypeError,
    Namespace,
    RawDescriptionHelpFormatter,
)
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from sencs import __version__
from sencs.cli.terminal import warn
from sencs.results import DEFAULT_THRESHOLD, LEAST_THRESHOLD, MAX_LIMIT, MAX_QUERY_LENGTH

FOUND, NOTHING_FOUND, FAILED = 0, 1, 2
EXCERPT_LINES = 8


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        warn(f"{message} (see {self.prog} --help)")
        self.exit(FAILED)


def parse(argv: Sequence[str] | None) -> Namespace:
    parser = _Parser(
        prog="sencs",
        description="Find code from a description in plain words.",
        epilog='example:\n  sencs search "retry a request with backoff"\n\n'
        "exit status: 0 found, 1 nothing found, 2 error",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"sencs {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, example: str) -> ArgumentParser:
        return commands.add_parser(
            name,
            help=summary,
            description=f"{summary[0].upper()}{summary[1:]}.",
            epilog=f"example:\n  {example}",
            formatter_class=RawDescriptionHelpFormatter,
        )

    search = command(
        "search",
        "bring the index up to date, then search it",
        'sencs search "parse a date from a header" src --lang python -k 5',
    )
    similar = command(
        "similar", "find code like the definition at a line", "sencs similar src/dates.py:42"
    )
    duplicates = command(
        "duplicates",
        "list groups of functions that are near-copies",
        "sencs duplicates src -k 20",
    )
    index = command("index", "bring the index up to date", "sencs index ~/code/shop")
    status = command(
        "status", "say what is indexed, what was skipped and why", "sencs status --json"
    )
    why = command(
        "why", "say whether a file is searched and how, or else why not", "sencs why build/app.js"
    )
    graph = command(
        "graph",
        "print the dependence graph of the function around a line, or that line's slice",
        "sencs graph --slice src/dates.py:42",
    )
    command("clean", "delete the cached indexes", "sencs clean")
    serve = command("serve", "serve an editor: LSP on stdio", "sencs serve --model ~/my-bundle")
    mcp = command("mcp", "serve an agent: MCP on stdio", "sencs mcp ~/code/shop")

    search.add_argument(
        "query",
        type=_query,
        metavar="QUERY",
        help='a description, pasted text, or "exact text" in double quotes;'
        " the words lang:NAME, kind:KIND and path:GLOB narrow it",
    )
    for each in (search, duplicates, index, status):
        each.add_argument(
            "path",
            type=_existing,
            nargs="?",
            default=".",
            metavar="PATH",
            help="a project, or a part of one (default: the current folder)",
        )
    mcp.add_argument(
        "paths",
        type=_existing,
        nargs="*",
        metavar="PATH",
        help="the folders to serve (default: the client's roots, else the current folder)",
    )
    for each in (similar, graph):
        each.add_argument("place", type=_place, metavar="FILE:LINE", help="lines count from 1")
    for each in (search, similar):
        each.add_argument(
            "-k",
            "--limit",
            type=_limit,
            default=10,
            metavar="N",
            help="show N results (default: 10)",
        )
        each.add_argument(
            "--lines",
            type=_limit,
            default=EXCERPT_LINES,
            metavar="N",
            help="on a terminal, show N lines of each result (default: %(default)s)",
        )
    duplicates.add_argument(
        "-k", "--limit", type=_limit, metavar="N", help="show N groups (default: all)"
    )
    duplicates.add_argument(
        "--threshold",
        type=_threshold,
        default=DEFAULT_THRESHOLD,
        metavar="SCORE",
        help=f"how alike copies must be, from {LEAST_THRESHOLD} to 1 (default: %(default)s)",
    )
    duplicates.add_argument("--tests", action="store_true", help="look in tests too")
    for flag, metavar, summary in (
        ("--lang", "NAME", "only this language"),
        ("--kind", "KIND", "only function, method, class, constant or module"),
        ("--glob", "GLOB", "only paths that match, as in .gitignore; a leading ! excludes"),
    ):
        for each in (search,) if flag == "--kind" else (search, duplicates):
            each.add_argument(
                flag, action="append", default=[], metavar=metavar, help=f"{summary} (repeatable)"
            )
    search.add_argument(
        "--hints",
        type=_query,
        action="append",
        default=[],
        metavar="WORDS",
        help="words that you expect in the code, such as 'charset decode'",
    )
    why.add_argument("file", type=Path, metavar="FILE")
    status.add_argument("--list", action="store_true", help="name each file, not only the reasons")
    for each in commands.choices.values():
        each.add_argument("--verbose", action="store_true", help="log failures on stderr, in full")
    search.add_argument("--explain", action="store_true", help="show what makes up each score")
    index.add_argument("--rebuild", action="store_true", help="start again from nothing")
    graph.add_argument("--format", choices=("text", "json", "mermaid"), default="text")
    graph.add_argument("--slice", action="store_true", help="print the lines that LINE depends on")
    graph.add_argument("--forward", action="store_true", help="print the lines that depend on LINE")
    # Language clients add --stdio of their own accord.
    serve.add_argument("--stdio", action="store_true", help="accepted, and always so")
    for each in (search, similar, duplicates, status, why):
        each.add_argument("--json", action="store_true", help="print JSON")
    for each in (search, similar, duplicates, index, status, why, serve, mcp):
        each.add_argument(
            "--model",
            type=_existing,
            metavar="BUNDLE",
            help="another model (default: $SENCS_MODEL, else the shipped one)",
        )

    # argparse settles an optional PATH too early if an option stands between it and QUERY.
    arguments, rest = parser.parse_known_args(argv)
    if rest and arguments.command == "search":
        words = list(sys.argv[1:] if argv is None else argv)
        return search.parse_intermixed_args(words[1:], Namespace(command="search"))
    return parser.parse_args(argv) if rest else arguments


def _query(text: str) -> str:
    if len(text) > MAX_QUERY_LENGTH:
        raise ArgumentTypeError(f"must have at most {MAX_QUERY_LENGTH:,} characters")
    return text.encode(errors="replace").decode()


def _limit(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= MAX_LIMIT):
        raise ArgumentTypeError(f"must be a number from 1 to {MAX_LIMIT}")
    return int(text)


def _threshold(text: str) -> float:
    with suppress(ValueError):
        if LEAST_THRESHOLD <= float(text) <= 1:
            return float(text)
    raise ArgumentTypeError(f"must be a number from {LEAST_THRESHOLD} to 1")


def _existing(text: str) -> Path:
    try:
        Path(text).stat()
        return Path(text).resolve()
    except OSError as error:
        raise ArgumentTypeError(f"{text}: {error.strerror}") from None


def _place(text: str) -> tuple[Path, int]:
    """A file and a line from 0. A column may follow, as in the output of `search`."""
    match = re.fullmatch(r"(.+?):([1-9]\d*)(:\d+)?:?", text, re.DOTALL)
    if not match:
        raise ArgumentTypeError(f"{text}: expected a file, a colon and a line from 1")
    return _existing(match[1]), int(match[2]) - 1
