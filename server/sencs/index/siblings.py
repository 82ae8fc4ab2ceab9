"""Finds the index of another checkout of the same project, and shares its segments.

A worktree, a second clone and a plain copy all have mostly the same file names. So each index
leaves a sketch of its names, and a new one looks for the sketch that is most like its own.
"""

import heapq
import os
from array import array
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import xxhash

from sencs.index import segment_file

_SKETCH_SIZE = 128
_LEAST_SHARE = 0.5  # of its names that a root must have in common with a sibling


def leave_sketch(folder: Path, version: str, names: Iterable[str]) -> None:
    (folder / f"{version}.sketch").write_bytes(array("Q", _sketch(names)).tobytes())


def link_segments(folder: Path, version: str, names: Iterable[str]) -> list[str]:
    """Gives the folder hard links to a sibling's segments, and returns their names."""
    sibling, linked = _nearest(folder, version, names), []
    for segment in sibling.glob(f"*{segment_file.SUFFIX}") if sibling else ():
        with suppress(OSError):  # its owner has just replaced it, or this disk has no links
            (folder / segment.name).hardlink_to(segment)
            linked.append(segment.stem)
    return linked


def _nearest(folder: Path, version: str, names: Iterable[str]) -> Path | None:
    """Of those that are as near, the one that changed last."""
    others = [it for it in folder.parent.glob(f"*/{version}.sketch") if it.parent != folder]
    own, found = set(_sketch(names)) if others else set(), []
    for file in others:
        with suppress(OSError, ValueError):
            shared = len(own.intersection(array("Q", file.read_bytes())))
            if shared > _LEAST_SHARE * len(own):
                found.append((shared, file.stat().st_mtime, file.parent))
    return max(found)[2] if found else None


def _sketch(names: Iterable[str]) -> list[int]:
    """The smallest hashes, which are the same sample of any two sets of names."""
    return heapq.nsmallest(_SKETCH_SIZE, map(xxhash.xxh3_64_intdigest, map(os.fsencode, names)))
