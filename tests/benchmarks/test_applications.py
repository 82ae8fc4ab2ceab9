import json

from benchmarks.applications import main, move_to_revision
from benchmarks.literals import read_texts
from benchmarks.suites import hinted_questions
from tests.lsp.client import write
from tests.lsp.project import FILES, UNSAVED


def test_moving_to_a_revision_touches_only_what_differs(tmp_path):
    old = {"same": "1", "src/changed": "1", "gone/file": "1", "to_folder": "1", "to_file/a": "1"}
    new = {"same": "1", "src/changed": "2", "src/added": "1", "to_folder/a": "1", "to_file": "1"}
    folder = write(tmp_path / "work", old)
    written = (folder / "same").stat().st_mtime_ns
    move_to_revision(folder, write(tmp_path / "new", new))
    assert read_texts(folder) == new
    assert (folder / "same").stat().st_mtime_ns == written


def test_other_hints_are_never_a_questions_own():
    queries = hinted_questions("miniflux", ["own", "other"])
    none, own, other = (
        [it.hints for it in queries if it.suite == f"{source} hints"]
        for source in ("no", "own", "other")
    )
    assert set(none) == {()}
    assert sorted(own) == sorted(other)
    assert all(mine != theirs for mine, theirs in zip(own, other, strict=True))


def test_each_report_is_searched_at_its_own_revision(tmp_path, capsys):
    write(tmp_path / "before", {**FILES, "old.py": UNSAVED})
    write(tmp_path / "after", {**FILES, "new.py": UNSAVED})
    report = {"github": "pets/zoo", "query": "feed an axolotl"}
    rows = [
        {**report, "id": f"zoo-{number}", "revision": revision, "targets": [f"{name}.py:1-3"]}
        for number, (revision, name) in enumerate(
            [("before", "old"), ("after", "new"), ("after", "old")]
        )
    ]
    write(tmp_path, {"reports.jsonl": "\n".join(map(json.dumps, rows))})
    saved = tmp_path / "saved.jsonl"
    options = ["--reports", tmp_path / "reports.jsonl", "--revisions", tmp_path, "--save", saved]
    main([str(it) for it in (tmp_path, *options, "--repos", "zoo")])
    records = [json.loads(line) for line in saved.read_text().splitlines()]
    assert [it["scores"]["function in top 5"] for it in records] == [1, 1, 0]
    assert "file in top 5 3 0.667" in " ".join(capsys.readouterr().out.split())
