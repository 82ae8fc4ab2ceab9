"""Decides which `@constant` captures are definitions, so that queries can capture them broadly."""

from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate

from sencs.analysis.extents import first_inside
from sencs.analysis.language import Captures
from sencs.analysis.masks import Extent

# A binding inside one of these is a local variable.
_LOCAL_SCOPES = ("function", "prototype", "closure", "loop")


def without_false_constants(captures: Captures) -> Captures:
    """Drops each constant that is a local variable, or that names a function or a type."""
    if not captures["constant"]:
        return captures
    names = captures["name"]
    taken = _names_of_functions_and_types(captures)
    is_local = _inside_any([extent for kind in _LOCAL_SCOPES for extent in captures[kind]])
    constants, local_names = [], set()
    for constant in captures["constant"]:
        name = first_inside(constant, names)
        if name is None or name in taken:
            continue
        if is_local(constant):
            local_names.add(name)
        else:
            constants.append(constant)
    kept = captures.copy()
    kept["constant"] = constants
    kept["name"] = [name for name in names if name not in local_names]
    return kept


def _names_of_functions_and_types(captures: Captures) -> set[Extent]:
    names = set()
    for kind in ("function", "prototype", "class"):
        for definition in captures[kind]:
            name = first_inside(definition, captures["name"])
            body = first_inside(definition, captures["body"])
            # In `typedef struct { int x; } Point`, the first name is a field's.
            if name and not (body and body[0] <= name[0]):
                names.add(name)
    return names


def _inside_any(extents: list[Extent]) -> Callable[[Extent], bool]:
    """A test of whether one of the extents holds another."""
    ordered = sorted(extents)
    starts = [start for start, _ in ordered]
    furthest_ends = [0, *accumulate((end for _, end in ordered), max)]
    return lambda inner: inner[1] <= furthest_ends[bisect_right(starts, inner[0])]
