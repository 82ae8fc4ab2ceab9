"""How well a candidate matches the query. More of any of these can only raise its score."""

import numpy as np

from sencs.arrays import Mask, Scores
from sencs.search.evidence import Evidence
from sencs.search.pasted import Pasted
from sencs.search.relevance import cosines
from sencs.search.signals.table import SignalTable, Values
from sencs.search.wording import MAX_WORDS
from sencs.terms.packed import KINDS, Field, name_hash

SIGNALS = SignalTable()
signal = SIGNALS.define


@signal("cross-encoder")
def cross_encoder(evidence: Evidence) -> Values:
    return evidence.words.cross


@signal("vector")
def vector(evidence: Evidence) -> Values:
    return cosines(evidence.vectors, evidence.query.wording.vector)


@signal("words")
def words(evidence: Evidence) -> Values:
    return evidence.query.wording.bm25[evidence.candidates.units]


# The file, and the other passages of the definition


@signal("words in file")
def words_in_file(evidence: Evidence) -> Values:
    return evidence.words.share(evidence.words.pairing.counts[:, :, 1])


@signal("best of file")
def best_of_file(evidence: Evidence) -> Values:
    return soft_maximum(evidence.same_file, evidence.words.first_stage, temperature=0.1)


@signal("rest of file")
def rest_of_file(evidence: Evidence) -> Values:
    cross = evidence.words.cross
    return soft_maximum(evidence.same_file, cross - cross.max(), temperature=2) / 2


@signal("best of definition")
def best_of_definition(evidence: Evidence) -> Values:
    return soft_maximum(evidence.same_definition, evidence.words.first_stage, temperature=0.1)


@signal("rest of definition")
def rest_of_definition(evidence: Evidence) -> Values:
    cross = evidence.words.cross
    return soft_maximum(evidence.same_definition, cross - cross.max(), temperature=2) / 2


# The path and the name


@signal("file name")
def file_name(evidence: Evidence) -> Values:
    return _of_field(evidence, Field.FILE) * _of_query(evidence, Field.FILE) ** 0.5


@signal("whole file name")
def whole_file_name(evidence: Evidence) -> Values:
    return _of_field(evidence, Field.FILE) == 1


@signal("folder")
def folder(evidence: Evidence) -> Values:
    return _of_query(evidence, Field.FOLDER)


@signal("path, by nearest words")
def path_by_nearest_words(evidence: Evidence) -> Values:
    return evidence.words.share(evidence.words.in_fields(Field.FILE, Field.FOLDER))


@signal("name covered")
def name_covered(evidence: Evidence) -> Values:
    return _of_field(evidence, Field.NAME) * _of_query(evidence, Field.NAME) ** 0.5


@signal("name, by nearest words")
def name_by_nearest_words(evidence: Evidence) -> Values:
    return evidence.words.share(evidence.words.in_fields(Field.NAME, Field.FILE))


@signal("name spelled out")
def name_spelled_out(evidence: Evidence) -> Values:
    query, table = evidence.query, evidence.table
    spelled = [name_hash(name) for name in ("".join(query.wording.words), *query.identifiers)]
    return np.isin(table["name"], spelled) & (table["kind"] != KINDS.index("module"))


@signal("container covered")
def container_covered(evidence: Evidence) -> Values:
    return _of_field(evidence, Field.CONTAINER)


# How much of the query the unit holds, and how closely together


@signal("query covered")
def query_covered(evidence: Evidence) -> Values:
    return evidence.words.share(evidence.words.pairing.counts[:, :, 0] > 0)


@signal("query covered, by nearest words")
def query_covered_by_nearest_words(evidence: Evidence) -> Values:
    words = evidence.words
    return words.share(np.maximum(words.in_code, words.in_fields(Field.NAME, Field.DOC)))


@signal("one line")
def one_line(evidence: Evidence) -> Values:
    return evidence.words.best_line(evidence.words.lines.similarity == 1)


@signal("one line, by nearest words")
def one_line_by_nearest_words(evidence: Evidence) -> Values:
    return evidence.words.best_line(evidence.words.lines.similarity)


@signal("three lines and the path")
def three_lines_and_the_path(evidence: Evidence) -> Values:
    words = evidence.words
    around = words.in_fields(Field.NAME, Field.FOLDER)
    window = np.maximum(words.lines.with_neighbours(), around[words.lines.owners])
    return np.maximum(words.best_line(window), words.share(around))


# Pasted text


@signal("phrase")
def phrase(evidence: Evidence) -> Values:
    """The longest run of the query's words, as a share of the query."""
    length = max(1, min(len(evidence.query.whole_words), MAX_WORDS))
    return (evidence.phrase_lengths / length).clip(max=1) ** 2


@signal("long phrase")
def long_phrase(evidence: Evidence) -> Values:
    return np.log(evidence.phrase_lengths.clip(2, 12) / 2)


@signal("verbatim")
def verbatim(evidence: Evidence) -> Values:
    return [it.verbatim == 1 for it in _pasted(evidence)]


@signal("verbatim but for case")
def verbatim_but_for_case(evidence: Evidence) -> Values:
    return [it.verbatim > 0 for it in _pasted(evidence)]


@signal("its strings in the query")
def its_strings_in_the_query(evidence: Evidence) -> Values:
    return [it.string**2 for it in _pasted(evidence)]


@signal("uses a matching message")
def uses_a_matching_message(evidence: Evidence) -> Values:
    uses = map(evidence.candidates.key_uses.get, evidence.candidates.units.tolist())
    return [use.strength**2 if use else 0 for use in uses]


def soft_maximum(groups: Mask, scores: Scores, temperature: float) -> Scores:
    """For each candidate, a little more than the best score in its group, the more the more tie."""
    sums = (groups * np.exp(scores.astype(np.float64) / temperature)).sum(axis=1)
    highest: Scores = np.log(sums + 1e-9) * temperature
    return highest


def _of_field(evidence: Evidence, field: Field) -> Scores:
    """How much of the field the query holds."""
    terms = evidence.candidates.field(field)
    held = (terms[:, :, None] == evidence.query.wording.terms).any(axis=2)
    share: Scores = held.sum(axis=1) / np.count_nonzero(terms, axis=1).clip(1)
    return share


def _of_query(evidence: Evidence, field: Field) -> Scores:
    """How much of the query the field holds."""
    terms = evidence.candidates.field(field)
    return evidence.words.share((terms[:, :, None] == evidence.query.wording.terms).any(axis=1))


def _pasted(evidence: Evidence) -> list[Pasted]:
    nothing = Pasted()
    return [evidence.pasted.get(row, nothing) for row in range(len(evidence))]
