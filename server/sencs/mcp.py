"""`sencs mcp`: the engine as three tools for an agent."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Annotated

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from sencs import __version__
from sencs.engine import Engine, Settings, project_root
from sencs.errors import EngineError
from sencs.results import MAX_LIMIT, MAX_QUERY_LENGTH, Answer, Filters, Result

WAIT_SECONDS = 20
MAX_CODE_LINES = 30
MAX_LINE_LENGTH = 200
MAX_REMARKS = 20

Limit = Annotated[int, Field(ge=1, le=MAX_LIMIT, description="How many results to return")]


def serve(folder: Path, settings: Settings) -> None:
    # Inside the lifespan the SDK has moved the protocol off stdout, where libraries may print.
    @asynccontextmanager
    async def lifespan(server: MCPServer[None]) -> AsyncIterator[None]:
        with Engine([project_root(folder)], settings) as engine:
            tools = Tools(engine, folder)
            hints = ToolAnnotations(read_only_hint=True, open_world_hint=False)
            for tool in (tools.search, tools.similar, tools.status):
                server.add_tool(tool, annotations=hints, structured_output=False)
            yield

    instructions = f"Finds code in {folder} from a description in plain English."
    MCPServer(
        "sencs",
        version=__version__,
        instructions=instructions,
        lifespan=lifespan,
        log_level="WARNING",
    ).run()


class Tools:
    """The docstrings of the public methods are what the agent reads."""

    def __init__(self, engine: Engine, root: Path) -> None:
        self._engine = engine
        self._root = root

    def search(
        self,
        query: Annotated[str, Field(max_length=MAX_QUERY_LENGTH)],
        limit: Limit = 5,
        path: Annotated[str, Field(description="A folder or file to search in")] = ".",
        hints: Annotated[
            list[str] | None, Field(description="Words you expect in the code")
        ] = None,
    ) -> str:
        """Find functions, classes and modules from a description of what they do, or a name.

        Use it when you do not know the exact text to grep for. Words such as lang:python,
        kind:class, path:src/** and path:!tests in the query narrow it. Results come best first,
        each with its path, lines and code, from the files as they are on disk now.
        """
        filters = Filters(folder=self._inside(path))
        return self._answer(lambda: self._engine.search(query, limit, filters, hints=hints or ()))

    def similar(
        self,
        path: Annotated[str, Field(description="A file, from the project's root")],
        line: Annotated[int, Field(ge=1, description="Any line of the definition, from 1")],
        limit: Limit = 5,
    ) -> str:
        """Find code that does much the same as the function or class at a line of a file."""
        file = self._inside(path)
        # The index may cover a project of which the agent has only one folder.
        filters = Filters(folder=self._root)
        return self._answer(lambda: self._engine.similar(file, line - 1, None, limit, filters))

    def status(self) -> str:
        """Say whether the index is ready, how much it holds, and which files were skipped."""
        status = self._engine.status()
        rows = [
            f"{status.state}: {status.units} units in {status.files} files, "
            f"{status.pending} files pending"
        ]
        if status.message:
            rows.append(status.message)
        for label, remarks in (("skipped", status.skipped), ("degraded", status.degraded)):
            ours = [remark for remark in remarks if remark.path.is_relative_to(self._root)]
            rows += [f"{label} {self._shown(it.path)}: {it.reason}" for it in ours[:MAX_REMARKS]]
            if len(ours) > MAX_REMARKS:
                rows.append(f"and {len(ours) - MAX_REMARKS} more {label}")
        return "\n".join(rows)

    def _answer(self, ask: Callable[[], Answer]) -> str:
        # An agent searches right after it writes, sooner than a file event arrives.
        self._engine.refresh()
        complete = self._engine.wait(WAIT_SECONDS)
        if (status := self._engine.status()).state == "error":
            raise ToolError(status.message)
        try:
            answer = ask()
        except EngineError as error:
            raise ToolError(str(error)) from None
        blocks = [self._block(result) for result in answer.results] or ["Nothing found."]
        if answer.weak and answer.results:
            blocks.insert(0, "Nothing seems to answer this well. These are the nearest.")
        blocks += [f"Note: {note}" for note in answer.notes]
        if not complete:
            blocks.append("Still indexing: these results are partial.")
        return "\n\n".join(blocks)

    def _block(self, result: Result) -> str:
        span = result.line_range
        first = max(span.start, min(result.focus.line - 5, span.stop - MAX_CODE_LINES))
        lines = result.lines[first : span.stop]
        place = f"{self._shown(result.path)}:{span.start + 1}-{span.stop}"
        rows = [f"{place} {result.kind} {result.full_name}"]
        if first > span.start:
            rows.append(f"... from line {first + 1}")
        for line in lines[:MAX_CODE_LINES]:
            rows.append(f"{line[:MAX_LINE_LENGTH]} ..." if len(line) > MAX_LINE_LENGTH else line)
        if len(lines) > MAX_CODE_LINES:
            rows.append(f"... {len(lines) - MAX_CODE_LINES} more lines")
        return "\n".join(rows)

    def _inside(self, name: str) -> Path:
        try:
            path = (self._root / name).resolve()
        except (OSError, RuntimeError, ValueError):  # a loop of links, or a NUL
            raise ToolError(f"{name!r} is not a path") from None
        if not path.is_relative_to(self._root):
            raise ToolError(f"{name} is outside the root, {self._root}")
        if not path.exists():
            raise ToolError(f"{name} does not exist")
        return path

    def _shown(self, path: Path) -> str:
        return path.relative_to(self._root).as_posix()
