"""What a user should know about the query itself."""

import unicodedata

from sencs.search.evidence import Evidence
from sencs.search.wording import RECOGNISED_RANK

_NOT_ENGLISH = (
    "the query does not seem to be English, so it is matched by its words, not its meaning"
)
_FEWEST_WORDS = 3  # with fewer, unknown words are more likely names or slips


def on_language(evidence: Evidence) -> list[str]:
    query = evidence.query
    if any(it.verbatim for it in evidence.pasted.values()):
        return []  # it was found as it is
    letters = [letter for letter in query.text[:1000] if letter.isalpha()]
    other_script = sum(not unicodedata.name(letter, "").startswith("LATIN") for letter in letters)
    words = [word for word in query.wording.words if word.isalpha() and len(word) > 2]
    lexicon = evidence.bundle.lexicon
    unknown = sum(lexicon.term(word) >= min(RECOGNISED_RANK, len(lexicon)) for word in words)
    is_prose = len(query.text.split()) >= _FEWEST_WORDS and len(words) >= _FEWEST_WORDS
    is_foreign = 2 * other_script > len(letters) or (is_prose and 3 * unknown >= 2 * len(words))
    return [_NOT_ENGLISH] if is_foreign else []
