"""A file of arrays that is named by its checksum and never changes.

It holds the arrays end to end, then a table of them, then where that table starts.
"""

import marshal
import mmap
import sys
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import xxhash
from numpy.lib.format import descr_to_dtype, dtype_to_descr
from numpy.typing import NDArray

_ALIGNMENT = 64
# Cutting a mapped file short kills whoever reads it, so only files too large to copy are mapped.
_MAP_FROM = 32 << 20


class Damaged(Exception):
    """A file of the cache does not hold what was written to it."""


def save(folder: Path, suffix: str, arrays: Iterable[NDArray[Any]], *notes: Any) -> str:
    """Returns the name, without its suffix. One process at a time may write with a suffix."""
    checksum = xxhash.xxh3_128()
    partial = folder / f"{suffix}.partial"
    try:
        with partial.open("wb") as file:

            def write(content: bytes | memoryview) -> None:
                checksum.update(content)
                file.write(content)

            table = []
            for array in arrays:
                table.append((array.shape, dtype_to_descr(array.dtype), file.tell()))
                write(array.ravel().view(np.uint8).data)
                write(bytes(-file.tell() % _ALIGNMENT))
            start = file.tell()
            write(marshal.dumps((table, *notes), 4))
            write(start.to_bytes(8))
        with suppress(PermissionError):  # on Windows, the same file may be there already, mapped
            partial.replace(folder / f"{checksum.hexdigest()}{suffix}")
    finally:
        partial.unlink(missing_ok=True)
    return checksum.hexdigest()


def load(path: Path) -> tuple[list[NDArray[Any]], list[Any]]:
    """The arrays and the notes."""
    try:
        with path.open("rb") as file:
            content: bytes | mmap.mmap
            if path.stat().st_size < _MAP_FROM:
                checksum = xxhash.xxh3_128(content := file.read())
            else:
                content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
                checksum = xxhash.xxh3_128()
                while block := file.read(1 << 20):  # not through the map, to leave it unloaded
                    checksum.update(block)
    except OSError as error:
        raise Damaged from error
    if checksum.hexdigest() != path.stem:
        raise Damaged
    table, *notes = marshal.loads(content[int.from_bytes(content[-8:]) : -8])
    arrays = [np.ndarray(shape, descr_to_dtype(kind), content, at) for shape, kind, at in table]
    return arrays, notes


def release(array: NDArray[Any]) -> None:
    """Unmaps the pages of a loaded array. The system still caches them for the next read."""
    if isinstance(array.base, mmap.mmap) and sys.platform != "win32":
        start = array.ctypes.data - np.frombuffer(array.base, np.uint8).ctypes.data
        array.base.madvise(mmap.MADV_DONTNEED, start - start % mmap.PAGESIZE, array.nbytes)


def sweep(folder: Path, suffix: str, keep: Collection[str]) -> None:
    for path in folder.glob(f"*{suffix}"):
        if path.stem not in keep:
            with suppress(OSError):  # Windows refuses while it is mapped; a later sweep will do
                path.unlink()
