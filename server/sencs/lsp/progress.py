"""Tells the editor how indexing goes."""

import asyncio
from contextlib import suppress
from uuid import uuid4

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from sencs.lsp.session import Session
from sencs.lsp.shapes import status_json
from sencs.results import Status

THROTTLE_SECONDS = 0.1


async def report_status(server: LanguageServer, session: Session) -> None:
    """Send each new status, and show errors and progress in editors that know nothing of it."""

    def wake() -> None:
        loop.call_soon_threadsafe(changed.set)

    changed = asyncio.Event()
    loop = asyncio.get_running_loop()
    session.on_status = wake
    bar = _ProgressBar(server)
    last: Status | None = None
    try:
        while True:
            status = session.engine.status()
            if status != last:
                server.protocol.notify("codeSearch/status", status_json(status))
                if status.message and (last is None or status.message != last.message):
                    server.window_show_message(_message(status))
                await bar.show(status)
                last = status
            await asyncio.sleep(THROTTLE_SECONDS)
            await changed.wait()
            changed.clear()
    finally:
        session.on_status = lambda: None


def _message(status: Status) -> types.ShowMessageParams:
    kind = types.MessageType.Error if status.state == "error" else types.MessageType.Warning
    return types.ShowMessageParams(kind, f"sencs: {status.message}")


class _ProgressBar:
    """Work-done progress: one bar for each spell of indexing."""

    def __init__(self, server: LanguageServer) -> None:
        window = server.client_capabilities.window
        self._supported = bool(window and window.work_done_progress)
        self._progress = server.work_done_progress
        self._token: str | None = None

    async def show(self, status: Status) -> None:
        message = f"{status.pending:,} files to go"
        if status.state != "indexing":
            if self._token:
                done = types.WorkDoneProgressEnd(message=f"{status.files:,} files")
                self._progress.end(self._token, done)
                self._token = None
        elif self._token:
            self._progress.report(self._token, types.WorkDoneProgressReport(message=message))
        elif self._supported:
            token = str(uuid4())
            # An editor that refuses or ignores the request must not hold up the statuses.
            with suppress(JsonRpcException, TimeoutError):
                await asyncio.wait_for(self._progress.create_async(token), timeout=1)
                self._progress.begin(token, types.WorkDoneProgressBegin(title="Indexing"))
                self._token = token
