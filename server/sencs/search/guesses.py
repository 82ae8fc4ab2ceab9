"""Our own hints: the words that a model expects in the code, among those that the project has."""

import numpy as np

from sencs.encoder import Encoder, Guess
from sencs.index.snapshot import Snapshot
from sencs.search.wording import Wording, weigh_terms

_CONSIDERED, _KEPT = 24, 12


def guess_words(encoder: Encoder, snapshot: Snapshot, guess: Guess) -> Wording | None:
    log_chances = guess.log_chances
    best = np.argpartition(-log_chances, _CONSIDERED)[:_CONSIDERED]
    likeliest = best[np.lexsort((best, -log_chances[best]))].astype(np.uint32)
    terms = likeliest[[len(it.units) > 0 for it in snapshot.matches(likeliest)]][:_KEPT]
    if not len(terms):
        return None
    # The root of each word's probability, so that the first guess does not drown the others.
    confidence = np.exp((log_chances[terms] - log_chances[terms[0]]) / 2)
    words = [encoder.bundle.lexicon.spellings[term] for term in terms]
    return weigh_terms(snapshot, words, terms, guess.vector, [[] for _ in words], [], confidence)
