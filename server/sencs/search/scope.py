"""What a search sees: each root's view, the drafts over it, and the filters."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from sencs.arrays import Mask
from sencs.index.segment import Segment
from sencs.index.snapshot import MaskedSegment, Snapshot
from sencs.indexing.buffers import Draft
from sencs.indexing.documents import Document, Untitled, Version
from sencs.indexing.root import Root
from sencs.results import NO_FILTERS, Filters
from sencs.search.filters import FileTest, Selection, select
from sencs.terms.packed import KINDS, FileInfo
from sencs.workspace.paths import real_path

_MASKS_KEPT = 24

# A person types many queries over the same files and filters, and a mask is slow to make.
_masks: WeakKeyDictionary[Segment, dict[Hashable, Mask]] = WeakKeyDictionary()


class _Member(NamedTuple):
    masked: MaskedSegment
    live_files: Mask
    root: Root | None

    def passing(self, test: FileTest) -> Mask:
        """For each file."""
        segment, root = self.masked.segment, self.masked.root
        return _kept(
            segment, test, lambda: np.array([test(root, it) for it in segment.files], np.bool_)
        )

    def passing_any(self, tests: Sequence[FileTest]) -> Mask:
        passing = np.zeros(len(self.live_files), np.bool_)
        for test in tests:
            passing |= self.passing(test)
        return passing


@dataclass(frozen=True)
class _Below:
    """Tests whether a file is this one, or lies in this folder."""

    name: str

    def __call__(self, root: str, file: FileInfo) -> bool:
        return f"{file.path}/".startswith(f"{self.name}/")


class Scope:
    def __init__(
        self, roots: Sequence[Root], drafts: Sequence[Draft], late: Sequence[Version], ready: bool
    ) -> None:
        self.is_complete = ready and not late
        self._roots = roots
        self._late = late
        self._members = _members(roots, drafts)

    def snapshot(self, filters: Filters = NO_FILTERS) -> tuple[Snapshot, list[str]]:
        """Also gives notes on the filters that match nothing."""
        selection = select(filters.languages, filters.kinds, filters.paths, self._matches_a_file)
        folder = filters.folder and real_path(filters.folder)
        snapshot = Snapshot([_narrowed(member, selection, folder) for member in self._members])
        return snapshot, selection.notes if self.is_complete else []

    def notes(self) -> list[str]:
        """What makes this answer poorer than it should be."""
        notes = [f"the last edit of {it.source.name} is still being parsed" for it in self._late]
        for root in self._roots:
            view = root.view
            notes += filter(None, (view.trouble, None if view.files else root.scan_notice))
        return notes

    def file_of(self, document: Document) -> tuple[Segment, int] | None:
        """The segment in which a file is live, and its number there."""
        for masked, live_files, root in self._members:
            if isinstance(document, Untitled):
                number = 0 if masked.uri == document.uri else None
            else:
                number = masked.segment.numbers.get((root and root.name_of(document)) or "")
            if number is not None and live_files[number]:
                return masked.segment, number
        return None

    def _matches_a_file(self, test: FileTest) -> bool:
        return any((member.passing(test) & member.live_files).any() for member in self._members)


def _members(roots: Sequence[Root], drafts: Sequence[Draft]) -> list[_Member]:
    members = []
    hidden: defaultdict[Root | None, list[str]] = defaultdict(list)
    for (document, root, source, _), _, segment in drafts:
        hidden[root].append(source.name)
        uri = document.uri if isinstance(document, Untitled) else None
        masked = MaskedSegment(segment, str(root.path) if root else "", text=source.text, uri=uri)
        if segment.files:
            members.append(_Member(masked, np.ones(1, np.bool_), root))
    for root in roots:
        for segment, on_disk in root.view.live.items():
            live_files = on_disk.copy()
            live_files[[segment.numbers[it] for it in hidden[root] if it in segment.numbers]] = (
                False
            )
            if live_files.any():
                live, hnsw = _per_unit(segment, live_files), root.hnsw_builder.spanning(segment)
                masked = MaskedSegment(segment, str(root.path), live, hnsw=hnsw)
                members.append(_Member(masked, live_files, root))
    return members


def _narrowed(member: _Member, selection: Selection, folder: Path | None) -> MaskedSegment:
    segment = member.masked.segment
    files = member.live_files & ~member.passing_any(selection.excluded)
    for tests in selection.languages, selection.paths:
        if tests:
            files &= member.passing_any(tests)
    if folder and not (member.root and member.root.real.is_relative_to(folder)):
        name = member.root and member.root.name_of(folder)
        files &= member.passing_any([_Below(name)] if name else [])
    allowed = _per_unit(segment, files)
    if kinds := selection.kinds:
        wanted = np.array([kind in kinds for kind in KINDS])
        of_kind = _kept(segment, kinds, lambda: wanted[segment.units["kind"]])
        allowed = of_kind if allowed is None else allowed & of_kind
    return replace(member.masked, allowed=allowed)


def _per_unit(segment: Segment, files: Mask) -> Mask | None:
    """None if it lets everything through."""
    return None if files.all() else _kept(segment, files.tobytes(), lambda: segment.per_unit(files))


def _kept(segment: Segment, key: Hashable, make: Callable[[], Mask]) -> Mask:
    kept = _masks.get(segment, {})
    if key not in kept:
        kept = _masks[segment] = dict([*kept.items(), (key, make())][-_MASKS_KEPT:])
    return kept[key]
