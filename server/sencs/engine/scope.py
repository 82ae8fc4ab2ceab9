"""What a search sees: each root's view, the drafts over it, and the filters."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np

from sencs.analysis import LANGUAGES
from sencs.encoder.encoded import KINDS
from sencs.engine.buffers import Draft
from sencs.engine.root import Root
from sencs.index.catalog import View
from sencs.index.segment import Segment
from sencs.index.snapshot import Mask, Part, Snapshot
from sencs.results import Filters
from sencs.workspace.rules import glob_filter

_CODE = frozenset(language.name for language in LANGUAGES if not language.prose)

# A person types many queries under the same filters, and matching every path is slow.
_last_masks: WeakKeyDictionary[Segment, tuple[Filters, Mask | None]] = WeakKeyDictionary()


def snapshot(views: Mapping[Root, View], drafts: Sequence[Draft], filters: Filters) -> Snapshot:
    parts = []
    for root, view in views.items():
        for segment, live in _segments(view, [draft for draft in drafts if draft.root is root]):
            allowed = _allowed(segment, root.real, filters)
            if allowed is not None and live is not None:
                allowed = allowed & live
            parts.append(Part(segment, str(root.path), live, allowed))
    return Snapshot(parts)


def _segments(view: View, drafts: Sequence[Draft]) -> Iterator[tuple[Segment, Mask | None]]:
    for layer, files in view.live.items():
        numbers = layer.segment.numbers
        if hidden := [numbers[draft.name] for draft in drafts if draft.name in numbers]:
            files = files.copy()
            files[hidden] = False
        if files.any():
            yield layer.segment, None if files.all() else layer.segment.per_unit(files)
    for draft in drafts:
        yield draft.layer.segment, None


def _allowed(segment: Segment, root: Path, filters: Filters) -> Mask | None:
    last = _last_masks.get(segment)
    if last is None or last[0] != filters:
        languages = {name.lower() for name in filters.languages} or _CODE
        wanted = _path_filter(root, filters)
        files = [file.language in languages and wanted(file.path) for file in segment.files]
        mask = segment.per_unit(np.array(files, np.bool_))
        if filters.kinds:
            mask &= np.array([kind in filters.kinds for kind in KINDS])[segment.units["kind"]]
        last = _last_masks[segment] = filters, None if mask.all() else mask
    return last[1]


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
