"""How well a candidate matches the query's words as the guesser reads them, in their context."""

from collections.abc import Callable

from sencs.search.evidence import Evidence
from sencs.search.lines import best_of_each
from sencs.search.meanings import MeaningEvidence
from sencs.search.relevance import cosines
from sencs.search.signals.matching import soft_maximum
from sencs.search.signals.table import SignalTable, Values
from sencs.terms.packed import Field

SIGNALS = SignalTable()

Match = Callable[[Evidence, MeaningEvidence], Values]


def signal(name: str) -> Callable[[Match], Match]:
    def add(match: Match) -> Match:
        SIGNALS[f"meaning {name}"] = lambda it: match(it, it.meanings) if it.meanings else 0
        return match

    return add


@signal("anywhere")
def anywhere(_: Evidence, meanings: MeaningEvidence) -> Values:
    return meanings.share(meanings.anywhere)


@signal("in the code")
def in_the_code(_: Evidence, meanings: MeaningEvidence) -> Values:
    return meanings.share(meanings.in_code)


@signal("in the name")
def in_the_name(_: Evidence, meanings: MeaningEvidence) -> Values:
    return meanings.share(meanings.in_fields(Field.NAME, Field.CONTAINER))


@signal("in the path")
def in_the_path(_: Evidence, meanings: MeaningEvidence) -> Values:
    return meanings.share(meanings.in_fields(Field.FILE, Field.FOLDER))


@signal("in the name, path and summary")
def in_the_heading(_: Evidence, meanings: MeaningEvidence) -> Values:
    return meanings.share(meanings.in_fields(Field.NAME, Field.SUMMARY))


@signal("in three lines")
def in_three_lines(evidence: Evidence, meanings: MeaningEvidence) -> Values:
    shares = meanings.share(meanings.lines.with_neighbours())
    return best_of_each(shares, meanings.lines.owners, len(evidence))


@signal("in the file")
def in_the_file(evidence: Evidence, meanings: MeaningEvidence) -> Values:
    """Each word may be matched by another of the file's candidates."""
    files = evidence.same_file.argmax(axis=1)
    return meanings.share(best_of_each(meanings.anywhere, files, len(evidence))[files])


@signal("of the file's best")
def of_the_files_best(evidence: Evidence, meanings: MeaningEvidence) -> Values:
    return soft_maximum(evidence.same_file, meanings.share(meanings.anywhere), temperature=0.04)


@signal("of the whole definition")
def of_the_whole_definition(evidence: Evidence, meanings: MeaningEvidence) -> Values:
    return cosines(
        evidence.snapshot.vectors(evidence.candidates.definitions), meanings.guess.vector
    )
