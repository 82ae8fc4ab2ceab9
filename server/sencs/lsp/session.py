"""One editor's roots, options and open files, and the engine that serves them."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

from sencs.engine import Engine
from sencs.indexing.documents import Document
from sencs.lsp import params
from sencs.lsp.positions import Encoding
from sencs.lsp.shapes import Json, answer_json, verdict_json
from sencs.results import Answer, Verdict
from sencs.search.similar import NoCodeHere


class Session:
    """Starts indexing at once, from the raw params of `initialize`."""

    def __init__(self, initialize: object, default_model: Path | None) -> None:
        self.roots = params.roots(initialize)
        self.options = params.options(initialize, "initializationOptions", default_model)
        self.encoding = Encoding.UTF16
        self.on_status: Callable[[], None] = lambda: None
        # One thread, so that a request cancelled while it waits its turn costs nothing.
        self.requests = ThreadPoolExecutor(1, "sencs-request")
        self._default_model = default_model
        self._buffers: dict[Document, tuple[str, str]] = {}  # the text and the languageId
        self.engine = self._start_engine()

    def configure(self, change: object) -> None:
        """Follow the raw params of `workspace/didChangeConfiguration`."""
        before = self.options
        self.options = params.options(change, "settings.sencs", self._default_model)
        if self.options.settings != before.settings:
            retired, self.engine = self.engine, self._start_engine()
            self.requests.submit(retired.close)
            self.on_status()

    def change_roots(self, added: list[Path], removed: list[Path]) -> None:
        kept = [root for root in self.roots if root not in removed]
        self.roots = list(dict.fromkeys(kept + added))
        self.engine.set_roots(self.roots)

    def set_buffer(self, uri: str, text: str, language_id: str) -> None:
        if document := params.document_of(uri):
            self._buffers[document] = params.well_formed(text), language_id
            self.engine.set_buffer(document, *self._buffers[document])

    def close_buffer(self, uri: str) -> None:
        if (document := params.document_of(uri)) and self._buffers.pop(document, None):
            self.engine.close_buffer(document)

    def query(self, raw: object) -> Json:
        text, limit, filters = params.query(raw), params.limit(raw), params.filters(raw)
        answer = self.engine.search(text, limit, filters, hints=params.hints(raw))
        return answer_json(answer, self.encoding)

    def similar(self, raw: object) -> Json:
        document, limit = params.document(raw), params.limit(raw)
        line, character = params.position(raw)
        column = partial(self.encoding.column, character=character)
        answer = Answer([], complete=self.engine.status().state == "ready")
        if document:
            with suppress(NoCodeHere):
                answer = self.engine.similar(document, line, column, limit)
        return answer_json(answer, self.encoding)

    def why(self, raw: object) -> Json:
        document = params.document(raw)
        elsewhere = Verdict(False, "only files on this machine and untitled buffers are searched")
        return verdict_json(self.engine.why(document) if document else elsewhere)

    def close(self) -> None:
        self.on_status = lambda: None
        self.requests.shutdown()
        self.engine.close()

    def _start_engine(self) -> Engine:
        engine = Engine(self.roots, self.options.settings, on_status=lambda _: self.on_status())
        for document, buffer in self._buffers.items():
            engine.set_buffer(document, *buffer)
        return engine
