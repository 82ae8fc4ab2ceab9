"""Which folders are served: those on the command line, the client's roots, or the current one."""

import threading
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from mcp.types import Root

from sencs.errors import EngineError
from sencs.searcher import Searcher
from sencs.workspace import repositories

WAIT_SECONDS = 20


class Folders:
    """Keeps one searcher, and replaces it when the client's roots change."""

    def __init__(self, paths: Sequence[Path], model: Path | None) -> None:
        self.are_fixed = bool(paths)
        self._default = tuple(paths) or (Path.cwd(),)
        self._model = model
        self._lock = threading.Lock()
        self._served: tuple[Path, ...] = ()
        self._searcher: Searcher | None = None
        # Roots come only with the first call. A client that starts us in a repository most likely
        # means that one, but any other current folder may be an accident.
        if paths or repositories.find_top(Path.cwd()):
            self.searcher(())

    def searcher(self, roots: Sequence[Root]) -> Searcher:
        wanted = _folders_of(roots) if roots else self._default
        with self._lock:
            if self._searcher is None or wanted != self._served:
                self.close()
                self._searcher = Searcher(*wanted, model=self._model, timeout=WAIT_SECONDS)
                self._served = wanted
            return self._searcher

    def close(self) -> None:
        if self._searcher:
            self._searcher.close()
            self._searcher = None


def _folders_of(roots: Sequence[Root]) -> tuple[Path, ...]:
    """A root that is gone, or is on another machine, does not spoil the others."""
    uris = (urlsplit(str(root.uri)) for root in roots)
    paths = (Path(url2pathname(uri.path)) for uri in uris if uri.netloc in ("", "localhost"))
    if folders := tuple(path for path in paths if path.is_dir()):
        return folders
    raise EngineError("none of the client's roots is a folder on this machine")
