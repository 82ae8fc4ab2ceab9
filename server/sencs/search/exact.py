"""A quoted query: every definition that holds the text, and no other.

The postings say which files may hold it, and those files are then read.
"""

import re
from collections.abc import Iterator
from itertools import chain

import numpy as np

from sencs.analysis import Role, Span
from sencs.arrays import Ids, Mask
from sencs.index.snapshot import Snapshot
from sencs.search.hits import Hit
from sencs.search.places import Definitions
from sencs.search.texts import Texts
from sencs.terms.lexicon import Lexicon
from sencs.terms.packed import KINDS, name_hash
from sencs.terms.words import is_word_edge, runs_of_letters

_RUNS_USED = 3  # the longest ones narrow the files enough
_LONGEST_RUN = 64
# Files come in this order, after plain code.
_LATER_ROLES = (
    Role.TEMPLATE | Role.STYLE | Role.CONFIGURATION | Role.MESSAGES | Role.MIGRATION,
    Role.TEST | Role.EXAMPLE | Role.PROSE,
    Role.GENERATED | Role.TRANSLATION | Role.DATA,
)
_NAMED_SCORE, _HOLDS_SCORE = 2.0, 1.0


def quoted_text(query: str) -> str | None:
    """What lies between the quotes, if they enclose the whole query."""
    query = query.strip()
    if len(query) < 3 or query[0] != '"' or query[-1] != '"':
        return None
    # `"one" and "two"` is two quotations, while `"name="value""` is one.
    is_several = re.match(r'"[^"]*[^"\s]"\s[^"]*(?<=\s)"[^"\s]', query)
    return None if is_several or not query[1:-1].strip() else query[1:-1]


def find_exact(
    snapshot: Snapshot, lexicon: Lexicon, texts: Texts, text: str, limit: int
) -> list[Hit]:
    if not snapshot.size:
        return []
    pattern = re.compile(re.escape(text.replace("\r\n", "\n")), re.IGNORECASE)
    files = _by_role(snapshot, _candidate_files(snapshot, lexicon, text))
    holders = (hit for first in files for hit in _holders(snapshot, texts, first, pattern))
    hits: dict[int, Hit] = {}
    for hit in chain(_named(snapshot, text), holders):
        hits.setdefault(hit.unit, hit)
        if len(hits) == limit:
            break
    return list(hits.values())


def _named(snapshot: Snapshot, text: str) -> Iterator[Hit]:
    """The definitions of that name, those spelled just so first."""
    units = snapshot.named([name_hash(text)])
    table = snapshot.table(units)
    units = units[(table["part"] == 0) & (table["kind"] != KINDS.index("module"))]
    names = {unit: snapshot.label(unit).name for unit in _by_role(snapshot, units)}
    for unit in sorted(names, key=lambda unit: names[unit] != text):
        if names[unit].lower() == text.lower():
            yield Hit(unit, _NAMED_SCORE)


def _candidate_files(snapshot: Snapshot, lexicon: Lexicon, text: str) -> Ids:
    """The first unit of each file that has an eligible unit and may hold the text."""

    def files_of(units: Mask) -> Ids:
        return np.unique(snapshot.siblings(np.flatnonzero(units))[:, 0])

    runs = {run.casefold() for run in runs_of_letters(text) if len(run) <= _LONGEST_RUN}
    longest = sorted(runs, key=lambda run: (-len(run), run))[:_RUNS_USED]
    holding = [files_of(_may_hold(snapshot, lexicon, run)) for run in longest]
    files = holding[0] if holding else files_of(snapshot.eligible)
    for others in holding[1:]:
        files = np.intersect1d(files, others)
    bounds = snapshot.siblings(files).tolist()
    return files[[snapshot.eligible[start:stop].any() for start, stop in bounds]]


def _may_hold(snapshot: Snapshot, lexicon: Lexicon, run: str) -> Mask:
    """The units whose words can spell a run of letters, however a change of case may cut it."""
    cuts = [(start, stop) for start in range(len(run)) for stop in range(start + 1, len(run) + 1)]
    terms = np.array([lexicon.term(run[start:stop]) for start, stop in cuts], np.uint32)
    spell_up_to = {0: np.ones(snapshot.size, np.bool_)}
    for start in range(len(run)):
        if start not in spell_up_to:
            continue
        from_here = [place for place, cut in enumerate(cuts) if cut[0] == start]
        spelling = spell_up_to.pop(start)
        for exact_only in False, True:
            found = snapshot.matches(terms[from_here], exact_only=exact_only)
            for stop, (units, _) in enumerate(found, start + 1):
                if len(units := units[spelling[units]]):
                    spell_up_to.setdefault(stop, np.zeros(snapshot.size, np.bool_))[units] = True
    return spell_up_to.get(len(run), np.zeros(snapshot.size, np.bool_))


def _by_role(snapshot: Snapshot, units: Ids) -> list[int]:
    units = snapshot.in_source_order(units)
    roles, ranks = snapshot.table(units)["role"], np.zeros(len(units), np.int64)
    for rank, later in enumerate(_LATER_ROLES, 1):
        ranks[roles & int(later) > 0] = rank
    ordered: list[int] = units[np.argsort(ranks, kind="stable")].tolist()
    return ordered


def _holders(
    snapshot: Snapshot, texts: Texts, first_unit: int, pattern: re.Pattern[str]
) -> Iterator[Hit]:
    """For each occurrence in one file, the innermost definition around it."""
    definitions = None
    for focus in _occurrences(texts.text(first_unit), pattern):
        if definitions is None:
            (bounds,) = snapshot.siblings(np.array([first_unit]))
            definitions = Definitions(snapshot, range(*bounds))
        unit = definitions.innermost(focus.line, focus.column)
        # What lies between a notebook's cells is JSON and outputs, which are never searched.
        if unit is None and texts.path(first_unit).suffix != ".ipynb":
            unit = definitions.documented_after(focus.line, focus.column)
        if unit is not None and snapshot.eligible[unit]:
            yield Hit(unit, _HOLDS_SCORE, focus=focus)


def _occurrences(text: str, pattern: re.Pattern[str]) -> Iterator[Span]:
    """Those that start and end at the edges of words, each cut to its first line."""
    line = counted = offset = 0
    while found := pattern.search(text, offset):
        offset = found.start() + 1
        if is_word_edge(text, found.start()) and is_word_edge(text, found.end()):
            start = found.end() - len(found[0].lstrip())
            line, counted = line + text.count("\n", counted, start), start
            column = start - text.rfind("\n", 0, start) - 1
            yield Span(line, column, line, column + len(found[0].lstrip().partition("\n")[0]))
