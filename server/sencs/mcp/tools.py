"""The tools. Their docstrings and the descriptions of their arguments are what the agent reads."""

from collections.abc import Callable
from typing import Annotated, Any

from mcp.server.mcpserver import Context, ListRoots, Resolve
from mcp.types import ListRootsResult
from pydantic import BeforeValidator, Field

from sencs.mcp import answers
from sencs.mcp.answers import Detail
from sencs.mcp.folders import Folders
from sencs.results import MAX_LIMIT, MAX_QUERY_LENGTH

Limit = Annotated[int, Field(ge=1, le=MAX_LIMIT, description="The most results to give")]
Hints = Annotated[
    list[str] | None,
    BeforeValidator(lambda hints: [hints] if isinstance(hints, str) else hints),
    Field(description="3 to 10 words or identifiers that you expect in the code"),
]
Shown = Annotated[
    Detail,
    Field(
        description="excerpts: the best lines of each result. slices: the best line with its"
        " signature, guards and inputs. locations: no code. definitions: whole, the best first."
    ),
]
Budget = Annotated[
    int | None,
    Field(
        ge=answers.LEAST_TOKENS,
        le=answers.MOST_TOKENS,
        description=f"The answer's size: by default {answers.TOKENS}, or"
        f" {answers.DEFINITION_TOKENS} for definitions, and more for a higher limit",
    ),
]


def tools_for(folders: Folders) -> list[Callable[..., str]]:
    def ask_for_roots(context: Context[Any, Any]) -> ListRoots | ListRootsResult:
        """At each call, since a client need not say when they change."""
        offers_roots = context.client_capabilities and context.client_capabilities.roots is not None
        return ListRoots() if offers_roots and not folders.are_fixed else ListRootsResult(roots=[])

    roots_resolver = Resolve(ask_for_roots)

    def search(
        client: Annotated[ListRootsResult, roots_resolver],
        query: Annotated[str, Field(max_length=MAX_QUERY_LENGTH)],
        hints: Hints = None,
        limit: Limit = answers.RESULTS,
        path: Annotated[str, Field(description="A folder or file to search in")] = ".",
        detail: Shown = "excerpts",
        max_tokens: Budget = None,
    ) -> str:
        """Find the lines that do something, in code, tests, templates, configuration and docs.

        Write the query in one of three ways:
        - Describe the behaviour in a plain sentence, when you do not know what it is called:
          retry a failed download with backoff
        - Put the whole query in double quotes for exact text, such as a name and its uses:
          "RefreshFeed"
        - Paste a whole bug report, stack trace or error message as it is, with no quotes added.

        Always give `hints` with a description or a report: your guesses at the words in the
        code, such as ["retry", "attempts", "sleep", "backoff"]. Wrong guesses do little harm.

        lang:python, kind:class, path:src/** and path:!tests in the query narrow it. Results come
        best first, from the files as they are on disk now. Each is `path:first-last kind name`,
        then numbered lines, with ... where some are left out.
        """
        searcher = folders.searcher(client.roots)
        within = None if path in ("", ".") else path
        results = searcher.search(query, limit, hints=hints or (), within=within)
        return answers.of_results(searcher, results, detail, max_tokens)

    def similar(
        client: Annotated[ListRootsResult, roots_resolver],
        path: Annotated[str, Field(description="A file, as search gives it")],
        line: Annotated[int, Field(ge=1, description="Any line of the definition, from 1")],
        limit: Limit = 5,
        detail: Shown = "excerpts",
        max_tokens: Budget = None,
    ) -> str:
        """Find code that does much the same as the function or class at a line of a file."""
        searcher = folders.searcher(client.roots)
        results = searcher.similar(path, line - 1, limit)
        return answers.of_results(searcher, results, detail, max_tokens)

    def status(client: Annotated[ListRootsResult, roots_resolver]) -> str:
        """Say which folders are searched, whether the index is ready, and what was skipped."""
        return answers.of_status(folders.searcher(client.roots))

    return [search, similar, status]
