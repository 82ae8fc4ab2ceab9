"""The facade over both pipelines: some roots, the buffers over them, and one model."""

import logging
import os
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Self
from weakref import WeakSet

from sencs.analysis import Graph
from sencs.encoder import BundleError, Encoder
from sencs.errors import EngineError, describe
from sencs.index import cache
from sencs.indexing.buffers import Buffers
from sencs.indexing.documents import Buffer, Document, Untitled
from sencs.indexing.graphs import GraphBuilder
from sencs.indexing.pipeline import Pipeline
from sencs.indexing.pool import Pool
from sencs.indexing.root import Root
from sencs.indexing.why import why
from sencs.results import (
    MAX_LIMIT,
    NO_FILTERS,
    Answer,
    Duplicates,
    Filters,
    Remark,
    Result,
    Status,
    Verdict,
)
from sencs.search import excerpts, pipeline, similar
from sencs.search.scope import Scope
from sencs.search.score import Ranker
from sencs.workspace import roots as project_roots
from sencs.workspace.paths import real_path

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Settings:
    model: Path | None = None  # None for SENCS_MODEL, else the shipped one
    workers: int | None = None  # the most worker processes; None for one a core


class _Parts(NamedTuple):
    """All that needs a model."""

    ranker: Ranker
    indexing: Pipeline
    pool: Pool
    buffers: Buffers


def project_root(path: Path) -> Path:
    """The root whose index and ignore rules serve a subfolder or a file."""
    return project_roots.project_root(path, cache.has_index)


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
        self._watch = watch
        self._on_status = on_status
        self._roots: tuple[Root, ...] = ()
        self._leaving: WeakSet[Root] = WeakSet()
        self._changed = threading.Condition()
        self._reported: Status | None = None
        self._parts: _Parts | None = None
        self._graph_builder = GraphBuilder()
        self._error: str | None = None
        self._loading = True
        self._closed = False
        try:
            encoder = Encoder(settings.model)
            indexing, pool = Pipeline(encoder), Pool.for_files(encoder.bundle, settings.workers)
            buffers = Buffers(indexing, lambda: self._roots, self._report)
            self._parts = _Parts(Ranker(encoder), indexing, pool, buffers)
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
        """Takes in all that was written before now. The state is `indexing` until that is done."""
        for root in self._roots:
            root.catch_up()
        self._report()

    def rebuild(self) -> None:
        """Forgets the index and builds it anew."""
        if self._parts:
            self._parts.buffers.forget()
        for root in self._roots:
            root.refresh(rebuild=True)
        self._report()

    def set_roots(self, roots: Sequence[Path]) -> None:
        absolute = [Path(os.path.abspath(root)) for root in roots]  # noqa: PTH100
        paths = project_roots.distinct_roots(absolute)
        with self._changed:
            if self._parts is None or self._closed:
                return
            old = {root.path: root for root in self._roots}
            indexing, pool = self._parts.indexing, self._parts.pool
            self._roots = tuple(
                old.get(path) or Root(path, indexing, pool, self._report, watch=self._watch)
                for path in paths
            )
            for root in set(old.values()) - set(self._roots):
                root.stop()
                self._leaving.add(root)
        self._report()

    def set_buffer(self, document: Document, text: str, language_id: str = "") -> None:
        if self._parts:
            self._parts.buffers.set(Buffer(_resolved(document), text, language_id))

    def close_buffer(self, document: Document) -> None:
        if self._parts:
            self._parts.buffers.remove(_resolved(document))

    def search(
        self,
        query: str,
        limit: int = 20,
        filters: Filters = NO_FILTERS,
        *,
        hints: Sequence[str] = (),
        explain: bool = False,
    ) -> Answer:
        """`lang:`, `kind:` and `path:` words in the query join the filters."""
        request = pipeline.Request(query, limit, filters, tuple(hints), explain)
        with self.searching(limit) as (ranker, scope):
            return pipeline.search(ranker, scope, request)

    def similar(
        self,
        document: Document,
        line: int,
        column: Callable[[str], int] | None = None,
        limit: int = 20,
        filters: Filters = NO_FILTERS,
    ) -> Answer:
        """The definitions most like the innermost one at a line, counted from 0.

        Given the text of that line, `column` says where in it. Raises NoCodeHere if there is none.
        """
        place = similar.Place(_resolved(document), line, column)
        with self.searching(limit) as (_, scope):
            return similar.find_similar(scope, place, limit, filters)

    def duplicates(
        self, threshold: float, filters: Filters = NO_FILTERS, *, tests: bool = False
    ) -> Duplicates:
        from sencs.search.duplicates import find_duplicates  # a search should not wait for it

        with self.searching() as (_, scope):
            return find_duplicates(scope, threshold, filters, tests)

    def graphs(self, results: Sequence[Result]) -> list[Graph | None]:
        """Of the function around each result's focus, if a worker can build it in time."""
        return excerpts.graphs_of(results, self._graph_builder)

    def why(self, document: Document) -> Verdict:
        if self._parts is None or self._error:
            return Verdict(False, self._error or "")
        drafts, late = self._parts.buffers.drafts()
        if any(version.document == _resolved(document) for version in late):
            return Verdict(True, "its latest edit is still being parsed")
        return why(document, self._roots, drafts)

    def status(self) -> Status:
        busy, roots = self._busy(), self._roots
        views = [root.view for root in roots]
        messages = [self._error] if self._error else [m for root in roots for m in root.messages]
        status = Status(
            state="indexing" if busy else "error" if self._failed() else "ready",
            files=sum(view.files for view in views),
            units=sum(view.units for view in views),
            pending=sum(root.pending for root in roots),
            skipped=sum((view.skipped for view in views), ()),
            degraded=sum((view.degraded for view in views), ()),
            unknown=sum((Counter(root.unknown) for root in roots), Counter()),
            message="; ".join(messages) or None,
            encoded=self._parts.indexing.encoder.encoded if self._parts else 0,
        )
        return self._with_buffer_remarks(status)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        for root in self._roots:
            root.stop()
        self._graph_builder.close()
        if self._parts:
            self._parts.buffers.close()
            self._parts.pool.close()
        for root in (*self._roots, *self._leaving):
            root.join()
        self._loader.join()

    @contextmanager
    def searching(self, limit: int = 1) -> Iterator[tuple[Ranker, Scope]]:
        """What a search sees at this moment. Training and benchmarks take their steps in it."""
        if not 1 <= limit <= MAX_LIMIT:
            raise EngineError(f"the limit must be from 1 to {MAX_LIMIT:,}")
        # Before the views are taken, since those only improve.
        is_ready = not self._busy() and not any(root.error for root in self._roots)
        roots = [root for root in self._roots if not root.has_failed]
        if self._parts is None or self._error or (self._roots and not roots):
            raise EngineError(self.status().message)
        drafts, late = self._parts.buffers.drafts()
        try:
            yield self._parts.ranker, Scope(roots, drafts, late, is_ready)
        except BundleError as error:
            self._error = str(error)
            self._report()
            raise

    def _with_buffer_remarks(self, status: Status) -> Status:
        """What is wrong with a buffer takes the place of what is wrong with its file."""
        for version, record, _ in self._parts.buffers.latest() if self._parts else ():
            if version.root in self._roots and version.root and (record.skipped or record.degraded):
                path = version.root.path / record.name
                skipped = [it for it in status.skipped if it.path != path]
                degraded = [it for it in status.degraded if it.path != path]
                remark = Remark(path, record.skipped or record.degraded)
                (skipped if record.skipped else degraded).append(remark)
                status = replace(status, skipped=tuple(skipped), degraded=tuple(degraded))
        return status

    def _load(self) -> None:
        try:
            if self._parts:
                self._parts.ranker.load()
            cache.prune()
        except Exception as error:  # whatever it is, status must tell of it
            log.info("loading the model failed", exc_info=True)
            self._error = describe(error)
        self._loading = False
        self._report()

    def _busy(self) -> bool:
        return not self._error and (self._loading or any(root.busy for root in self._roots))

    def _failed(self) -> bool:
        return bool(self._error) or any(root.has_failed for root in self._roots)

    def _report(self) -> None:
        with self._changed:
            self._changed.notify_all()
            if self._on_status and not self._closed and (now := self.status()) != self._reported:
                if now.message and now.message != (self._reported and self._reported.message):
                    log.info("%s", now.message)
                self._reported = now
                self._on_status(now)


def _resolved(document: Document) -> Document:
    return document if isinstance(document, Untitled) else real_path(document)
