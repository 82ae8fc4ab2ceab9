"""Chooses the words that the model gets an embedding for."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from sencs.terms.lexicon import RESERVED, Lexicon
from sencs.terms.words import split, stem, tokens
from training.corpus.pairs import Pair

_PROSE_WEIGHT = 3  # queries are prose, so a word of a doc counts for more than one of code


def count_words(pairs: Sequence[Pair]) -> Counter[str]:
    """In how many of a package's pairs each word occurs."""
    found: Counter[bytes] = Counter()
    for pair in pairs:
        found.update(set(tokens(pair.unit.code[:2000])))
        found.update(tokens(f"{pair.query} {pair.detail}".encode()) * _PROSE_WEIGHT)
    words: Counter[str] = Counter()
    for token, count in found.items():
        if token.isascii():
            for word in split(token.decode()):
                words[word] += count
    return words


def choose_vocabulary(
    packages: Iterable[Counter[str]], wanted: Iterable[str], size: int
) -> Lexicon:
    """Takes the `wanted` words, then those that many packages use over those that one uses much."""
    use: defaultdict[str, float] = defaultdict(float)
    for counts in packages:
        for word, count in counts.items():
            if len(word) <= (4 if word.isdigit() else 20):
                use[word] += count**0.25
    wanted = set(wanted)
    stem_use: defaultdict[str, float] = defaultdict(float)
    spellings: dict[str, str] = {}
    for word in sorted(use.keys() | wanted, key=lambda word: (-use[word], word)):
        stem_use[stem(word)] += use[word]
        spellings.setdefault(stem(word), word)
    required = set(map(stem, wanted))
    chosen = sorted(stem_use, key=lambda root: (root not in required, -stem_use[root]))
    stems = sorted(chosen[: size - len(RESERVED)], key=lambda root: -stem_use[root])
    return Lexicon([*RESERVED, *stems], [*RESERVED, *(spellings[root] for root in stems)])
