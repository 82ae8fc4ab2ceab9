"""File events, which are only hints to look again: the disk decides."""

import os
import sys
import threading
from collections.abc import Callable, Collection
from pathlib import Path

from watchfiles import Change, watch

from sencs.workspace.discovery import RootError, list_folders
from sencs.workspace.rules import GITIGNORE, SENCSIGNORE, parent

# inotify spends one of the user's watches on each folder, so only those that matter get one.
# Other systems watch a whole tree for the price of one folder.
_RECURSIVE = sys.platform != "linux"
_GIT_FOLDERS = {".git/", ".git/info/"}
_GIT_RULES = (".git/index", ".git/info/exclude")


class Watcher:
    """Calls `on_change` with the names that changed, or with None when anything may have."""

    def __init__(self, root: Path, on_change: Callable[[set[str] | None], None]) -> None:
        self.problem: str | None = None  # why there will be no events
        self._root = root
        self._on_change = on_change
        self._files: Collection[str] = ()
        self._folders: set[str] = set()
        self._outdated = False
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="sencs-watcher", daemon=True)

    def cover(self, files: Collection[str]) -> None:
        """Starts watching, or goes on, wherever these files are and new ones could appear."""
        if files is self._files:
            return
        self._files = files
        if self._thread.ident is None:
            self._thread.start()
        elif not self._folders.issuperset(map(parent, files)):
            self._outdated = True

    def close(self) -> None:
        self._stop.set()
        if self._thread.ident is not None:
            self._thread.join()

    def _run(self) -> None:
        while not (self.problem or self._stop.is_set()):
            self._watch_until_outdated()
            self._on_change(None)
            self._stop.wait(0.1 if self._root.is_dir() else 2)

    def _watch_until_outdated(self) -> None:
        self._outdated = started = False
        try:
            self._folders = list_folders(self._root, self._files)
            for changes in watch(
                *self._paths(),
                watch_filter=None,
                debounce=500,
                stop_event=self._stop,
                rust_timeout=250,
                yield_on_timeout=True,
                poll_delay_ms=2_000,
                recursive=_RECURSIVE,
                ignore_permission_denied=False,
            ):
                if not started:  # whatever happened before now made no event
                    started = True
                    self._on_change(None)
                self._report(changes)
                if self._outdated:
                    return
        except FileNotFoundError:
            pass  # a folder went away since it was listed
        except (OSError, RuntimeError, RootError) as error:
            if not started:
                self.problem = f"cannot watch {self._root} ({error}); polling for changes instead"

    def _paths(self) -> list[str]:
        if _RECURSIVE:
            return [str(self._root)]
        paths = (f"{self._root}/{folder}" for folder in self._folders | _GIT_FOLDERS)
        usable = [path for path in paths if _is_unicode(path) and os.access(path, os.R_OK)]
        return usable or [str(self._root)]

    def _report(self, changes: set[tuple[Change, str]]) -> None:
        names = set()
        for change, path in changes:
            name = Path(os.path.relpath(path, self._root)).as_posix()
            if name in _GIT_RULES:
                self._on_change(None)
            elif parent(name) not in self._folders:
                continue
            elif name.endswith((GITIGNORE, SENCSIGNORE)):
                self._outdated = True
            elif name == "." or f"{name}/" in self._folders or Path(path).is_dir():
                self._outdated |= change != Change.modified
            else:
                names.add(name)
        if names:
            self._on_change(names)


def _is_unicode(path: str) -> bool:
    """watchfiles takes no name with undecodable bytes; the periodic look covers those."""
    return path == path.encode(errors="replace").decode()
