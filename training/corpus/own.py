"""A corpus of someone's own code or pairs."""

import zlib
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from sencs.encoder.features import Lengths
from sencs.terms.lexicon import Lexicon
from sencs.workspace.discovery import scan
from sencs.workspace.roots import RootError, check_root
from training.corpus.arrays import Corpus
from training.corpus.pairs import Pair, doc_pairs, file_pairs, read_file
from training.corpus.prepare import prepare
from training.corpus.vocabulary import choose_vocabulary, count_words
from training.errors import TrainingError

FEWEST_PAIRS = 10
_HELD_OUT_SHARE, _MOST_HELD_OUT = 0.2, 10_000


def own_corpus(
    folder: Path | None, files: Sequence[Path], lexicon: Lexicon | int, lengths: Lengths
) -> Corpus:
    """Takes a model's vocabulary, or the size of one to choose."""
    pairs = [pair for file in files for pair in file_pairs(file)]
    pairs += _documented(folder.resolve()) if folder else []
    if len(pairs) < FEWEST_PAIRS:
        what = f"{folder} has too few documented functions" if folder else "there are too few pairs"
        raise TrainingError(f"{what} to learn from: {len(pairs)}, and {FEWEST_PAIRS} are needed")
    training, held_out = _split(pairs)
    if isinstance(lexicon, int):
        lexicon = choose_vocabulary([count_words(training)], [], lexicon)
    return prepare([(training, False), (held_out, True)], lexicon, lengths)


def _documented(folder: Path) -> list[Pair]:
    try:
        check_root(folder)
        paths = scan(folder).names
    except RootError as error:
        raise TrainingError(str(error)) from error
    return doc_pairs("", (file for path in paths if (file := read_file(folder, path))))


def _split(pairs: Sequence[Pair]) -> tuple[list[Pair], list[Pair]]:
    """Holds out whole repositories or files, unless there are too few of them."""
    groups = defaultdict(list)
    for pair in pairs:
        groups[pair.package or pair.path].append(pair)
    room = min(round(len(pairs) * _HELD_OUT_SHARE), _MOST_HELD_OUT)
    training: list[Pair] = []
    held_out: list[Pair] = []
    for name in sorted(groups, key=lambda name: zlib.crc32(name.encode(errors="replace"))):
        fits = len(held_out) + len(groups[name]) <= room
        (held_out if fits else training).extend(groups[name])
    if len(held_out) < room / 2:
        return training[:-room] + held_out, training[-room:]
    return training, held_out
