"""Explaining a root that seems empty because its code is in clones that it ignores."""

import re
from collections.abc import Sequence
from pathlib import Path

from sencs.workspace.paths import list_entries
from sencs.workspace.reasons import find_exclusions
from sencs.workspace.rules import SENCSIGNORE
from sencs.workspace.selection import Selection

# What a repository that only gathers others has of its own: hidden files, prose and settings.
_NOT_CODE = re.compile(
    r"(^|/)(\.|(README|LICEN[CS]E|COPYING|Makefile)$)"
    r"|\.(md|rst|txt|json|ya?ml|toml|xml|repos|code-workspace)$"
)
_MAX_FOLDERS = 200
_CLONES_NAMED = 3


def ignored_clones_notice(root: Path, names: Sequence[str]) -> str | None:
    """Why the root has no code and what to do, if the cause is that it ignores its clones."""
    if not all(map(_NOT_CODE.search, names)):
        return None
    ignored = find_exclusions(root, _nearest_clones(root))
    if not ignored:
        return None
    clones = sorted(ignored)
    named = ", ".join(clones[:_CLONES_NAMED]) + (", ..." if len(clones) > _CLONES_NAMED else "")
    return (
        f"{root} has no code of its own, and leaves out the repositories inside it ({named}):"
        f" {clones[0]} is {ignored[clones[0]]}. Open one as a root, or bring it back with the"
        f" line `!/{clones[0]}` in {root / SENCSIGNORE}"
    )


def _nearest_clones(root: Path) -> list[str]:
    """A short search, breadth first, since an ignored folder can be of any size."""
    selection = Selection(root)
    clones, queue = [], [""]
    for folder in queue:  # it grows as we go
        for name in sorted(list_entries(root, folder)):
            if not name.endswith("/") or selection.first_link(name):
                continue
            if selection.final_reason(name) or selection.dependency_reason(name):
                continue
            if selection.is_repository(name):
                clones.append(name)
            elif len(queue) < _MAX_FOLDERS:
                queue.append(name)
    return clones
