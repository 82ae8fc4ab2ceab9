"""Links a message that matches the query to the code that uses its key."""

from functools import reduce
from typing import NamedTuple

import numpy as np

from sencs.analysis import Role
from sencs.arrays import Ids, Terms
from sencs.index.snapshot import Snapshot
from sencs.search.wording import Wording
from sencs.terms.packed import Field

_MESSAGES = 3  # the best of them are followed
_USERS = 6  # of each
_USERS_READ = 30
_LEAST_STRENGTH = 0.3
_CODE_TERMS = 600
_WIDTHS = [{Field.FOLDER: 0, Field.DOC: 0, Field.CODE: 0}.get(field, 32) for field in Field]


class KeyUse(NamedTuple):
    strength: float  # how well the message matches the query, up to 1
    line: int  # from the first of the unit


def key_uses(snapshot: Snapshot, wording: Wording, found: Ids) -> dict[int, KeyUse]:
    """For the best messages among the `found` units, which are in source order."""
    messages = found[snapshot.table(found)["role"] & int(Role.MESSAGES) > 0]
    if not len(messages):
        return {}
    fields = np.split(snapshot.rows(messages, _WIDTHS).terms, np.cumsum(_WIDTHS)[:-1], axis=1)
    same = fields[Field.SUMMARY][:, :, None] == wording.terms  # [messages, words, query's terms]
    of_query = same.any(axis=1) @ wording.weights
    of_message = same.any(axis=2).sum(axis=1) / np.count_nonzero(
        fields[Field.SUMMARY], axis=1
    ).clip(1)
    strengths = (of_query * of_message) ** 0.5

    uses: dict[int, KeyUse] = {}
    for row in np.argsort(-strengths, kind="stable")[:_MESSAGES]:
        if strengths[row] >= _LEAST_STRENGTH:
            name, container, file = (terms[row][terms[row] > 0] for terms in fields[:3])
            for unit, line in _users(snapshot, name, container if len(container) else file).items():
                uses.setdefault(unit, KeyUse(float(strengths[row]), line))
    return uses


def _users(snapshot: Snapshot, name: Terms, parent: Terms) -> dict[int, int]:
    """The units that spell a key, and the line of each. `auth.failed` is tried before `failed`."""
    keys = [np.concatenate([parent[-1:], name]), name] if len(name) else []
    for key in keys:
        if len(key) > 1 and (users := _spelling(snapshot, key)):
            return users
    return {}


def _spelling(snapshot: Snapshot, key: Terms) -> dict[int, int]:
    matches = sorted(snapshot.matches(np.unique(key)), key=lambda it: len(it.units))
    units = reduce(_intersect, (it.units for it in matches))
    units = units[snapshot.eligible[units]]
    units = units[snapshot.table(units)["role"] & int(Role.MESSAGES | Role.PROSE) == 0]
    impacts = sum(it.impacts[it.units.searchsorted(units)].astype(np.int64) for it in matches)
    units = snapshot.in_source_order(snapshot.top(units, np.asarray(impacts), _USERS_READ))

    code = snapshot.code(units, _CODE_TERMS)
    starts = np.arange(max(0, len(code.terms) - len(key) + 1))
    for offset, term in enumerate(key):
        starts = starts[code.terms[starts + offset] == term]
    starts = starts[code.lines[starts] == code.lines[starts + len(key) - 1]]
    users: dict[int, int] = {}
    for start in starts.tolist():
        if len(users) < _USERS:
            users.setdefault(int(units[code.owners[start]]), int(code.lines[start]))
    return users


def _intersect(few: Ids, many: Ids) -> Ids:
    """Of two ascending arrays, the second no shorter than the first."""
    shared: Ids = few[many[many.searchsorted(few).clip(max=len(many) - 1)] == few]
    return shared
