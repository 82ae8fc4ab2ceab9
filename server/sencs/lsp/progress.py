"""Tells the editor how indexing goes."""

import asyncio
from collections.abc import AsyncIterator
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
        for event in events:
            loop.call_soon_threadsafe(event.set)

    events = asyncio.Event(), asyncio.Event()
    loop = asyncio.get_running_loop()
    session.on_status = wake
    try:
        # Apart, so that an editor that is slow to make a bar does not hold up the statuses.
        await asyncio.gather(
            _notify(server, _statuses(session, events[0])),
            _show_bars(server, _statuses(session, events[1])),
        )
    finally:
        session.on_status = lambda: None


async def _statuses(session: Session, changed: asyncio.Event) -> AsyncIterator[Status]:
    while True:
        yield (status := session.engine.status())
        if status.state == "indexing":
            await asyncio.sleep(THROTTLE_SECONDS)
        await changed.wait()
        changed.clear()


async def _notify(server: LanguageServer, statuses: AsyncIterator[Status]) -> None:
    last: Status | None = None
    async for status in statuses:
        if status != last:
            server.protocol.notify("codeSearch/status", status_json(status))
        if status.message and (last is None or status.message != last.message):
            kind = types.MessageType.Error if status.state == "error" else types.MessageType.Warning
            server.window_show_message(types.ShowMessageParams(kind, f"sencs: {status.message}"))
        last = status


async def _show_bars(server: LanguageServer, statuses: AsyncIterator[Status]) -> None:
    """Work-done progress: one bar for each spell of indexing."""
    window, bars = server.client_capabilities.window, server.work_done_progress
    if not (window and window.work_done_progress):
        return
    token = None
    async for status in statuses:
        if status.state != "indexing":
            if token:
                bars.end(token, types.WorkDoneProgressEnd(message=f"{status.files:,} files"))
            token = None
        elif token:
            message = f"{status.pending:,} files to go"
            bars.report(token, types.WorkDoneProgressReport(message=message))
        else:
            with suppress(JsonRpcException):  # the editor may refuse
                await bars.create_async(offered := str(uuid4()))
                bars.begin(token := offered, types.WorkDoneProgressBegin(title="Indexing"))
