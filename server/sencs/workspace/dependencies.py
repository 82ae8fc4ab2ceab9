"""Folders that a tool filled, and that are left out even when no ignore file says so."""

import os

from sencs.workspace.paths import base_name

_KIND_BY_NAME = {
    "node_modules": "a folder of dependencies",
    "site-packages": "a folder of dependencies",
    "__pycache__": "a cache",
    ".hg": "version control's own folder",
    ".jj": "version control's own folder",
    ".svn": "version control's own folder",
}
_KIND_BY_CONTENT = {
    "pyvenv.cfg": "a virtual environment",
    "conda-meta": "a conda environment",
    "CACHEDIR.TAG": "a cache",
}

FOLDER_NAMES = tuple(_KIND_BY_NAME)


def folder_kind(path: str) -> str | None:
    """What the folder is, if a tool filled it. The path ends in `/`."""
    if kind := _KIND_BY_NAME.get(base_name(path)):
        return kind
    for mark, kind in _KIND_BY_CONTENT.items():
        if os.access(path + mark, os.F_OK):
            return kind
    if os.access(f"{path}HEAD", os.F_OK) and os.access(f"{path}objects", os.F_OK):
        return "a bare git repository"
    return None
