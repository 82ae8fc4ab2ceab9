"""Names within a root, and links and letter case on disk.

A name is a path from the root with `/` between its parts. A folder's name ends in `/`, and the
root's own is empty.
"""

import os
import stat
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

_JUNCTION = 0xA0000003  # IO_REPARSE_TAG_MOUNT_POINT, which `stat` defines only on Windows


def parent(name: str) -> str:
    """The folder that holds a file or a folder."""
    return name[: name.rfind("/", 0, -1) + 1]


def base_name(name: str) -> str:
    """The last part of the name of a file or a folder."""
    return name.rstrip("/").rpartition("/")[2]


def folders_above(names: Iterable[str]) -> set[str]:
    folders = {""}
    for name in names:
        while (name := parent(name)) not in folders:
            folders.add(name)
    return folders


def list_entries(root: Path, folder: str) -> list[str]:
    """The names in a folder, or none if it cannot be read. A link to a folder ends in `/` too."""
    with suppress(OSError), os.scandir(f"{root}/{folder}") as entries:
        return [folder + entry.name + ("/" if _leads_to_folder(entry) else "") for entry in entries]
    return []


def is_folder(path: str) -> bool:
    """Whether a path is a folder or a link to one. The first test rules out a file more quickly."""
    return os.access(f"{path}/", os.F_OK) and os.path.isdir(path)  # noqa: PTH112 - Path's can raise


def is_readable(folder: Path | str) -> bool:
    return os.access(folder, os.R_OK | os.X_OK)


def is_link(path: str) -> bool:
    """Whether a path is a symbolic link, or a junction, which is Windows' link to a folder."""
    try:
        status = os.lstat(path.rstrip("/"))
    except OSError:
        return False
    return stat.S_ISLNK(status.st_mode) or getattr(status, "st_reparse_tag", 0) == _JUNCTION


def real_path(path: Path) -> Path:
    """The path with links resolved, spelled as it is on disk. It need not exist.

    On macOS, `Path.resolve` keeps the letter case that was typed, while file events and listings
    use the case on disk.
    """
    # Before Python 3.13, `Path.resolve` raises at a loop of links.
    anchor, *parts = Path(os.path.realpath(path)).parts
    real = Path(anchor)
    for part in parts:
        real /= _spelling_on_disk(real, part)
    return real


def _spelling_on_disk(folder: Path, typed: str) -> str:
    ignores_case = os.path.lexists(folder / typed) and os.path.lexists(folder / typed.swapcase())
    entries = []
    if ignores_case:
        with suppress(OSError):
            entries = [entry.name for entry in folder.iterdir()]
    if typed in entries:
        return typed
    return next((entry for entry in entries if _fold(entry) == _fold(typed)), typed)


def _fold(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _leads_to_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # a link to itself, or into a folder that cannot be read
        return False
