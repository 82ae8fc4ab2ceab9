"""The engine: some roots, the buffers over them, and one model."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

from sencs.analysis import Span
from sencs.encoder import BundleError, Encoder
from sencs.encoder.known import VectorTable
from sencs.errors import EngineError, describe
from sencs.index import cache
from sencs.index.snapshot import Snapshot
from sencs.indexing import memory
from sencs.indexing.buffers import Buffers
from sencs.indexing.pool import Pool
from sencs.indexing.reading import read_source
from sencs.indexing.root import Root
from sencs.results import MAX_LIMIT, MAX_QUERY_LENGTH, Answer, Filters, Status
from sencs.search import places, scope
from sencs.search.score import Ranker
from sencs.workspace.discovery import distinct_roots

_NO_FILTERS = Filters()


@dataclass(frozen=True)
class Settings:
    model: Path | None = None  # None for SENCS_MODEL, else the shipped one
    workers: int | None = None  # the most worker processes; None for one a core


class _Model(NamedTuple):
    encoder: Encoder
    ranker: Ranker
    pool: Pool


class Engine:
    """Indexes in the background from the moment it is made. Any thread may call any method."""

    def __init__(
        self,
        roots: Sequence[Path],
        settings: Settings = Settings(),
        *,
        watch: bool = True,
        on_status: Callable[[Status], None] | None = None,
    ) -> None:
        memory.share_one_heap()
        self._watch = watch
        self._on_status = on_status
        self._roots: tuple[Root, ...] = ()
        self._leaving: list[Root] = []
        self._buffers = Buffers()
        self._changed = threading.Condition()
        self._reported: Status | None = None
        self._model: _Model | None = None
        self._error: str | None = None
        self._loading = True
        self._closed = False
        try:
            encoder = Encoder(settings.model)
            pool = Pool(encoder, self._known, settings.workers)
            self._model = _Model(encoder, Ranker(encoder), pool)
        except BundleError as error:
            self._error = str(error)
        self.set_roots(roots)
        self._loader = threading.Thread(target=self._load, name="sencs-loader", daemon=True)
        self._loader.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def wait(self, timeout: float | None = None) -> bool:
        """Waits until the state is no longer `indexing`; False if the time ran out first."""
        with self._changed:
            return self._changed.wait_for(lambda: self._closed or not self._busy(), timeout)

    def refresh(self) -> None:
        """Looks at the disk again. The state is `indexing` until that is done."""
        for root in self._roots:
            root.refresh()
        self._report()

    def rebuild(self) -> None:
        """Forgets the index and builds it anew."""
        self._buffers.forget()
        for root in self._roots:
            root.refresh(rebuild=True)
        self._report()

    def set_roots(self, roots: Sequence[Path]) -> None:
        paths = distinct_roots([Path(os.path.abspath(root)) for root in roots])  # noqa: PTH100
        with self._changed:
            if self._model is None or self._closed:
                return
            old = {root.path: root for root in self._roots}
            bundle, pool = self._model.encoder.bundle, self._model.pool
            self._roots = tuple(
                old.get(path) or Root(path, bundle, pool, self._report, watch=self._watch)
                for path in paths
            )
            for root in set(old.values()) - set(self._roots):
                root.stop()
                self._leaving.append(root)
            self._changed.notify_all()

    def set_buffer(self, path: Path, text: str) -> None:
        self._buffers.set(path.resolve(), text)

    def close_buffer(self, path: Path) -> None:
        self._buffers.close(path.resolve())

    def text(self, path: Path) -> str:
        """The buffer's, else the disk's."""
        text = self._buffers.text(path.resolve())
        return read_source(path) if text is None else text

    def search(
        self,
        query: str,
        limit: int = 20,
        filters: Filters = _NO_FILTERS,
        *,
        explain: bool = False,
    ) -> Answer:
        if len(query) > MAX_QUERY_LENGTH:
            raise EngineError(f"the query is longer than {MAX_QUERY_LENGTH:,} characters")
        with self._searching(limit, filters) as (ranker, snapshot, complete):
            hits = ranker.search(snapshot, query, limit, explain=explain)
            return Answer([places.result(snapshot, hit) for hit in hits], complete)

    def similar(self, path: Path, line: int, column: int | None = None, limit: int = 20) -> Answer:
        """The units most like the innermost one at a place. Lines and columns count from 0."""
        with self._searching(limit, _NO_FILTERS) as (ranker, snapshot, complete):
            units: dict[int, Span] = {}
            for root in self._roots:
                if name := root.name_of(path.resolve()):
                    units |= places.units_of(snapshot, root.path, name)
            if (unit := places.innermost(units, line, column)) is not None:
                hits = ranker.similar(snapshot, unit, limit)
                return Answer([places.result(snapshot, hit) for hit in hits], complete)
            if not complete:
                return Answer([], complete)
            problem = f"has no code at line {line + 1}" if units else "has no code in the index"
            raise EngineError(f"{path} {problem}")

    def status(self) -> Status:
        busy, roots, model = self._busy(), self._roots, self._model
        views = [root.view for root in roots]
        messages = [self._error] if self._error else [m for root in roots for m in root.messages]
        return Status(
            state="indexing" if busy else "error" if self._failed() else "ready",
            files=sum(view.files for view in views),
            units=sum(view.units for view in views),
            pending=sum(root.pending for root in roots),
            skipped=sum((view.skipped for view in views), ()),
            degraded=sum((view.degraded for view in views), ()),
            message="; ".join(messages) or None,
            encoded=model.encoder.encoded if model else 0,
        )

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        for root in self._roots:
            root.stop()
        if self._model:
            self._model.pool.close()
        for root in (*self._roots, *self._leaving):
            root.join()
        self._loader.join()

    def _load(self) -> None:
        try:
            if self._model:
                self._model.ranker.load()
            cache.prune()
        except Exception as error:  # whatever it is, status must tell of it
            self._error = describe(error)
        self._loading = False
        self._report()

    def _busy(self) -> bool:
        return not self._error and (self._loading or any(root.busy for root in self._roots))

    def _failed(self) -> bool:
        return bool(self._error) or any(root.error for root in self._roots)

    def _report(self) -> None:
        with self._changed:
            self._changed.notify_all()
            if self._on_status and not self._closed and (now := self.status()) != self._reported:
                self._reported = now
                self._on_status(now)

    @contextmanager
    def _searching(self, limit: int, filters: Filters) -> Iterator[tuple[Ranker, Snapshot, bool]]:
        if not 1 <= limit <= MAX_LIMIT:
            raise EngineError(f"the limit must be from 1 to {MAX_LIMIT:,}")
        complete = not self._busy() and not self._failed()  # before the views, which only improve
        views = {root: root.view for root in self._roots if not root.error}
        if self._model is None or self._error or (self._roots and not views):
            raise EngineError(self.status().message)
        try:
            drafts = self._buffers.drafts(views, self._model.encoder, self._known())
            snapshot = scope.snapshot(views, drafts, filters)
            yield self._model.ranker, snapshot, complete
            snapshot.release()
        except BundleError as error:
            self._error = str(error)
            self._report()
            raise EngineError(self._error) from error

    def _known(self) -> list[VectorTable]:
        tables = self._buffers.vectors()
        for view in (root.view for root in self._roots):
            tables += view.vector_tables()
        return tables
