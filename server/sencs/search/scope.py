"""What a search sees: each root's view, the drafts over it, and the filters."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np

from sencs.analysis import LANGUAGES
from sencs.arrays import Mask
from sencs.index.catalog import View
from sencs.index.segment import Segment
from sencs.index.snapshot import MaskedSegment, Snapshot
from sencs.indexing.buffers import Draft
from sencs.indexing.root import Root
from sencs.results import Filters
from sencs.terms.packed import KINDS
from sencs.workspace.rules import glob_filter

_CODE = frozenset(language.name for language in LANGUAGES if not language.prose)

_MASKS_KEPT = 6

# A person types many queries over the same files and filters, and a mask is slow to make.
_masks: WeakKeyDictionary[Segment, dict[object, Mask | None]] = WeakKeyDictionary()


def snapshot(views: Mapping[Root, View], drafts: Sequence[Draft], filters: Filters) -> Snapshot:
    parts = []
    for root, view in views.items():
        own = [draft for draft in drafts if draft.root is root]
        for segment, files in view.live.items():
            numbers = segment.numbers
            files = files.copy()
            files[[numbers[draft.name] for draft in own if draft.name in numbers]] = False
            if files.any():
                parts.append(_part(root, segment, files, filters))
        parts += [
            _part(root, d.segment, np.ones(len(d.segment.files), np.bool_), filters) for d in own
        ]
    return Snapshot(parts)


def _part(root: Root, segment: Segment, files: Mask, filters: Filters) -> MaskedSegment:
    live = _mask(segment, files.tobytes(), lambda: segment.per_unit(files))
    allowed = _mask(segment, filters, lambda: _allowed(segment, root.real, filters))
    if allowed is not None and live is not None:
        allowed = allowed & live
    return MaskedSegment(
        segment, str(root.path), live, allowed, root.hnsw_builder.spanning(segment)
    )


def _mask(segment: Segment, key: object, make: Callable[[], Mask]) -> Mask | None:
    """None if it lets everything through."""
    kept = _masks.get(segment, {})
    if key not in kept:
        mask = make()
        kept = dict([*kept.items(), (key, None if mask.all() else mask)][-_MASKS_KEPT:])
        _masks[segment] = kept
    return kept[key]


def _allowed(segment: Segment, root: Path, filters: Filters) -> Mask:
    languages = {name.lower() for name in filters.languages} or _CODE
    wanted = _path_filter(root, filters)
    files = [file.language in languages and wanted(file.path) for file in segment.files]
    mask = segment.per_unit(np.array(files, np.bool_))
    if filters.kinds:
        mask &= np.array([kind in filters.kinds for kind in KINDS])[segment.units["kind"]]
    return mask


@lru_cache(16)
def _path_filter(root: Path, filters: Filters) -> Callable[[str], bool]:
    matches = glob_filter(filters.paths)
    folder = filters.folder.resolve() if filters.folder else root
    if root.is_relative_to(folder):
        return matches
    if not folder.is_relative_to(root):
        return lambda _: False
    prefix = f"{folder.relative_to(root).as_posix()}/"
    return lambda name: f"{name}/".startswith(prefix) and matches(name)
