"""What a candidate is, whatever it says: its kind, its role and its size."""

from functools import partial

import numpy as np

from sencs.analysis import Role
from sencs.arrays import Mask
from sencs.search.evidence import Evidence
from sencs.search.signals.table import SignalTable, Values
from sencs.terms.packed import KINDS, Field

# The words with which a query asks for a role.
_ASKING = {
    Role.TEST: "test tests testcase unittest fixture fixtures mock mocks",
    Role.EXAMPLE: "example examples demo demos tutorial benchmark benchmarks",
    Role.GENERATED: "vendor vendored generated",
}

SIGNALS = SignalTable()
signal = SIGNALS.define


def is_kind(*kinds: str, evidence: Evidence) -> Mask:
    return np.isin(evidence.table["kind"], [KINDS.index(kind) for kind in kinds])


SIGNALS["function"] = lambda evidence: is_kind("function", "method", evidence=evidence)
SIGNALS["type"] = lambda evidence: is_kind("class", evidence=evidence)
SIGNALS["module"] = lambda evidence: is_kind("module", evidence=evidence)
SIGNALS["constant"] = lambda evidence: is_kind("constant", evidence=evidence)


def has_role(role: Role, evidence: Evidence) -> Mask:
    has = evidence.has_role(role)
    if role == Role.TEST:  # some tests stand beside the code, as Rust's do, and say so up front
        test, field = evidence.bundle.lexicon.term("test"), evidence.candidates.field
        has |= (field(Field.CODE)[:, 0] == test) & (field(Field.NAME)[:, 0] != test)
        has |= (field(Field.CONTAINER)[:, :2] == [test, 0]).all(axis=1)
    return has


for _role in Role:
    if _role != Role.PREAMBLE:
        SIGNALS[f"role: {str(_role.name).lower()}"] = partial(has_role, _role)


@signal("role: code")
def is_code(evidence: Evidence) -> Values:
    return (evidence.table["role"] == 0) & ~has_role(Role.TEST, evidence)


def unless_asked_for(role: Role, evidence: Evidence) -> Values:
    return 0 if _asks_for(role, evidence) else -1.0 * has_role(role, evidence)


SIGNALS["not a test"] = partial(unless_asked_for, Role.TEST)
SIGNALS["not an example"] = partial(unless_asked_for, Role.EXAMPLE)
SIGNALS["not vendored or generated"] = partial(unless_asked_for, Role.GENERATED)


@signal("the kind of file asked for")
def kind_of_file_asked_for(evidence: Evidence) -> Values:
    asked = [has_role(role, evidence) for role in _ASKING if _asks_for(role, evidence)]
    return np.any(asked, axis=0)


@signal("size of file")
def size_of_file(evidence: Evidence) -> Values:
    return np.log(np.diff(evidence.candidates.rows.siblings)[:, 0]) / 2


@signal("small file")
def small_file(evidence: Evidence) -> Values:
    return -np.log(np.diff(evidence.candidates.rows.siblings)[:, 0]) / 2


@signal("length of definition")
def length_of_definition(evidence: Evidence) -> Values:
    """In terms of its own, up to the length of a long function."""
    return np.log(evidence.definition_table["lengths"][:, Field.CODE].clip(4, 600) / 50) / 2


@signal("passage")
def passage(evidence: Evidence) -> Values:
    return evidence.table["part"] > 0


@signal("whole definition")
def whole_definition(evidence: Evidence) -> Values:
    return evidence.table["part"] == 0


@signal("undocumented")
def undocumented(evidence: Evidence) -> Values:
    """A doc gives more words to match, which is no reason to prefer its function."""
    return evidence.table["lengths"][:, Field.DOC] == 0


def _asks_for(role: Role, evidence: Evidence) -> bool:
    return not set(_ASKING[role].split()).isdisjoint(evidence.query.wording.words)
