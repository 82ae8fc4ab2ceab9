"""A large segment, saved as one sealed file."""

from pathlib import Path

from sencs.index import sealed
from sencs.index.postings import Postings
from sencs.index.segment import ARRAYS, Segment
from sencs.terms.packed import FileInfo

SUFFIX = ".segment"


def save(folder: Path, segment: Segment) -> str:
    """Returns the name to load it by."""
    arrays = [getattr(segment, name) for name in ARRAYS]
    arrays += *segment.postings, *segment.exact_postings
    return sealed.save(folder, SUFFIX, arrays, list(map(tuple, segment.files)))


def is_saved(folder: Path, segment: Segment) -> bool:
    return (folder / f"{segment.name}{SUFFIX}").exists()


def load(folder: Path, name: str) -> Segment:
    arrays, (files,) = sealed.load(folder / f"{name}{SUFFIX}")
    postings, size = arrays[len(ARRAYS) :], len(Postings._fields)
    return Segment(
        files=list(map(FileInfo._make, files)),
        postings=Postings._make(postings[:size]),
        exact_postings=Postings._make(postings[size:]),
        is_large=True,
        name=name,
        **dict(zip(ARRAYS, arrays, strict=False)),
    )
