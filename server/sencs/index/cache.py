"""Where indexes live, and when they are deleted."""

import os
import re
import shutil
import time
from contextlib import suppress
from pathlib import Path

import xxhash

from sencs import analysis
from sencs.index import store

FORMAT = 1  # raise it whenever the same file would be stored, or its postings weighted, otherwise
UNUSED_DAYS = 90

_ROOT_NOTE = "root.path"
_FOLDER_NAME = re.compile(r"[\w-]*-[0-9a-f]{16}")


def folder_for(root: Path, model_stamp: str) -> Path:
    """Two versions or two models never share a folder, so there is nothing to migrate."""
    stamp = os.fsencode(f"{root}\0{FORMAT}\0{analysis.VERSION}\0{model_stamp}")
    label = re.sub(r"[^\w-]", "_", root.name, flags=re.ASCII)[:40]
    return _indexes() / f"{label}-{xxhash.xxh3_64_hexdigest(stamp)}"


def make(folder: Path) -> None:
    for level in (folder.parent.parent, folder.parent, folder):
        level.mkdir(mode=0o700, parents=True, exist_ok=True)


def note_root(folder: Path, root: Path) -> None:
    (folder / _ROOT_NOTE).write_bytes(os.fsencode(root))


def has_root_note(folder: Path) -> bool:
    return (folder / _ROOT_NOTE).exists()


def clean() -> int:
    """Deletes every index that is not in use, and returns the bytes freed."""
    return sum(map(_delete, _folders()))


def prune() -> None:
    """Deletes the indexes of folders that are gone, and those long unused."""
    for folder in _folders():
        with suppress(OSError, ValueError):
            # Opening a store makes its log file, which touches the folder.
            old = time.time() - folder.stat().st_mtime > UNUSED_DAYS * 86_400
            if old or not os.access((folder / _ROOT_NOTE).read_bytes(), os.F_OK):
                _delete(folder)


def _indexes() -> Path:
    if chosen := os.environ.get("SENCS_CACHE_DIR"):
        return Path(chosen).absolute() / "indexes"
    from platformdirs import user_cache_path

    return user_cache_path("sencs", appauthor=False) / "indexes"


def _folders() -> list[Path]:
    return [path for path in _indexes().glob("*/") if _FOLDER_NAME.fullmatch(path.name)]


def _delete(folder: Path) -> int:
    if store.in_use(folder):
        return 0
    size = _size(folder)
    shutil.rmtree(folder, ignore_errors=True)
    return size - _size(folder)


def _size(folder: Path) -> int:
    with suppress(OSError):
        return sum(path.stat().st_size for path in folder.iterdir())
    return 0
