"""Reading one file, and judging whether it is code that a person wrote."""

import os
import re
import stat

import webencodings

from sencs.workspace.paths import base_name, is_link, is_readable

MAX_FILE_BYTES = 2 * 1024 * 1024
MAX_NOTEBOOK_BYTES = 16 * 1024 * 1024  # mostly pictures; its code is held to MAX_FILE_BYTES
MAX_LINE_LENGTH = 100_000

_LONG_LINE = 1_000
_OPEN_FLAGS = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)
_LOCK_NAMES = {
    "cabal.project.freeze",
    "Cartfile.resolved",
    "conda-lock.yaml",
    "conda-lock.yml",
    "devcontainer-lock.json",
    "go.sum",
    "go.work.sum",
    "lazy-lock.json",
    "maven_install.json",
    "npm-shrinkwrap.json",
    "package-lock.json",
    "Package.resolved",
    "packages-lock.json",
    "pnpm-lock.yaml",
    "pylock.toml",
    "shrinkwrap.yaml",
}
_LOCK_SUFFIXES = (
    ".lock",
    ".lockb",
    ".lockfile",
    ".lock.hcl",
    ".lock.json",
    ".lock.yaml",
    ".lock.yml",
)
# Not `-min.js`, which may be code about a minimum. The text of such a file decides.
_MINIFIED_SUFFIXES = (".min.js", ".min.mjs", ".min.cjs", ".min.css")
_SOURCE_MAP_SUFFIXES = (".js.map", ".mjs.map", ".cjs.map", ".css.map", ".ts.map")
_BUNDLED = re.compile(r"^(//# sourceMappingURL=|/\*{6}/ .*webpackBootstrap)", re.MULTILINE)


class Unusable(Exception):
    """A file cannot be indexed, for the reason given."""


def read_bytes(path: str, limit: int = MAX_FILE_BYTES, *, head: int | None = None) -> bytes:
    """A regular file's content, or only its head. Never follows a link or waits on a pipe."""
    status = os.lstat(path)
    if stat.S_ISLNK(status.st_mode):
        raise Unusable("a symbolic link, and links are not followed")
    if not stat.S_ISREG(status.st_mode):
        raise Unusable("not a regular file")
    if head is None:
        _check_size(status.st_size, limit)
    with open(path, "rb", opener=lambda name, flags: os.open(name, flags | _OPEN_FLAGS)) as file:
        return file.read(head or status.st_size)


def decode(data: bytes) -> tuple[str, bool]:
    """The text, and whether any bytes had to be replaced."""
    text, encoding = webencodings.decode(data, "utf-8")
    replaced = "\ufffd" in text and text.count("\ufffd") > data.count(
        "\ufffd".encode(encoding.codec_info.name)
    )
    return text, replaced


def read_lines(path: str) -> list[str]:
    """The lines of a file of settings, split as git does it, or none if it cannot be read."""
    if not os.access(path, os.R_OK):  # most are absent, and this is quicker than an exception
        return []
    try:
        text, _ = decode(read_bytes(path))
    except (OSError, Unusable):
        return []
    return [line.removesuffix("\r") for line in text.split("\n")]


def skip_reason(name: str) -> str | None:
    """Why a file is not worth reading, if its name says that a tool made it."""
    if name.endswith(_LOCK_SUFFIXES) or base_name(name) in _LOCK_NAMES:
        return "a lock file"
    if name.endswith(_MINIFIED_SUFFIXES):
        return "minified; search its source instead"
    if name.endswith(_SOURCE_MAP_SUFFIXES):
        return "a source map; search its source instead"
    return None


def folder_reason(path: str) -> str | None:
    """Why a folder is not entered. A scan lists such a folder among the files."""
    if is_link(path):
        return "a link to a folder, and links are not followed; open its target as a root"
    if not is_readable(path) and os.path.lexists(path):
        return "a folder that cannot be read"
    return None


def check_text(text: str) -> None:
    """Refuses text that is not code written by a person."""
    _check_size(len(text), MAX_FILE_BYTES)
    if text.count("\0", 0, 8192) > 2:  # source does hold the odd NUL, in a string
        raise Unusable("binary data")
    if _BUNDLED.search(text, 0, 512) or _BUNDLED.search(text, text.rfind("\n", 0, -2) + 1):
        raise Unusable("a generated bundle; search its source instead")
    long = [n for n in map(len, text.replace("\r", "\n").split("\n")) if n > _LONG_LINE]
    if max(long, default=0) > MAX_LINE_LENGTH:
        raise Unusable(f"has a line longer than the limit of {MAX_LINE_LENGTH:,} characters")
    if sum(long) > max(0.9 * len(text), 2 * _LONG_LINE):
        raise Unusable(f"minified: nearly all of it is in lines over {_LONG_LINE:,} characters")


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise Unusable(f"larger than the limit of {limit >> 20} MiB")
