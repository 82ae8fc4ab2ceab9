"""A long query, such as a whole bug report: all of its words, and each of its sentences."""

import re
from dataclasses import dataclass

import numpy as np

from sencs.arrays import Scores, Vectors
from sencs.encoder import Encoder
from sencs.index.snapshot import Matches, Snapshot
from sencs.search.relevance import bm25, idf
from sencs.terms.words import split

_SHORTEST_TITLE = 2  # words
_SHORTEST_SENTENCE = 3
_MOST_SENTENCES = 48
_REPEAT_K1 = 1.2  # how soon the repeats of a word stop adding to its weight
_SENTENCE_END = re.compile(r"(?<=[.!?])\s|\n")


@dataclass(frozen=True)
class Report:
    matches: list[Matches]  # for each distinct term that the project has
    weights: Scores  # of those terms; they add up to 1
    bm25: Scores  # for every unit, as a share of the best unit's
    sentences: Vectors


def title_of(text: str) -> str:
    """The first line, or as many lines as it takes to say something."""
    end = text.find("\n")
    while 0 <= end < 1000 and len(split(text[:end])) < _SHORTEST_TITLE:
        end = text.find("\n", end + 1)
    return text if end < 0 else text[:end].strip()


def read_report(encoder: Encoder, snapshot: Snapshot, text: str) -> Report:
    text = text.encode(errors="replace").decode()
    packed = encoder.bundle.lexicon.pack(text.encode())
    terms, repeats = np.unique(np.frombuffer(packed, np.uint32), return_counts=True)
    found = snapshot.matches(terms)
    present = [place for place, matches in enumerate(found) if len(matches.units)]
    matches, repeats = [found[place] for place in present], repeats[present]
    # Squared, because most words of a long text are beside the point, and the rare ones less so.
    weights = idf(snapshot, matches) ** 2 * repeats / (repeats + _REPEAT_K1)
    weights = (weights / max(weights.sum(), 1e-6)).astype(np.float32)
    scores = bm25(snapshot, matches, weights)
    best = np.float32(max(scores.max(), 1e-6))
    return Report(matches, weights, scores / best, encoder.describe_each(_sentences(text)))


def _sentences(text: str) -> list[str]:
    """Of a very long text, some from every part of it."""
    distinct = dict.fromkeys(map(str.strip, _SENTENCE_END.split(text)))
    sentences = [it for it in distinct if len(split(it)) >= _SHORTEST_SENTENCE]
    return sentences[:: 1 + len(sentences) // (_MOST_SENTENCES + 1)]
