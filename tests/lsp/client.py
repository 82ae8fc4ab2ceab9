"""A real LSP client on a real `sencs serve`, for any test that needs the daemon.

async with daemon(root, cache=tmp_path / "cache") as client:
    assert await client.names("parse a date") == ["parse_date"]
"""

import asyncio
import os
import sys
from contextlib import asynccontextmanager

from lsprotocol import converters, types
from pytest_lsp import LanguageClient
from pytest_lsp.client import DEFAULT_CLIENT_FEATURES, register_lsp_features

SENCS = (sys.executable, "-P", "-m", "sencs")
PATIENCE = 60  # seconds; only a failing test waits this long


def write(root, files):
    """Create files from a mapping of relative names to text or bytes."""
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return root


async def eventually(probe):
    """The first true result of an async function."""
    async with asyncio.timeout(PATIENCE):
        while not (result := await probe()):
            await asyncio.sleep(0.05)
    return result


class Client(LanguageClient):
    """Params and results of the `codeSearch/` methods are plain JSON."""

    def __init__(self):
        super().__init__(converter_factory=converters.get_converter)
        register_lsp_features(self, DEFAULT_CLIENT_FEATURES)
        self.statuses = []  # the notifications so far
        self.server_capabilities = None
        self.feature("codeSearch/status")(lambda status: self.statuses.append(status))

    @property
    def process(self):
        return self._server

    async def request(self, method, params):
        return await asyncio.wait_for(self.protocol.send_request_async(method, params), PATIENCE)

    async def query(self, query, **params):
        """Asks again if a busy machine has made a buffer late."""

        async def probe():
            answer = await self.request("codeSearch/query", {"query": query, **params})
            return "still being parsed" not in str(answer["notes"]) and answer

        return await eventually(probe)

    async def why(self, path):
        return await self.request("codeSearch/why", {"textDocument": {"uri": path.as_uri()}})

    async def results(self, query, **params):
        return (await self.query(query, **params))["results"]

    async def names(self, query, **params):
        return [result["name"] for result in await self.results(query, **params)]

    async def similar(self, path, line, character=0, **params):
        position = {"line": line, "character": character}
        params |= {"textDocument": {"uri": path.as_uri()}, "position": position}
        return await self.request("codeSearch/similar", params)

    async def status(self):
        return await self.request("codeSearch/status", {})

    async def settled(self):
        """The status, once it is ready or an error."""

        async def probe():
            status = await self.status()
            return status["state"] != "indexing" and status

        return await eventually(probe)

    def open(self, path, text):
        item = types.TextDocumentItem(path.as_uri(), "anything", 1, text)
        self.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def change(self, path, text):
        self.text_document_did_change(
            types.DidChangeTextDocumentParams(
                types.VersionedTextDocumentIdentifier(version=2, uri=path.as_uri()),
                [types.TextDocumentContentChangeWholeDocument(text)],
            )
        )

    def close(self, path):
        document = types.TextDocumentIdentifier(path.as_uri())
        self.text_document_did_close(types.DidCloseTextDocumentParams(document))

    def change_roots(self, added=(), removed=()):
        event = types.WorkspaceFoldersChangeEvent(_folders(added), _folders(removed))
        self.workspace_did_change_workspace_folders(types.DidChangeWorkspaceFoldersParams(event))

    def configure(self, **settings):
        params = types.DidChangeConfigurationParams({"sencs": settings})
        self.workspace_did_change_configuration(params)

    async def exited(self):
        """The daemon's exit status, once it has one."""
        return await asyncio.wait_for(self.process.wait(), PATIENCE)


@asynccontextmanager
async def daemon(*roots, cache, wait=True, env=None, cwd=None, **initialize):
    """A client of a new daemon, settled unless `wait` is false.

    Other keywords are fields of InitializeParams; by default it declares no capabilities.
    """
    client = Client()
    environment = {**os.environ, "SENCS_CACHE_DIR": str(cache), **(env or {})}
    await client.start_io(*SENCS, "serve", env=environment, cwd=cwd)
    defaults = {"capabilities": types.ClientCapabilities(), "workspace_folders": _folders(roots)}
    try:
        result = await client.initialize_session(types.InitializeParams(**defaults | initialize))
        client.server_capabilities = result.capabilities
        if wait:
            await client.settled()
        yield client
    finally:
        client.process.stdin.close()
        try:
            await client.exited()
        finally:
            if client.process.returncode is None:
                client.process.kill()
            await client.stop()


def _folders(roots):
    return [types.WorkspaceFolder(root.as_uri(), root.name) for root in roots]
