"""Words to terms: the numbers that the model, the postings and the ranking all work on.

A term is a word's stem. The model's vocabulary numbers the common ones from 0; any other is a
hash with the top bit set, followed by the terms of the known pieces that the word is made of.
"""

import math
import zlib
from array import array
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TypeVar

from sencs.terms.words import (
    LINE_END,
    MARKERS,
    line_tokens,
    sequence_tokens,
    sequence_words,
    stem,
    tokens,
)

LINE_END_TERM = 0  # also the model's padding
OWNER = 1  # stands between a unit's name and its container's
RESERVED = ("<pad>", "<owner>", *MARKERS.values())
RARE = 1 << 31

_LONGEST_COMPOUND = 28
_COMMON_RANK = 1_500  # two letters are a piece only if they are this common a word
_CACHE_SIZE = 100_000

K = TypeVar("K")


class _Memo(dict[K, bytes]):
    """A bounded cache whose hits, unlike `functools.cache`'s, cost one dictionary lookup."""

    def __init__(self, compute: Callable[[K], bytes]) -> None:
        self._compute = compute

    def __missing__(self, key: K) -> bytes:
        if len(self) >= _CACHE_SIZE:
            self.clear()
        value = self[key] = self._compute(key)
        return value


class Lexicon:
    def __init__(self, stems: Sequence[str], spellings: Sequence[str]) -> None:
        """Takes the vocabulary, most common first, and the usual spelling of each stem."""
        self.stems = stems
        self.spellings = spellings
        self._ids = dict(zip(stems, range(len(stems)), strict=True))
        self._word = _Memo[str](self._pack_word).__getitem__
        self._token = _Memo[bytes](self._pack_token).__getitem__
        self._whole_token = _Memo[bytes](self._pack_whole_token).__getitem__

    @classmethod
    def loads(cls, text: str) -> "Lexicon":
        cells = text.split()
        return cls(cells[::2], cells[1::2])

    def dumps(self) -> str:
        return "".join(f"{a}\t{b}\n" for a, b in zip(self.stems, self.spellings, strict=True))

    def __len__(self) -> int:
        return len(self.stems)

    def load(self) -> None:
        """Builds now the tables that a query needs."""
        _ = self._pieces, self._alphabetical

    def pack(self, text: bytes) -> bytes:
        """The terms of a text, as an array of uint32."""
        return b"".join(map(self._token, tokens(text)))

    def pack_lines(self, text: bytes, *, pieces: bool = True) -> bytes:
        """As `pack`, with a LINE_END_TERM after each line, and if need be no `pieces`."""
        return b"".join(map(self._token if pieces else self._whole_token, line_tokens(text)))

    def pack_sequence(self, sequence: bytes) -> bytes:
        return b"".join(map(self._token, sequence_tokens(sequence)))

    def rare_words(self, text: bytes) -> set[str]:
        """The words of a text that the vocabulary lacks."""
        rare = (token for token in set(tokens(text)) if _has_rare(self._token(token)))
        return {w for token in rare for w in sequence_words(token) if _has_rare(self._word(w))}

    def term(self, word: str) -> int:
        root = stem(word)
        return self._ids.get(root) or RARE | zlib.crc32(root.encode())

    def completions(self, prefix: str) -> list[int]:
        """The terms of the known words that start with `prefix`."""
        words = self._alphabetical
        start, stop = bisect_left(words, prefix), bisect_left(words, prefix + "\U0010ffff")
        return [self._pieces[word] for word in words[start:stop]]

    def pieces(self, word: str) -> list[int]:
        """The likeliest known words inside a word: `getaddrinfo` is get, addr and info."""
        if not 3 <= len(word) <= _LONGEST_COMPOUND or not word.isascii() or word.isdigit():
            return []
        known = self._pieces
        skip_cost = math.log(len(self)) + 1
        best: list[tuple[float, tuple[int, ...]]] = [(0.0, ())]
        for end in range(1, len(word) + 1):
            cost, found = best[-1][0] + skip_cost, best[-1][1]
            for start in range(end == len(word), end - 1):
                piece = known.get(word[start:end])
                if piece and (end - start > 2 or piece < _COMMON_RANK):
                    total = best[start][0] + math.log(piece) + 2
                    if total < cost:
                        cost, found = total, (*best[start][1], piece)
            best.append((cost, found))
        cost, found = best[-1]
        # Any string can be cut into scraps; a real compound is cheap for its length.
        return list(found) if cost <= 2.6 * len(word) + skip_cost else []

    @cached_property
    def _pieces(self) -> dict[str, int]:
        return self._ids | dict(zip(self.spellings, range(len(self)), strict=True))

    @cached_property
    def _alphabetical(self) -> list[str]:
        return sorted(self.spellings)

    def _pack_token(self, token: bytes) -> bytes:
        if token == LINE_END:
            return self._pack_whole_token(token)
        return b"".join(map(self._word, sequence_words(token)))

    def _pack_whole_token(self, token: bytes) -> bytes:
        terms = [LINE_END_TERM] if token == LINE_END else map(self.term, sequence_words(token))
        return array("I", terms).tobytes()

    def _pack_word(self, word: str) -> bytes:
        term = self.term(word)
        terms = [term, *self.pieces(word)] if term >= RARE else [term]
        return array("I", terms).tobytes()


def _has_rare(packed: bytes) -> bool:
    return max(array("I", packed), default=0) >= RARE
