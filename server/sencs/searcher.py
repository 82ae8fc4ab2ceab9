"""The Python API: an engine behind calls that wait for its index."""

import atexit
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Self

from sencs.engine import Engine, Settings, project_root
from sencs.errors import EngineError
from sencs.results import (
    DEFAULT_THRESHOLD,
    Answer,
    Duplicates,
    Filters,
    Result,
    Status,
    Verdict,
)
from sencs.search.excerpts import Line, best_lines, numbered_lines
from sencs.search.marks import Marker
from sencs.workspace.paths import real_path

AnyPath = str | os.PathLike[str]
Names = str | Iterable[str]  # one, or several

_PROGRESS_SECONDS = 0.1


class Results(list[Result]):
    """The results of a search, best first, and what else is known of them."""

    def __init__(self, answer: Answer, marker: Marker) -> None:
        super().__init__(answer.results)
        self.weak = answer.weak  # nothing seems to answer the query
        self.notes = answer.notes  # what the user should know, such as a filter that is unknown
        self.complete = answer.complete  # False only if the searcher's `timeout` ran out
        self.marker = marker  # finds the query's words in a line


class Searcher:
    """Searches one folder or several. It starts to index them at once, in the background.

    Any thread may call any method. What a person can put right raises `EngineError`.
    """

    def __init__(
        self,
        path: AnyPath = ".",
        *more_paths: AnyPath,
        model: AnyPath | None = None,
        live: bool = True,
        timeout: float | None = None,
    ) -> None:
        """A single path may be part of a project: it uses the project's index.

        If `live`, each call sees the files as they are then; if not, they are scanned once.
        A call waits for the index for up to `timeout` seconds, and by default until it is complete.
        """
        self.paths = tuple(dict.fromkeys(map(_existing, (path, *more_paths))))
        is_single = len(self.paths) == 1
        self.roots = (project_root(self.paths[0]),) if is_single else self.paths
        self._part = None if self.paths == self.roots else self.paths[0]
        self._live, self._timeout, self._closed = live, timeout, False
        self._engine = Engine(self.roots, Settings(Path(model) if model else None), watch=live)
        atexit.register(self.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def search(
        self,
        query: str,
        limit: int = 10,
        *,
        hints: Names = (),
        languages: Names = (),
        kinds: Names = (),
        globs: Names = (),
        within: AnyPath | None = None,
        explain: bool = False,
    ) -> Results:
        """The definitions that best answer a description, pasted text, or "exact text"."""
        hints = _several(hints)
        filters = Filters(
            _several(languages), _several(kinds), _several(globs), self._folder(within)
        )
        answer = self._ready().search(query, limit, filters, hints=hints, explain=explain)
        return Results(answer, Marker(query, hints))

    def similar(self, path: AnyPath, line: int, limit: int = 10) -> Results:
        """The definitions most like the one at a line of a file, counted from 0."""
        if line < 0:
            raise EngineError("the line must be 0 or more")
        file, filters = self.locate(path), Filters(folder=self._part)
        return Results(self._ready().similar(file, line, None, limit, filters), Marker())

    def duplicates(
        self,
        threshold: float = DEFAULT_THRESHOLD,
        *,
        tests: bool = False,
        languages: Names = (),
        globs: Names = (),
        within: AnyPath | None = None,
    ) -> Duplicates:
        """Groups of functions that are near-copies, those with the most repeated lines first."""
        filters = Filters(_several(languages), (), _several(globs), self._folder(within))
        return self._ready().duplicates(threshold, filters, tests=tests)

    def excerpts(self, results: Results, lines: int = 10) -> list[list[Line]]:
        """For each result, its focus and the lines that best explain it: so many at most."""
        if lines < 1:
            raise EngineError("an excerpt must have 1 line or more")
        long = [result for result in results if len(result.line_range) > lines]
        graphs = dict(zip(long, self._engine.graphs(long), strict=True))  # the rest need no parse
        ranked = ((it, best_lines(it, results.marker, graphs.get(it))) for it in results)
        return [numbered_lines(result.lines, best[:lines]) for result, best in ranked]

    def best_lines(self, results: Results, *, slices: bool = True) -> list[list[int]]:
        """For each result, its line numbers, the most useful first: for excerpts of any size."""
        graphs = self._engine.graphs(results) if slices else [None] * len(results)
        pairs = zip(results, graphs, strict=True)
        return [best_lines(result, results.marker, graph) for result, graph in pairs]

    def index(
        self, *, rebuild: bool = False, on_progress: Callable[[Status], None] | None = None
    ) -> Status:
        """Brings the index up to date. Meanwhile it calls `on_progress` ten times a second."""
        if rebuild:
            self._engine.rebuild()
        return self._ready(on_progress).status()

    def status(self) -> Status:
        """How the index stands now. This never waits."""
        return self._engine.status()

    def why(self, path: AnyPath) -> Verdict:
        """Whether a file is searched and how, or else why not."""
        # It is not resolved, since a link on the way is a reason.
        return self._ready().why(Path(os.path.normpath(self._joined(path))))

    def locate(self, path: AnyPath) -> Path:
        """The real path of a file or folder, which must exist within those that are searched."""
        try:
            real = real_path(self._joined(path))
        except (OSError, RuntimeError, ValueError):  # a loop of links, or a NUL
            raise EngineError(f"{os.fspath(path)!r} is not a path") from None
        if not any(map(real.is_relative_to, self.paths)):
            raise EngineError(f"{path} is outside {' and '.join(map(str, self.paths))}")
        if not os.path.lexists(real):
            raise EngineError(f"{path} does not exist")
        return real

    def close(self) -> None:
        """Ends the threads and the worker processes. The index stays in the cache."""
        self._closed = True
        atexit.unregister(self.close)
        self._engine.close()

    def _joined(self, path: AnyPath) -> Path:
        """A relative path starts at the first of our folders that has it."""
        candidates = [folder / path for folder in self.paths]
        return next(filter(os.path.lexists, candidates), candidates[0])

    def _folder(self, within: AnyPath | None) -> Path | None:
        return self._part if within is None else self.locate(within)

    def _ready(self, on_progress: Callable[[Status], None] | None = None) -> Engine:
        if self._live:
            self._engine.refresh()  # a caller may write and then ask before any file event comes
        while on_progress and not self._engine.wait(_PROGRESS_SECONDS):
            on_progress(self._engine.status())
        self._engine.wait(self._timeout)
        if self._closed:
            raise EngineError("the searcher is closed")
        if (status := self._engine.status()).state == "error":
            raise EngineError(status.message)
        return self._engine


def _existing(path: AnyPath) -> Path:
    try:
        Path(path).stat()
    except OSError as error:
        raise EngineError(f"{path}: {error.strerror}") from None
    return real_path(Path(path))


def _several(names: Names) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)
