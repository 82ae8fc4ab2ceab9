import json

import numpy as np
import pytest
import torch

from sencs.encoder.bundle import Bundle
from sencs.encoder.features import Lengths
from training.batches import Batches, _balanced
from training.corpus.pairs import file_pairs, mine_package
from training.corpus.prepare import prepare
from training.errors import TrainingError
from training.paraphrase import Paraphraser
from training.recipes import DEFAULT

LEXICON = Bundle().lexicon
SOURCE = '''
def find_min(items):
    """Return the smallest zebra of all."""
    return sorted(items)[0]

def find_max(items):
    """Return the largest giraffe of all."""
    return sorted(items)[-1]

def count_lines(path):
    with open(path) as file:
        text = file.read()
    return len(text)
'''


@pytest.fixture
def pairs(tmp_path):
    (tmp_path / "zoo.py").write_text(SOURCE)
    (tmp_path / "test_zoo.py").write_text(SOURCE.replace("all", "these"))
    return mine_package(tmp_path)


def test_docs_and_names_become_queries_and_leave_the_code(pairs):
    corpus = prepare([(pairs, False)], LEXICON, Lengths())
    assert [pair.query[:19] for pair in pairs] == [
        "Return the smallest",
        "Return the largest ",
        "count_lines",
    ]
    code = np.hstack([corpus.name, corpus.tokens, corpus.graph])
    assert LEXICON.term("smallest") not in code[0]
    assert LEXICON.term("count") not in code[2]


def test_opposites_are_each_others_hard_negatives(pairs):
    assert prepare([(pairs, False)], LEXICON, Lengths()).opposite.tolist() == [1, 0, -1]


def test_a_copy_of_training_code_is_not_held_out(pairs):
    corpus = prepare([(pairs[:2], False), (pairs, True)], LEXICON, Lengths())
    assert corpus.held_out.tolist() == [False, False, True]


def test_batches_hold_no_held_out_pair(corpus):
    batches = Batches(corpus, DEFAULT, torch.device("cpu"))
    assert corpus.held_out.any()
    assert not corpus.held_out[batches.draw_rows(np.random.default_rng(0), 1000)].any()


def test_no_language_gets_a_third_of_the_batches():
    languages = np.repeat(list("abcde"), [10_000, 3_000, 50, 20, 10])
    weights = _balanced(languages)
    assert weights[languages == "a"].sum() < weights.sum() / 3


def test_avoided_words_are_swapped_by_the_longest_phrase_or_else_dropped(corpus):
    phrases, alternatives = np.array([[[5, 0, 0], [5, 6, 0]], [[50, 51, 0], [56, 0, 0]]], np.uint16)
    paraphrase = Paraphraser(phrases, alternatives)
    queries = np.array([[5, 7, 8, 0], [9, 5, 6, 7]], np.uint16)
    said = paraphrase(queries, np.isin(queries, [5, 8]), 0, np.random.default_rng(0))
    assert said.tolist() == [[50, 51, 7, 0], [9, 56, 7, 0]]


def test_codesearchnet_methods_get_graphs(tmp_path):
    record = {"repo": "a/b", "language": "php", "docstring": "Adds one.\n\n@param int $n"}
    record["code"] = "public function next($n) { return $n + 1; }"
    (tmp_path / "a.jsonl").write_text(json.dumps(record) + "\r\n\r\n", "utf-8-sig")
    [pair] = file_pairs(tmp_path / "a.jsonl")
    assert (pair.query, pair.unit.name, pair.package) == ("Adds one.", "next", "a/b")
    assert b"return" in pair.unit.sequence


@pytest.mark.parametrize(
    "line",
    [
        "{oops",
        "[]",
        '{"query": "x"}',
        '{"query": 1, "code": "x"}',
        '{"query": "x", "code": "x", "language": "z"}',
    ],
)
def test_a_malformed_pair_is_named_with_its_line(tmp_path, line):
    (tmp_path / "a.jsonl").write_text('{"query": "one", "code": "def f(): return 1"}\n' + line)
    with pytest.raises(TrainingError, match=r"a\.jsonl:2: "):
        list(file_pairs(tmp_path / "a.jsonl"))
