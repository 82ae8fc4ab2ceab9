"""Signals from the rest of a long query, and from the names, paths and stack frames in any."""

import numpy as np

from sencs.arrays import Mask, Scores
from sencs.search.evidence import Evidence
from sencs.search.mentions import Frame, shared_ending
from sencs.search.pairing import spread_in_files
from sencs.search.relevance import cosines
from sencs.search.signals.matching import soft_maximum
from sencs.search.signals.table import SignalTable, Values
from sencs.terms.packed import KINDS, name_hash

_TERMS_IN_FILES = 200  # the weightiest of a report
_FRAMES = 200  # the innermost
_PATHS = 500

SIGNALS = SignalTable()
signal = SIGNALS.define


@signal("words of the report")
def words_of_the_report(evidence: Evidence) -> Values:
    report = evidence.query.report
    return report.bm25[evidence.candidates.units] if report else 0


@signal("words of the report in definition")
def words_of_the_report_in_definition(evidence: Evidence) -> Values:
    report = evidence.query.report
    return report.bm25[evidence.candidates.definitions] if report else 0


@signal("words of the report in file")
def words_of_the_report_in_file(evidence: Evidence) -> Values:
    if not (report := evidence.query.report):
        return 0
    chosen = np.argsort(-report.weights, kind="stable")[:_TERMS_IN_FILES]
    terms = [report.matches[place] for place in chosen]
    spread = spread_in_files(terms, evidence.candidates.rows.siblings)
    scores: Scores = (spread * report.weights[chosen]).sum(axis=1)
    return scores / max(scores.max(), 1e-6)


@signal("best of file for the report")
def best_of_file_for_the_report(evidence: Evidence) -> Values:
    if not (report := evidence.query.report):
        return 0
    return soft_maximum(evidence.same_file, report.bm25[evidence.candidates.units], 0.15)


@signal("best sentence")
def best_sentence(evidence: Evidence) -> Values:
    return _sentence_cosines(evidence).max(axis=1)


@signal("all sentences")
def all_sentences(evidence: Evidence) -> Values:
    return _sentence_cosines(evidence).mean(axis=1)


@signal("name mentioned")
def name_mentioned(evidence: Evidence) -> Values:
    """A name that many candidates share says less."""
    names = evidence.table["name"]
    mentions = np.array([evidence.query.mentions.names[name] for name in names.tolist()])
    namesakes = ((names[:, None] == names) & ~evidence.same_definition).sum(axis=1)
    return np.log1p(mentions.clip(max=4)) * _has_own_name(evidence) / np.sqrt(1 + namesakes / 2)


@signal("name in the title")
def name_in_the_title(evidence: Evidence) -> Values:
    names = evidence.query.mentions.title_names
    return [name in names for name in evidence.table["name"].tolist()] & _has_own_name(evidence)


@signal("container mentioned")
def container_mentioned(evidence: Evidence) -> Values:
    if not (names := evidence.query.mentions.names):
        return 0
    containers = (evidence.snapshot.label(unit).container for unit in evidence.candidates.units)
    return [bool(container) and name_hash(container) in names for container in containers]


@signal("path mentioned")
def path_mentioned(evidence: Evidence) -> Values:
    """As a file, as a dotted module, or by a name that is also the file's."""
    mentions = evidence.query.mentions
    if not (mentions.paths or mentions.names):
        return 0

    def strength(path: str) -> float:
        module = path.rpartition(".")[0].removesuffix("/__init__").removesuffix("/index")
        ending = "/" + "/".join(module.split("/")[-2:]) + "/"
        paths = mentions.paths[:_PATHS]
        if any(shared_ending(path, it) or ending in f"/{it}/" for it in paths):
            return 1.0
        return 0.5 * (name_hash(module.rpartition("/")[2]) in mentions.names)

    strengths = {path: strength(path) for path in {file.path for file in evidence.files}}
    return [strengths[file.path] for file in evidence.files]


@signal("in a stack frame")
def in_a_stack_frame(evidence: Evidence) -> Values:
    return _frame_depths(evidence) < np.inf


@signal("in an inner stack frame")
def in_an_inner_stack_frame(evidence: Evidence) -> Values:
    return 1 / (1 + _frame_depths(evidence))


def _has_own_name(evidence: Evidence) -> Mask:
    """A block of loose code is named for its file."""
    has: Mask = evidence.table["kind"] != KINDS.index("module")
    return has


def _sentence_cosines(evidence: Evidence) -> Scores:
    report = evidence.query.report
    if report and len(report.sentences):
        return cosines(evidence.vectors, report.sentences)
    return np.zeros((len(evidence), 1), np.float32)


def _frame_depths(evidence: Evidence) -> Scores:
    """How many frames of the candidates lie further in than each one's; infinite if it has none."""

    def is_in(frame: Frame, row: int) -> bool:
        definition = evidence.definition_table[row]
        first, _, last, _ = definition["range"]
        is_function = KINDS[definition["kind"]] in ("function", "method")
        # The report may be of another version, so a name counts wherever it now stands.
        is_named = is_function and int(definition["name"]) in frame.names
        return is_named or (KINDS[definition["kind"]] != "class" and first <= frame.line <= last)

    depths, depth = np.full(len(evidence), np.inf, np.float32), 0
    for frame in evidence.query.mentions.frames[:_FRAMES]:
        in_file = (
            row for row, it in enumerate(evidence.files) if shared_ending(it.path, frame.path)
        )
        if rows := [row for row in in_file if is_in(frame, row)]:
            depths[rows] = np.minimum(depths[rows], depth)
            depth += 1
    return depths
