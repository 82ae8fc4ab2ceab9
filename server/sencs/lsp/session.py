"""One editor's roots, options and open files, and the engine that serves them."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from sencs.engine import Engine
from sencs.errors import EngineError
from sencs.excerpts import source_lines
from sencs.lsp import params
from sencs.lsp.positions import Encoding
from sencs.lsp.shapes import Json, answer_json
from sencs.results import Answer
from sencs.search.narrowing import narrow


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
        self._buffers: dict[Path, str] = {}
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

    def set_buffer(self, uri: str, text: str) -> None:
        if path := params.path_of(uri):
            self._buffers[path] = params.well_formed(text)
            self.engine.set_buffer(path, self._buffers[path])

    def close_buffer(self, uri: str) -> None:
        if (path := params.path_of(uri)) and self._buffers.pop(path, None) is not None:
            self.engine.close_buffer(path)

    def query(self, raw: object) -> Json:
        text, filters = narrow(params.query(raw), params.filters(raw))
        answer = self.engine.search(text, params.limit(raw), filters)
        return answer_json(answer, self.engine, self.encoding)

    def similar(self, raw: object) -> Json:
        path, limit = params.document(raw), params.limit(raw)
        line, character = params.position(raw)
        state = self.engine.status().state
        answer = Answer([], complete=state == "ready")
        if path and line < len(lines := source_lines(self.engine, path)):
            column = self.encoding.column(lines[line], character)
            try:
                answer = self.engine.similar(path, line, column, limit)
            except EngineError:
                if state == "error":  # otherwise the cursor is merely where there is no code
                    raise
        return answer_json(answer, self.engine, self.encoding)

    def close(self) -> None:
        self.on_status = lambda: None
        self.requests.shutdown()
        self.engine.close()

    def _start_engine(self) -> Engine:
        engine = Engine(self.roots, self.options.settings, on_status=lambda _: self.on_status())
        for path, text in self._buffers.items():
            engine.set_buffer(path, text)
        return engine
