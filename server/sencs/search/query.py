"""The first step: all that can be learned from the text of a query."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sencs.arrays import Terms
from sencs.encoder import Encoder, Guess
from sencs.index.snapshot import Snapshot
from sencs.search.guesses import guess_words
from sencs.search.mentions import Mentions, find_mentions
from sencs.search.report import Report, read_report, title_of
from sencs.search.wording import MAX_WORDS, Wording, read_wording
from sencs.terms.words import split

_LONGEST_SYMBOL = 200
_SYMBOL = re.compile(r"(?:(?:\S*[.:#>\\])?(\w+)(?:\.|::?|#|->|\\))?(@{0,2}[\w$-]+[?!=]?)(?:\(\))?")
_IDENTIFIER = re.compile(r"\b(?:[A-Z]\w*[a-z]\w*|\w*(?:_|[a-z][A-Z])\w*)")


@dataclass(frozen=True)
class Query:
    text: str
    wording: Wording  # of its title, or of its first words
    identifiers: list[str]  # the words there that are written as code is
    symbol: tuple[str | None, str] | None  # container and name, if it is all one identifier
    literal: Terms  # of the whole text as it stands, with nothing corrected or completed
    whole_words: Terms  # the same, without the pieces of rare words
    mentions: Mentions
    report: Report | None  # if it has more than a title
    hints: Wording | None
    guess: Guess | None  # None if the bundle has no guesser
    guesses: Wording | None  # its words


def read_query(encoder: Encoder, snapshot: Snapshot, text: str, hints: Sequence[str] = ()) -> Query:
    lexicon, stripped = encoder.bundle.lexicon, text.strip()
    words, title = split(text), title_of(stripped)
    is_report = title != stripped or len(words) > MAX_WORDS
    unfinished = not is_report and text[-1:].isalnum()
    hinted = split(" ".join(hints))
    symbol = _SYMBOL.fullmatch(stripped) if len(stripped) <= _LONGEST_SYMBOL else None
    wording = read_wording(encoder, snapshot, split(title), unfinished=unfinished)
    guess = encoder.guess(wording.terms.tolist())
    return Query(
        text=stripped,
        wording=wording,
        identifiers=_IDENTIFIER.findall(title[:500]),
        symbol=(symbol[1], symbol[2]) if symbol else None,
        literal=np.frombuffer(lexicon.pack(text.encode(errors="replace")), np.uint32),
        whole_words=np.array(list(map(lexicon.term, words)), np.uint32),
        mentions=find_mentions(stripped, title),
        report=read_report(encoder, snapshot, stripped) if is_report else None,
        hints=read_wording(encoder, snapshot, list(dict.fromkeys(hinted))) if hinted else None,
        guess=guess,
        guesses=guess_words(encoder, snapshot, guess) if guess else None,
    )
