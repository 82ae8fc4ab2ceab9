"""The corpus that ships: the manifest's packages, the applications, and the guessed words."""

import pickle
import random
from collections import Counter
from functools import partial
from itertools import chain
from pathlib import Path

from tqdm import tqdm

from sencs.encoder.features import Lengths
from sencs.terms.words import split
from training.corpus.applications import applications
from training.corpus.arrays import Corpus, Origin
from training.corpus.download import download_all, read_manifest
from training.corpus.located import application_pairs
from training.corpus.pairs import Pair, mine_package
from training.corpus.prepare import is_held_out, prepare
from training.corpus.vocabulary import choose_vocabulary, count_words
from training.corpus.written import guessed_pairs, thesaurus, written_pairs, written_queries
from training.errors import TrainingError
from training.parallel import in_parallel


def public_corpus(data: Path, vocabulary: int, lengths: Lengths) -> Corpus:
    folders = mined_packages(data)
    others = [(pairs, False) for pairs in guessed_pairs()] + _mined_applications(data)
    texts = [*map(" ".join, thesaurus())]
    texts += [f"{q.direct} {q.oblique}" for q in written_queries() if not is_held_out(q.package)]
    counts = chain(
        (_load_counts(folder) for folder in folders if not is_held_out(folder.name)),
        (count_words(pairs) for pairs, held_out in others if not held_out),
    )
    lexicon = choose_vocabulary(counts, split(" ".join(texts)), vocabulary)
    groups = chain(
        ((pairs, False) for pairs, held_out in others if not held_out),
        map(_package_group, folders),
        ((pairs, True) for pairs, held_out in others if held_out),
    )
    return prepare(tqdm(groups, "Preparing", len(others) + len(folders)), lexicon, lengths)


def _mined_applications(data: Path) -> list[tuple[list[Pair], bool]]:
    """Each one's pairs, and whether it is held out."""
    mined = in_parallel("Applications", partial(application_pairs, data=data), applications())
    return list(zip(mined, (it.is_held_out for it in applications()), strict=True))


def mined_packages(data: Path, language: str | None = None) -> list[Path]:
    """The packages' folders, training ones first, so that none of their code is also held out."""
    packages = [package for package in read_manifest() if language in (None, package.language)]
    if not packages:
        raise TrainingError(f"the manifest has no package in {language}")
    folders = download_all(packages, data / "sources")
    in_parallel("Mining", mine, [folder for folder in folders if not _mined(folder).exists()])
    return sorted(folders, key=lambda folder: is_held_out(folder.name))


def mine(folder: Path) -> None:
    pairs = mine_package(folder)
    unfinished = _mined(folder).with_suffix(".partial")
    unfinished.parent.mkdir(exist_ok=True)
    unfinished.write_bytes(pickle.dumps((count_words(pairs), pickle.dumps(pairs))))
    unfinished.replace(_mined(folder))


def load_pairs(folder: Path) -> list[Pair]:
    pairs: list[Pair] = pickle.loads(pickle.loads(_mined(folder).read_bytes())[1])
    return pairs


def _load_counts(folder: Path) -> Counter[str]:
    counts: Counter[str] = pickle.loads(_mined(folder).read_bytes())[0]
    return counts


def _mined(folder: Path) -> Path:
    return folder.parents[1] / "mined" / f"{folder.name}.pickle"


def _package_group(folder: Path) -> tuple[list[Pair], bool]:
    pairs = [*written_pairs(folder), *load_pairs(folder)]
    return sorted(pairs, key=lambda pair: (pair.path, pair.unit.range)), is_held_out(folder.name)


def study_corpus(data: Path, language: str, size: int, vocabulary: int, lengths: Lengths) -> Corpus:
    """About `size` documented functions in one language, for the paper's model and ablations."""
    groups = []
    for folder in mined_packages(data, language):
        pairs = [p for p in load_pairs(folder) if p.origin == Origin.DOC and p.unit.sequence]
        groups.append(([p for p in pairs if p.language == language], is_held_out(folder.name)))
    share = size / sum(len(pairs) for pairs, held_out in groups if not held_out)
    rng = random.Random(0)
    groups = [([p for p in ps if held or rng.random() < share], held) for ps, held in groups]
    counts = (count_words(pairs) for pairs, held_out in groups if not held_out)
    return prepare(groups, choose_vocabulary(counts, [], vocabulary), lengths, source_order=True)
