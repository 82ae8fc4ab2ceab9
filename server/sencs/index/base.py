"""A base: a layer saved as one sealed file."""

from dataclasses import fields
from pathlib import Path

from sencs.index import sealed
from sencs.index.layer import Layer
from sencs.index.postings import Postings
from sencs.index.segment import File, Segment

SUFFIX = ".base"
_ARRAYS = [field.name for field in fields(Segment) if field.name not in ("files", "postings")]


def save(folder: Path, layer: Layer) -> str:
    segment = layer.segment
    arrays = [*(getattr(segment, name) for name in _ARRAYS), *segment.postings]
    return sealed.save(folder, SUFFIX, arrays, list(map(tuple, segment.files)), list(layer.digests))


def load(folder: Path, name: str) -> Layer:
    arrays, (files, digests) = sealed.load(folder / f"{name}{SUFFIX}")
    segment = Segment(
        files=list(map(File._make, files)),
        postings=Postings._make(arrays[len(_ARRAYS) :]),
        **dict(zip(_ARRAYS, arrays, strict=False)),
    )
    return Layer(segment, digests, is_base=True, name=name)
