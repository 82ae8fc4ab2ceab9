"""Keeps glibc from holding what indexing has freed, which would be a third of an idle daemon."""

import ctypes
import sys

_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Call before starting threads: only the main heap can be given back in full."""
    _glibc("mallopt", _M_ARENA_MAX, 1)


def give_back() -> None:
    _glibc("malloc_trim", 0)


def _glibc(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)
