"""The protocol's methods, on pygls."""

import asyncio
import json
import logging
import os
import threading
from collections.abc import Callable, Coroutine, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

import attrs
from cattrs import Converter
from lsprotocol import converters, types
from pygls import exceptions
from pygls.io_ import StdoutWriter
from pygls.lsp.server import LanguageServer
from pygls.protocol import (
    JsonRPCNotification,
    JsonRPCRequestMessage,
    JsonRPCResponseMessage,
)

from sencs import __version__
from sencs.errors import EngineError
from sencs.lsp.params import ParamError, path_of, understood
from sencs.lsp.positions import Encoding
from sencs.lsp.progress import report_status
from sencs.lsp.session import Session
from sencs.lsp.shapes import Json, status_json, symbol_json


class Server(LanguageServer):
    def __init__(self, session: Session | None, model: Path | None) -> None:
        super().__init__(
            "sencs", __version__, types.TextDocumentSyncKind.Full, converter_factory=_converter
        )
        self._session = session
        self._model = model
        self._is_shut_down = False
        self._finished = asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []
        # pygls warns of each cancellation that arrives after its answer.
        logging.getLogger("pygls").setLevel(logging.ERROR)
        logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_fault)
        handlers: dict[str, Callable[[Any], object]] = {
            types.INITIALIZE: self._initialize,
            types.INITIALIZED: self._initialized,
            types.TEXT_DOCUMENT_DID_OPEN: self._did_edit,
            types.TEXT_DOCUMENT_DID_CHANGE: self._did_edit,
            types.TEXT_DOCUMENT_DID_CLOSE: self._did_close,
            types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: self._did_change_folders,
            types.WORKSPACE_DID_CHANGE_CONFIGURATION: self._did_change_configuration,
            "codeSearch/query": self._query,
            "codeSearch/similar": self._similar,
            "codeSearch/why": self._why,
            "codeSearch/status": self._status,
            "codeSearch/rebuild": self._rebuild,
        }
        for method, handler in handlers.items():
            self._handle(method, handler)

    @property
    def session(self) -> Session:
        if self._session is None:
            raise exceptions.JsonRpcServerNotInitialized
        return self._session

    def run(self, bodies: Iterable[bytes], outgoing: BinaryIO) -> int:
        """Serve until `exit`, the end of the input or the editor's death."""
        self.protocol.set_writer(StdoutWriter(outgoing))
        try:
            asyncio.run(self._listen(bodies))
        finally:
            if self._session:
                self._session.close()
        return 0

    async def _listen(self, bodies: Iterable[bytes]) -> None:
        # The reader of pygls changes threads for each header, and cannot be stopped mid-read.
        def read() -> None:
            with suppress(RuntimeError):  # the loop has closed
                for body in bodies:
                    loop.call_soon_threadsafe(self._receive, body)
                loop.call_soon_threadsafe(self._finished.set)

        loop = asyncio.get_running_loop()
        threading.Thread(target=read, name="sencs-stdin", daemon=True).start()
        await self._finished.wait()

    def _receive(self, body: bytes) -> None:
        """Dispatch one message. pygls alone would leave a malformed request unanswered."""
        message: Any = None
        try:
            message = json.loads(body)
            method = message.get("method")
            if self._is_shut_down and method and method != types.EXIT:
                raise exceptions.JsonRpcInvalidRequest("the server has been shut down")
            self._is_shut_down |= method == types.SHUTDOWN
            if method == types.INITIALIZE:
                with _as_rpc_errors():
                    self._session = self._session or Session(message.get("params"), self._model)
                    message["params"] = understood(message.get("params"))
            self.protocol.handle_message(self._structure(message))
        except exceptions.JsonRpcException as error:
            if "id" in message:
                self._refuse(message["id"], error)
        except (ValueError, AttributeError, RecursionError):
            self._refuse(None, exceptions.JsonRpcParseError("not a JSON-RPC message"))

    def _structure(self, message: Json) -> Any:
        method = message.get("method", "")
        if "id" in message and method.startswith(("codeSearch/", types.WORKSPACE_SYMBOL)):
            # These check their own params, so as to name the field at fault.
            return JsonRPCRequestMessage(message["id"], method, "2.0", message.get("params"))
        return self.protocol.structure_message(message)

    def _refuse(self, request: int | str | None, error: exceptions.JsonRpcException) -> None:
        reply = {"jsonrpc": "2.0", "id": request, "error": error.to_response_error()}
        self.protocol._send_data(reply)

    def _handle(self, method: str, handler: Callable[[Any], object]) -> None:
        # `feature` would set attributes on the handler, which a bound method does not take.
        self.protocol.fm.features[method] = handler

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        self._tasks.append(asyncio.create_task(work))

    def _initialize(self, _: types.InitializeParams) -> None:
        self.session.encoding = Encoding(self.workspace.position_encoding)
        if self.session.options.workspace_symbols:
            self._handle(types.WORKSPACE_SYMBOL, self._symbols)
        # A process that we cannot see from the start is in another container.
        if self.process_id and _is_running(self.process_id):
            self._spawn(self._follow_editor(self.process_id))

    def _initialized(self, _: types.InitializedParams) -> None:
        self._spawn(report_status(self, self.session))

    async def _follow_editor(self, process_id: int) -> None:
        while _is_running(process_id):
            await asyncio.sleep(1)
        self._finished.set()

    def _did_edit(
        self, params: types.DidOpenTextDocumentParams | types.DidChangeTextDocumentParams
    ) -> None:
        document = self.workspace.get_text_document(uri := params.text_document.uri)
        self.session.set_buffer(uri, document.source, document.language_id or "")

    def _did_close(self, params: types.DidCloseTextDocumentParams) -> None:
        self.session.close_buffer(params.text_document.uri)

    def _did_change_folders(self, params: types.DidChangeWorkspaceFoldersParams) -> None:
        added, removed = (
            [path for folder in folders if (path := path_of(folder.uri))]
            for folders in (params.event.added, params.event.removed)
        )
        self.session.change_roots(added, removed)

    def _did_change_configuration(self, params: types.DidChangeConfigurationParams) -> None:
        if isinstance(params.settings, dict) and "sencs" in params.settings:
            try:
                self.session.configure({"settings": params.settings})
            except ParamError as error:
                message = types.ShowMessageParams(types.MessageType.Error, f"sencs: {error}")
                self.window_show_message(message)

    async def _query(self, params: object) -> Json:
        return await self._ask(self.session.query, params)

    async def _similar(self, params: object) -> Json:
        return await self._ask(self.session.similar, params)

    async def _why(self, params: object) -> Json:
        return await self._ask(self.session.why, params)

    async def _symbols(self, params: object) -> list[Json]:
        if not self.session.options.workspace_symbols:
            return []
        return [symbol_json(result) for result in (await self._query(params))["results"]]

    def _status(self, _: object) -> Json:
        return status_json(self.session.engine.status())

    def _rebuild(self, _: object) -> None:
        self.session.engine.rebuild()

    async def _ask(self, question: Callable[[object], Json], params: object) -> Json:
        with _as_rpc_errors():
            return await asyncio.wrap_future(self.session.requests.submit(question, params))


@contextmanager
def _as_rpc_errors() -> Iterator[None]:
    try:
        yield
    except ParamError as error:
        raise exceptions.JsonRpcInvalidParams(str(error)) from None
    except EngineError as error:
        raise exceptions.JsonRpcException(str(error), types.LSPErrorCodes.RequestFailed) from None


def _is_fault(record: logging.LogRecord) -> bool:
    """A refused request has had its answer, and needs no traceback."""
    return not (record.exc_info and isinstance(record.exc_info[1], exceptions.JsonRpcException))


def _converter() -> Converter:
    """Leaves the params and results of our own methods as plain JSON."""
    converter = converters.get_converter()
    for message in (JsonRPCNotification, JsonRPCResponseMessage):
        converter.register_unstructure_hook(message, lambda it: attrs.asdict(it, recurse=False))
    return converter


def _is_running(process_id: int) -> bool:
    if os.name == "nt":  # where signal 0 is Ctrl-C; the end of stdin has to do
        return False
    try:
        os.kill(process_id, 0)
    except OSError:
        return False
    return True
