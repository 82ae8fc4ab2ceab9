"""A base: a layer saved as one file, which is named by its checksum and never changes.

The file is its arrays end to end, then a table of them, then where that table starts.
"""

import marshal
import mmap
from collections.abc import Collection
from contextlib import suppress
from dataclasses import fields
from pathlib import Path

import numpy as np
import xxhash
from numpy.lib.format import descr_to_dtype, dtype_to_descr

from sencs.index.layer import Layer
from sencs.index.postings import Postings
from sencs.index.segment import File, Segment
from sencs.index.store import Damaged

_SUFFIX = ".base"
_ALIGNMENT = 64
_ARRAYS = [field.name for field in fields(Segment) if field.name not in ("files", "postings")]
# Cutting a mapped file short kills whoever reads it, so only files too large to copy are mapped.
_MAP_FROM = 32 << 20


def save(folder: Path, layer: Layer) -> str:
    segment = layer.segment
    checksum = xxhash.xxh3_128()
    partial = folder / f"partial{_SUFFIX}"
    with partial.open("wb") as file:

        def write(content: bytes) -> None:
            checksum.update(content)
            file.write(content)

        table = []
        for array in [*(getattr(segment, name) for name in _ARRAYS), *segment.postings]:
            table.append((array.shape, dtype_to_descr(array.dtype), file.tell()))
            write(array.tobytes())
            write(bytes(-file.tell() % _ALIGNMENT))
        start = file.tell()
        write(marshal.dumps((table, list(map(tuple, segment.files)), list(layer.digests)), 4))
        write(start.to_bytes(8))
    with suppress(PermissionError):  # on Windows, the same base may be there already, mapped
        partial.replace(folder / f"{checksum.hexdigest()}{_SUFFIX}")
    return checksum.hexdigest()


def load(folder: Path, name: str) -> Layer:
    path = folder / f"{name}{_SUFFIX}"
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
    if checksum.hexdigest() != name:
        raise Damaged
    table, files, digests = marshal.loads(content[int.from_bytes(content[-8:]) : -8])
    arrays = [np.ndarray(shape, descr_to_dtype(kind), content, at) for shape, kind, at in table]
    segment = Segment(
        files=list(map(File._make, files)),
        postings=Postings._make(arrays[len(_ARRAYS) :]),
        **dict(zip(_ARRAYS, arrays, strict=False)),
    )
    return Layer(segment, digests, is_base=True)


def sweep(folder: Path, keep: Collection[str]) -> None:
    for path in folder.glob(f"*{_SUFFIX}"):
        if path.stem not in keep:
            with suppress(OSError):  # Windows refuses while it is mapped; a later sweep will do
                path.unlink()
