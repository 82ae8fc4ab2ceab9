"""File events, which are only hints to look again: the disk decides."""

import os
import sys
import threading
from collections.abc import Callable, Collection
from contextlib import suppress
from itertools import filterfalse
from pathlib import Path

from watchfiles import Change, watch

from sencs.mounts import is_on_local_disk
from sencs.workspace import wsl
from sencs.workspace.attributes import GITATTRIBUTES
from sencs.workspace.discovery import list_folders
from sencs.workspace.marker import Marker
from sencs.workspace.paths import is_folder, parent, real_path
from sencs.workspace.roots import RootError
from sencs.workspace.rules import GITIGNORE, SENCSIGNORE

# inotify spends one of the user's watches on each folder, so only those that matter get one.
# Other systems watch a whole tree for the price of one folder.
_RECURSIVE = sys.platform != "linux"
_GIT_FOLDERS = {".git/", ".git/info/"}
_GIT_FILES = (".git/index", ".git/info/exclude", ".git/info/attributes")
_STEP_MILLISECONDS = 10  # events are reported once this long has brought no more
_FORCE_POLLING = "WATCHFILES_FORCE_POLLING"
_POLLING = "polling for changes instead"


class Watcher:
    """Calls `on_change` with the names that changed, or with None when anything may have."""

    def __init__(self, root: Path, on_change: Callable[[set[str] | None], None]) -> None:
        self.problem: str | None = None  # why there will be no events, so the caller must poll
        self._root = real_path(root)  # as events will spell it
        if wsl.is_on_windows_drive(self._root):
            self.problem = f"{root} is on a Windows drive, which sends WSL no events; {_POLLING}"
        self._on_change = on_change
        self._files: Collection[str] = ()
        self._folders: set[str] = set()
        self._watches_outdated = False
        self._marker: Marker | None = None  # while the watches are set, and miss nothing
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="sencs-watcher", daemon=True)

    def update_watches(self, files: Collection[str]) -> None:
        """Starts watching, or goes on, wherever these files are and new ones could appear."""
        if files is self._files:
            return
        self._files, before = files, self._files
        if self._thread.ident is None:
            self._thread.start()
        elif not self._folders.issuperset(map(parent, filterfalse(before.__contains__, files))):
            self._watches_outdated = True

    def flush(self) -> bool:
        """Reports all that has changed until now. False if it cannot be sure of that."""
        marker = self._marker
        is_sent = marker and marker.send()
        if marker and not is_sent:
            self._watches_outdated = True
        return bool(is_sent) and marker is self._marker and not self._watches_outdated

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
        self._watches_outdated = False
        started, marker = False, None
        try:
            self._folders = list_folders(self._root, self._files)
            marker = self._new_marker()
            for changes in watch(
                *self._paths_to_watch(),
                *([marker.path] if marker else []),
                watch_filter=None,
                debounce=500,
                step=_STEP_MILLISECONDS,
                stop_event=self._stop,
                rust_timeout=250,
                yield_on_timeout=True,
                # Left to itself, watchfiles polls on all of WSL, though its own disk has events.
                force_polling=None if os.environ.get(_FORCE_POLLING) else False,
                poll_delay_ms=2_000,
                recursive=_RECURSIVE,
                ignore_permission_denied=False,
            ):
                if not started:  # whatever happened before now made no event
                    started = True
                    self._on_change(None)
                    self._marker = marker
                own = {it for it in changes if marker and it[1] == marker.path}
                self._report(changes - own)
                if marker and own:
                    marker.has_come.set()
                if self._watches_outdated:
                    return
        except FileNotFoundError:
            pass  # a folder went away since it was listed
        except (OSError, RuntimeError, RootError) as error:
            if not started:
                self.problem = f"cannot watch {self._root} ({error}); {_POLLING}"
        finally:
            self._marker = None
            if marker:
                marker.close()

    def _new_marker(self) -> Marker | None:
        is_inotify = not (_RECURSIVE or os.environ.get(_FORCE_POLLING))
        if is_inotify and is_on_local_disk(self._root) and all(map(_is_unicode, self._folders)):
            with suppress(OSError):
                return Marker()
        return None

    def _paths_to_watch(self) -> list[str]:
        if _RECURSIVE:
            return [str(self._root)]
        paths = (f"{self._root}/{folder}" for folder in self._folders | _GIT_FOLDERS)
        usable = [path for path in paths if _is_unicode(path) and os.access(path, os.R_OK)]
        return usable or [str(self._root)]

    def _report(self, changes: set[tuple[Change, str]]) -> None:
        names = set()
        for change, path in changes:
            name = Path(os.path.relpath(path, self._root)).as_posix()
            if name in _GIT_FILES:
                self._on_change(None)
            elif parent(name) not in self._folders:
                continue
            elif name.endswith((GITIGNORE, SENCSIGNORE)):
                self._watches_outdated = True
            elif name.endswith(GITATTRIBUTES):
                self._on_change(None)
            elif self._is_or_was_folder(name):
                self._watches_outdated |= change != Change.modified
            else:
                names.add(name)
        if names:
            self._on_change(names)

    def _is_or_was_folder(self, name: str) -> bool:
        """A linked or an unreadable folder is not watched, but is among the files."""
        was_folder = name == "." or f"{name}/" in self._folders or f"{name}/" in self._files
        return was_folder or is_folder(f"{self._root}/{name}")


def _is_unicode(path: str) -> bool:
    """watchfiles takes no name with undecodable bytes; the periodic scan covers those."""
    return path == path.encode(errors="replace").decode()
