import pytest

from benchmarks.metrics import finds_files, finds_functions, reciprocal_rank, scores
from benchmarks.quality import Place, Query
from benchmarks.tools import Answer, Result

ELSEWHERE = Result(Place("other", 1, 5), 1, "function")


def result(path, first, last, focus=None, kind="function"):
    return Result(Place(path, first, last), focus or first, kind)


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        (result("a", 1, 300, focus=80), 0.5),
        (result("a", 1, 300, focus=79), 0),
        (result("a", 1, 300, focus=130), 0.5),
        (result("a", 1, 300, focus=131), 0),
        (result("a", 90, 99), 0),
        (result("b", 5, 9), 0.5),
        (result("c", 100, 110), 0),
    ],
)
def test_a_result_must_overlap_a_target_and_jump_near_it(second, expected):
    targets = [Place("a", 100, 110), Place("b", 1, 5)]
    assert reciprocal_rank([ELSEWHERE, second], targets) == expected


def test_only_ten_results_count():
    hit = result("a", 1, 5)
    assert reciprocal_rank([*[ELSEWHERE] * 9, hit], [hit.place]) == 0.1
    assert reciprocal_rank([*[ELSEWHERE] * 10, hit], [hit.place]) == 0


def test_a_report_needs_all_its_functions_and_a_class_only_takes_a_place():
    one, two, both = result("a", 10, 20), result("a", 30, 40), result("a", 1, 50, kind="class")
    targets = [one.place, two.place]
    assert finds_functions([one, both, both, both, two], targets)
    assert not finds_functions([one, both], targets)
    assert not finds_functions([one, both, both, both, both, two], targets)


def test_files_are_counted_once_each():
    results = [result(path, 1, 2) for path in "aaabbcddef"]
    assert finds_files(results, [Place("a", 7, 9), Place("e", 7, 9)])
    assert not finds_files(results, [Place("a", 7, 9), Place("f", 7, 9)])


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        ([result("a", 1, 9, focus=7)], True),
        ([result("a", 1, 9, focus=8)], False),
        ([result("b", 1, 9, focus=7)], False),
        ([ELSEWHERE, result("a", 7, 7)], False),
        ([], False),
    ],
)
def test_a_message_must_be_first_and_at_its_line(results, expected):
    query = Query("messages", "", "", (Place("a", 7, 7),))
    assert scores(query, Answer(results)) == {"first, at its line": expected}


def test_weak_is_counted_for_foreign_questions_and_those_answered_in_the_top_three():
    hit = result("a", 1, 5)
    question, foreign = Query("questions", "", "", (hit.place,)), Query("foreign", "", "", ())
    assert scores(question, Answer([ELSEWHERE, ELSEWHERE, hit], weak=True)) == {
        "MRR@10": 1 / 3,
        "weak, though in top 3": True,
    }
    assert scores(question, Answer([*[ELSEWHERE] * 3, hit], weak=True)) == {"MRR@10": 0.25}
    assert scores(foreign, Answer([hit], weak=False)) == {"weak": False}
    assert scores(foreign, Answer([hit])) == {}
