"""A quoted query: every definition that holds the text, and no other.

The postings say which files may hold it, and those files are then read.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain

import numpy as np

from sencs.analysis import Role, Span, notebook
from sencs.arrays import Ids, Mask, Terms
from sencs.index.snapshot import Snapshot
from sencs.search.hits import Hit
from sencs.search.places import Definitions
from sencs.search.texts import Texts, one_line_end
from sencs.terms.lexicon import Lexicon
from sencs.terms.packed import KINDS, name_hash
from sencs.terms.words import is_word_edge, runs_of_letters

_RUNS_USED = 3  # the longest ones narrow the files enough
_LONGEST_RUN = 64
_LONGEST_DOC_LINE = 1_000
_COMMENT_START = re.compile(r"\s*(?:/[/*]|[*#]|--|\(\*|\{-|<#|@(?:doc|typedoc)\b)")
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
    sought = _lower(one_line_end(text))
    files = _by_role(snapshot, _candidate_files(snapshot, lexicon, text))
    holders = (hit for first in files for hit in _holders(snapshot, lexicon, texts, first, sought))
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
    snapshot: Snapshot, lexicon: Lexicon, texts: Texts, first_unit: int, sought: str
) -> Iterator[Hit]:
    """For each occurrence in one file, the definition that it belongs to."""
    definitions, previous = None, None
    lines: Sequence[str] = ()
    for focus in _occurrences_in_file(texts, first_unit, sought):
        if definitions is None:
            (bounds,) = snapshot.siblings(np.array([first_unit]))
            definitions = Definitions(snapshot, range(*bounds))
            lines = texts.lines(first_unit)
        place = focus.line, definitions.stretch(focus.line, focus.column)
        if place == previous:
            continue
        previous = place
        unit = definitions.innermost(focus.line, focus.column)
        # A doc comment lies before its definition: between two others, or in the type around it.
        if documented := definitions.documented_after(focus.line, focus.column):
            following, doc = documented
            line = lines[focus.line] if focus.line < len(lines) else ""
            if unit is None or _is_part_of(doc, lexicon, line):
                unit = following
        if unit is not None and snapshot.eligible[unit]:
            yield Hit(unit, _HOLDS_SCORE, focus=focus)


def _is_part_of(doc: Terms, lexicon: Lexicon, line: str) -> bool:
    """Whether a line is a comment whose words stand in a doc. The index keeps no doc's place."""
    if len(line) > _LONGEST_DOC_LINE or not _COMMENT_START.match(line):
        return False
    terms = lexicon.pack(line.encode(errors="replace"))
    return bool(terms) and terms in doc.tobytes()


def _occurrences_in_file(texts: Texts, unit: int, sought: str) -> Iterator[Span]:
    """A notebook's code is searched as it reads in its cells, without the escapes of JSON."""
    text = texts.text(unit)
    if texts.path(unit).suffix.lower() == ".ipynb":
        with suppress(ValueError):  # a damaged one is searched as plain text
            notebook.kernel_language(text)
            cells = notebook.code_cells(text)
            return (cell.locate(span) for cell in cells for span in _occurrences(cell.text, sought))
    return _occurrences(text, sought)


def _occurrences(text: str, sought: str) -> Iterator[Span]:
    """Those that start and end at the edges of words, each cut to its first line."""
    text = one_line_end(text)
    lowered = _lower(text)
    indent = len(sought) - len(sought.lstrip())
    width = len(sought.lstrip().partition("\n")[0])
    line = line_start = counted = offset = 0
    while (found := lowered.find(sought, offset)) >= 0:
        offset = found + 1
        if is_word_edge(text, found) and is_word_edge(text, found + len(sought)):
            start, offset = found + indent, found + len(sought)
            line += text.count("\n", counted, start)
            line_start = text.rfind("\n", counted, start) + 1 or line_start
            counted, column = start, start - line_start
            yield Span(line, column, line, column + width)


def _lower(text: str) -> str:
    """Unlike `str.lower`, it keeps every offset and pays no heed to where a sigma stands."""
    return text.replace("İ", "I").lower().replace("ς", "σ")  # noqa: RUF001
