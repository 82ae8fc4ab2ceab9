"""The MCP server, on stdio."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing
from inspect import getdoc
from pathlib import Path
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, InputRequiredResult, ToolAnnotations
from pydantic import ValidationError

from sencs import __version__
from sencs.errors import EngineError
from sencs.mcp.folders import Folders
from sencs.mcp.tools import tools_for

_READ_ONLY = ToolAnnotations(
    read_only_hint=True, destructive_hint=False, idempotent_hint=True, open_world_hint=False
)


class _Server(MCPServer[None]):
    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[None, Any] | None = None
    ) -> CallToolResult | InputRequiredResult:
        """Gives one line for whatever the agent can put right."""
        try:
            return await super().call_tool(name, arguments, context)
        except ToolError as error:
            if isinstance(cause := error.__cause__, EngineError):
                raise ToolError(" ".join(str(cause).splitlines())) from None
            if isinstance(cause, ValidationError):
                faults = dict.fromkeys(f"{it['loc'][0]}: {it['msg']}" for it in cause.errors())
                raise ToolError("; ".join(faults)) from None
            raise


def serve(paths: Sequence[Path], model: Path | None) -> None:
    """With no paths it serves the client's roots, or else the current folder."""

    # Inside the lifespan the SDK has moved the protocol off stdout, where libraries may print.
    @asynccontextmanager
    async def lifespan(server: MCPServer[None]) -> AsyncIterator[None]:
        with closing(Folders(paths, model)) as folders:
            for tool in tools_for(folders):
                server.add_tool(
                    tool, description=getdoc(tool), annotations=_READ_ONLY, structured_output=False
                )
            yield

    where = " and ".join(map(str, paths)) or "the project"
    instructions = (
        f"Finds code in {where} from a description, an error message or a bug report."
        " Try its search before grep, or before reading files to find where something is done."
    )
    _Server(
        "sencs",
        version=__version__,
        instructions=instructions,
        lifespan=lifespan,
        log_level="WARNING",
    ).run()
