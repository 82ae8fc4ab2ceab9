"""Groups of near-copies: read each function, find likely pairs by hashing, and compare those."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel

from sencs.analysis import Role, Span
from sencs.analysis.lexemes import lexemes
from sencs.arrays import Ids
from sencs.errors import EngineError
from sencs.index.snapshot import Snapshot
from sencs.results import LEAST_THRESHOLD, Duplicates, Filters, Group
from sencs.search.hits import Hit, present
from sencs.search.minhash import buckets
from sencs.search.scope import Scope
from sencs.search.texts import Texts
from sencs.terms.packed import KINDS

MIN_LINES = 6
_MIN_TOKENS = 15  # with fewer it is a stub, whatever comments it has
_NOT_MAINTAINED = Role.GENERATED | Role.MIGRATION | Role.DATA
_VERBATIM_SHARE = 0.1  # of the score, so that only an exact copy gets 1
_COMPARISONS = 10  # the most for one function


class _Function(NamedTuple):
    unit: int
    file: int
    span: Span
    verbatim: "array[int]"  # its tokens, as numbers
    neutral: "array[int]"

    def holds(self, other: "_Function") -> bool:
        own, its = self.span, other.span
        return self.file == other.file and own[:2] <= its[:2] and its[2:] <= own[2:]


class _Member(NamedTuple):
    function: _Function
    score: float  # its likeness to the first of its group


def find_duplicates(scope: Scope, threshold: float, filters: Filters, tests: bool) -> Duplicates:
    if not LEAST_THRESHOLD <= threshold <= 1:
        raise EngineError(f"the threshold must be from {LEAST_THRESHOLD} to 1")
    snapshot, notes = scope.snapshot(filters)
    texts = Texts(snapshot)
    left_out = _NOT_MAINTAINED if tests else _NOT_MAINTAINED | Role.TEST
    functions = list(_read(snapshot, texts, _function_units(snapshot, left_out)))
    clusters = _without_nested(_cluster(functions, threshold)) if functions else []
    groups = _present(snapshot, texts, clusters)
    snapshot.release()
    return Duplicates(groups, scope.is_complete, (*notes, *scope.notes()))


def _function_units(snapshot: Snapshot, left_out: Role) -> Ids:
    units = np.flatnonzero(snapshot.eligible)
    table = snapshot.table(units)
    wanted = np.isin(table["kind"], [KINDS.index("function"), KINDS.index("method")])
    wanted &= (table["part"] == 0) & (table["role"] & int(left_out) == 0)
    wanted &= table["range"][:, 2] - table["range"][:, 0] + 1 >= MIN_LINES
    return snapshot.in_source_order(units[wanted])


def _read(snapshot: Snapshot, texts: Texts, units: Ids) -> Iterator[_Function]:
    """The index keeps words and not tokens, so the files are read."""
    number_of = defaultdict[str, int](count().__next__).__getitem__
    spans, files = snapshot.table(units)["range"].tolist(), snapshot.siblings(units)[:, 0].tolist()
    rows = zip(units.tolist(), map(Span._make, spans), files, snapshot.files(units), strict=True)
    source: Sequence[str] = ()
    loaded = None
    for unit, span, file, info in rows:
        if file != loaded:
            source, loaded = texts.lines(unit), file
        code = "\n".join(source[span.line : span.end_line + 1])[span.column :]
        tokens = lexemes(code, info.language, snapshot.label(unit).name)
        if len(tokens.neutral) >= _MIN_TOKENS:
            verbatim, neutral = (array("I", map(number_of, spelling)) for spelling in tokens)
            yield _Function(unit, file, span, verbatim, neutral)


def _cluster(functions: Sequence[_Function], threshold: float) -> list[list[_Member]]:
    """Each function joins the group whose first member it is most like, or starts one.

    So a chain of small changes never links two functions that have little in common.
    """
    all_buckets = buckets([np.frombuffer(function.neutral, np.uint32) for function in functions])
    leader_in = np.full(all_buckets.size, -1, np.int32)  # of the latest group in each bucket
    groups: dict[int, list[_Member]] = {}
    for number, (function, own) in enumerate(zip(functions, all_buckets, strict=True)):
        met = Counter(leader for leader in leader_in[own].tolist() if leader >= 0)
        scored = [
            (_likeness(functions[leader], function, threshold), leader)
            for leader, _ in met.most_common(_COMPARISONS)
        ]
        score, leader = max(scored, default=(0, number))
        if score < threshold:
            score, leader = 1, number
        groups.setdefault(leader, []).append(_Member(function, score))
        leader_in[own] = leader
    return [group for group in groups.values() if len(group) > 1]


def _likeness(one: _Function, other: _Function, threshold: float) -> float:
    """The share of their tokens that line up, or 0 if that is surely below the threshold."""
    least = (threshold - _VERBATIM_SHARE) / (1 - _VERBATIM_SHARE) - 0.001
    neutral = Indel.normalized_similarity(one.neutral, other.neutral, score_cutoff=least)
    if not neutral or one.holds(other) or other.holds(one):
        return 0
    verbatim = Indel.normalized_similarity(one.verbatim, other.verbatim)
    return round((1 - _VERBATIM_SHARE) * neutral + _VERBATIM_SHARE * verbatim, 4)


def _without_nested(clusters: list[list[_Member]]) -> list[list[_Member]]:
    """Leaves out the inner functions of copies, since they say nothing new."""
    outermost: list[_Function] = []
    inner = set()
    copies = (member.function for cluster in clusters for member in cluster)
    for function in sorted(copies, key=lambda it: (it.file, it.span)):
        if outermost and outermost[-1].holds(function):
            inner.add(function.unit)
        else:
            outermost.append(function)
    return [it for it in clusters if any(member.function.unit not in inner for member in it)]


def _present(snapshot: Snapshot, texts: Texts, clusters: list[list[_Member]]) -> list[Group]:
    """Those with the most repeated lines come first."""
    # In the order of the files, so that each is read once.
    hits = sorted(Hit(it.function.unit, it.score) for cluster in clusters for it in cluster)
    results = {hit.unit: present(snapshot, texts, [hit]) for hit in hits}
    groups = []
    for cluster in clusters:
        members = [result for it in cluster for result in results[it.function.unit]]
        if len(members) > 1:
            groups.append(Group(min(member.score for member in members), members))
    return sorted(groups, key=lambda group: -group.repeated_lines)
