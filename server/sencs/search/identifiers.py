"""A rule that is set by hand: a query that is one identifier finds its definitions first."""

import numpy as np

from sencs.analysis import Role
from sencs.index.snapshot import Snapshot
from sencs.search.query import Query
from sencs.terms.packed import KINDS, Label, name_hash
from sencs.terms.words import name_key

SPELLED_SO = 3  # the tiers above this one are for names that are spelled just as the query is


def exact_names(snapshot: Snapshot, query: Query, count: int) -> dict[int, int]:
    """The definitions of the identifier, each with its tier, from 1. A higher tier comes first.

    Those spelled just so come before those in another case style, and within each of the two,
    a function or a type comes first, then a constant, then a key of settings or messages.
    """
    if not query.symbol:
        return {}
    container, name = query.symbol
    units = snapshot.named([name_hash(name), name_hash(query.text)])  # a key may have dots in it
    table = snapshot.table(units)
    units = units[(table["part"] == 0) & (table["kind"] != KINDS.index("module"))]
    units = snapshot.top(units, query.wording.bm25[units], 2 * count)
    is_plain_word = query.text.isalpha() and query.text[1:].islower()

    tiers = {}
    for unit, row, file in zip(
        units.tolist(), snapshot.table(units), snapshot.files(units), strict=True
    ):
        label = snapshot.label(unit)
        is_spelled_so = query.text == label.name or (
            label.name.lstrip("$@") == name.lstrip("$@")
            and (container is None or label.container.rpartition(".")[2] == container)
        )
        is_constant = KINDS[row["kind"]] == "constant"
        is_key = is_constant and bool(row["role"] & np.uint32(Role.CONFIGURATION | Role.MESSAGES))
        if is_plain_word and is_constant:
            # Any common word names some field or key, and whoever types it seldom means those.
            if is_spelled_so and not row["role"] & np.uint32(Role.MESSAGES):
                tiers[unit] = 1 + (not is_key)
        elif is_spelled_so or _is_named(label, file.path, container, name, query.text):
            tiers[unit] = 1 + (not is_key) + (not is_constant) + SPELLED_SO * is_spelled_so
    return tiers


def _is_named(label: Label, path: str, container: str | None, name: str, whole: str) -> bool:
    """In any case style. A module's file may stand for the container."""
    owners = name_key(label.container), name_key(path.rpartition(".")[0])
    is_owned = not container or any(owner.endswith(name_key(container)) for owner in owners)
    key = name_key(label.name)
    return (key == name_key(name) and is_owned) or key == name_key(whole)
