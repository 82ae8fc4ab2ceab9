"""Whether a file is searched and how, or else why not."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from sencs.analysis import Role
from sencs.encoder.encoded import EncodedFile
from sencs.errors import describe
from sencs.index.records import Record
from sencs.indexing.buffers import Draft
from sencs.indexing.documents import Document, Untitled
from sencs.indexing.root import Root
from sencs.results import Verdict
from sencs.terms.packed import EXACT_ONLY
from sencs.workspace.paths import real_path
from sencs.workspace.reasons import exclusion_reason

UNKNOWN_KIND = "not a kind of file that sencs reads"
_NAME_ITS_LANGUAGE = "if it is code, give its linguist-language in .gitattributes"


def why(document: Document, roots: Sequence[Root], drafts: Sequence[Draft]) -> Verdict:
    """A path is taken as it is spelled, so that a link on the way to it can be named."""
    resolved = document if isinstance(document, Untitled) else real_path(document)
    draft = next((it for it in drafts if it.version.document == resolved), None)
    if isinstance(document, Untitled):
        return _of_draft(draft) if draft else Verdict(False, "it is not open in the editor")
    verdicts = [_in_root(root, name, draft) for root in roots if (name := _name_in(root, document))]
    outside = Verdict(False, "it lies outside the folders that are searched")
    # Of nested roots, the inner one may search what the outer one ignores.
    return max(verdicts, key=lambda verdict: verdict.searched, default=outside)


def _name_in(root: Root, path: Path) -> str | None:
    if ".." in path.parts:
        path = real_path(path)
    for folder in (*reversed(path.parents), path):
        if real_path(folder) == root.real:
            return path.relative_to(folder).as_posix()
    return None


def _in_root(root: Root, name: str, draft: Draft | None) -> Verdict:
    if root.has_failed and root.error:
        return Verdict(False, describe(root.error))
    if reason := exclusion_reason(root.real, name):
        return Verdict(False, reason)
    if draft and draft.version.source.name == name:
        return _of_draft(draft)
    if record := root.record_of(name):
        return _of_record(record, root.view.find(name, record.digest))
    if os.path.isdir(root.real / name):  # noqa: PTH112 (Path raises if the name is too long)
        return Verdict(True, "a folder, in which each file is judged by itself")
    if not os.path.lexists(root.real / name):
        return Verdict(False, "there is no such file")
    if not root.rules_of(name):
        return Verdict(False, f"{UNKNOWN_KIND}; {_NAME_ITS_LANGUAGE}")
    return Verdict(False, "it is waiting to be indexed")


def _of_draft(draft: Draft) -> Verdict:
    return _of_record(draft.record, draft.segment.extract(0) if draft.segment.files else None)


def _of_record(record: Record, file: EncodedFile | None) -> Verdict:
    if record.skipped or not file:
        return Verdict(False, record.skipped or f"{UNKNOWN_KIND}; {_NAME_ITS_LANGUAGE}")
    count = len(file.units)
    how = f"searched as {file.info.language}, in {count:,} unit{'' if count == 1 else 's'}"
    shared = Role(int(np.bitwise_and.reduce(file.units["role"]))) if count else Role.CODE
    if roles := [str(role.name).lower() for role in shared if role != Role.PREAMBLE]:
        how += f", with the role {' and '.join(roles)}"
    if shared & EXACT_ONLY:
        how += "; it is found by its words alone, not by their meaning"
    return Verdict(True, f"{how}; {record.degraded}" if record.degraded else how)
