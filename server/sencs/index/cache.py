"""Where indexes live, and when they are deleted."""

import os
import re
import shutil
import socket
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import xxhash

from sencs.index import store
from sencs.mounts import is_on_network

UNUSED_DAYS = 90

_ROOT_NOTE = "root.path"
_EPOCH = "epoch"
_FOLDER_NAME = re.compile(r"[\w-]*-[0-9a-f]{16}")
# The code that decides what is stored for a file, and how.
_STAMPED_CODE = (
    *(f"{package}/*.py" for package in ("analysis", "terms", "encoder", "index")),
    *(
        "analysis/languages/*.py",
        "analysis/languages/*.scm",
        "indexing/reading.py",
        "indexing/worker.py",
        "workspace/source.py",
    ),
)


def version_for(model_stamp: str) -> str:
    """Indexes of one version hold the same for the same file."""
    return f"{_code_stamp()}-{model_stamp}"


def folder_for(root: Path, version: str) -> Path:
    """Two versions never share a folder, so there is nothing to migrate."""
    stamp = os.fsencode(f"{root}\0{version}")
    return _indexes() / f"{_label(root)}-{xxhash.xxh3_64_hexdigest(stamp)}"


def has_index(root: Path) -> bool:
    """Whether a folder has been a root, for any version or model."""
    for folder in _indexes().glob(f"{_label(root)}-*/"):
        with suppress(OSError):
            if (folder / _ROOT_NOTE).read_bytes() == os.fsencode(root):
                return True
    return False


def read_epoch(folder: Path) -> str:
    """A mark that changes with each rebuild. It is empty before the first."""
    try:
        return (folder / _EPOCH).read_text("ascii", "replace")
    except OSError:
        return ""


def start_epoch(folder: Path) -> str:
    (folder / _EPOCH).write_text(epoch := os.urandom(8).hex(), "ascii")
    return epoch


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


@cache
def _code_stamp() -> str:
    package, stamp = Path(__file__).parents[1], xxhash.xxh3_64()
    for pattern in _STAMPED_CODE:
        for path in sorted(package.glob(pattern)):
            stamp.update(path.read_bytes())
    return stamp.hexdigest()


def _label(root: Path) -> str:
    return re.sub(r"[^\w-]", "_", root.name, flags=re.ASCII)[:40]


def _indexes() -> Path:
    """SQLite's log is unsafe between hosts, so on a network drive each host has a folder."""
    if chosen := os.environ.get("SENCS_CACHE_DIR"):
        folder = Path(chosen).absolute()
    else:
        from platformdirs import user_cache_path

        folder = user_cache_path("sencs", appauthor=False)
    if sys.platform == "linux":
        may_be_shared = is_on_network(Path(os.path.realpath(folder)))
    else:
        may_be_shared = bool(chosen)  # the system's own cache folder is on a local disk
    return folder / (f"indexes-{socket.gethostname()}" if may_be_shared else "indexes")


def _folders() -> list[Path]:
    return [path for path in _indexes().glob("*/") if _FOLDER_NAME.fullmatch(path.name)]


def _delete(folder: Path) -> int:
    if store.in_use(folder):
        return 0
    size = _size(folder)
    shutil.rmtree(folder, ignore_errors=True)
    return size - _size(folder)


def _size(folder: Path) -> int:
    """A segment that other indexes share counts for the last of them."""
    with suppress(OSError):
        return sum(it.st_size for it in map(Path.stat, folder.iterdir()) if it.st_nlink == 1)
    return 0
