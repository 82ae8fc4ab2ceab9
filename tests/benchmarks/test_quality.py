import json
from math import log2

import pytest

from benchmarks.quality import Place, Query, evaluate, figures, ndcg, reciprocal_rank, unpack_cosqa
from tests.lsp.client import write
from tests.lsp.project import FILES, UNSAVED


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        (Place("a", 20, 30), 0.5),
        (Place("a", 21, 30), 0),
        (Place("a", 1, 71), 0.5),
        (Place("a", 1, 72), 0),
        (Place("b", 10, 20), 0),
    ],
)
def test_a_result_must_overlap_its_target_and_be_near_its_size(result, expected):
    assert reciprocal_rank([Place("c", 1, 2), result], Place("a", 10, 20)) == expected


def test_each_target_gains_once_and_results_are_not_merged():
    results = [Place("a", 1, 5), Place("a", 6, 9), Place("b", 1, 5)]
    assert ndcg(results, [Place("a"), Place("b")]) == pytest.approx(1.5 / (1 + 1 / log2(3)))


def test_topics_are_averaged_by_repository_first():
    rows = [("a", 1.0), ("a", 1.0), ("a", 1.0), ("b", 0.0)]
    scores = [(Query(suite, repo, "", ()), it) for suite in ("topics", "gap") for repo, it in rows]
    assert figures(scores) == {"topics": 0.5, "gap": 0.75}


def test_cosqa_goes_through_the_daemon(tmp_path):
    queries = [{"doc": "feed an axolotl", "retrieval_idx": number} for number in (1, 2)]
    data = {
        "code_idx_map.txt": json.dumps({FILES["shop/dates.py"]: 0, UNSAVED: 1}),
        "cosqa-retrieval-dev-500.json": json.dumps(queries),
    }
    unpacked = unpack_cosqa(write(tmp_path / "data", data), tmp_path)
    assert [it for _, it in evaluate(tmp_path / "cosqa", tmp_path, unpacked)] == [1, 0]
