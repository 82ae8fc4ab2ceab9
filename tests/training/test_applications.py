"""Checkouts and mined commits, from a repository that each test makes in its own folder."""

import shutil

import pytest

from tests.lsp.client import write
from training.corpus import located
from training.corpus.applications import (
    DATA,
    Application,
    GitError,
    LocatedQuery,
    Target,
    applications,
    checkout,
    git,
    written_questions,
)
from training.corpus.arrays import Origin
from training.corpus.changes import mine, mined_changes

FEED = "def feed(tank):\n    tank.add(worms, grams=5)\n"
CHECK = "    if tank.is_being_cleaned():\n        return\n"
CAREFUL_FEED = FEED.replace("\n", f"\n{CHECK}", 1)
SUBJECT = "Skip feeding while the tank is drained"
BODY = "The worms were washed away with the old water, and the axolotl went hungry. " * 2


@pytest.fixture
def origin(tmp_path, monkeypatch):
    monkeypatch.setenv("SENCS_GIT_URL", str(tmp_path / "mirrors"))
    folder = write(tmp_path / "mirrors/pets/zoo", {"feed.py": FEED})
    git(folder, "init")
    commit(folder, "Start", {})
    return folder


def commit(folder, message, files):
    write(folder, files)
    git(folder, "add", "--all")
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    git(folder, *identity, "commit", "--message", message)
    return Application("pets/zoo", git(folder, "rev-parse", "HEAD").strip(), "MIT")


def mined(folder):
    return {query.query: query.targets for query in mine("pets/zoo", folder)}


@pytest.mark.parametrize("scheme", ["", "file://"])
def test_a_checkout_is_at_its_revision_without_large_files(origin, tmp_path, monkeypatch, scheme):
    monkeypatch.setenv("SENCS_GIT_URL", f"{scheme}{tmp_path / 'mirrors'}")
    git(origin, "config", "uploadpack.allowFilter", "true")
    commit(origin, "Add a film of the axolotl being fed", {"film.txt": "frame " * 200_000})
    pinned = commit(origin, SUBJECT, {"feed.py": CAREFUL_FEED})
    commit(origin, "Later", {"later.py": FEED})
    folder = checkout(pinned, tmp_path / "data")
    assert {path.name for path in folder.iterdir()} == {".git", "feed.py"}
    assert (folder / "feed.py").read_text() == CAREFUL_FEED
    origin.rename(tmp_path / "gone")
    assert checkout(pinned, tmp_path / "data") == folder
    assert list(mined(folder)) == [SUBJECT]


def test_a_failed_checkout_leaves_nothing_and_another_revision_is_refused(origin, tmp_path):
    absent = Application("pets/zoo", "1" * 40, "MIT")
    with pytest.raises(GitError, match=absent.revision):
        checkout(absent, tmp_path / "data")
    assert not list((tmp_path / "data/applications").iterdir())
    checkout(commit(origin, SUBJECT, {"feed.py": CAREFUL_FEED}), tmp_path / "data")
    with pytest.raises(GitError, match="delete it"):
        checkout(absent, tmp_path / "data")


def test_targets_follow_their_lines_through_edits_and_moves(origin):
    files = {
        "feed.py": f"from tanks import cleaning\n{CAREFUL_FEED}",
        "tests/test_feed.py": "assert not drained.has_worms()\n",
        "CHANGELOG.md": "- No feeding during cleaning\n",
    }
    commit(origin, f"fix(tank): {SUBJECT} (#12)", files)
    assert mined(origin) == {SUBJECT: (Target("feed.py", 3, 4),)}
    (origin / "feed.py").unlink()
    commit(origin, "Move", {"pet care/é.py": f"\n\n\n{CAREFUL_FEED}".replace("\n", "\r\n")})
    assert mined(origin) == {SUBJECT: (Target("pet care/é.py", 5, 6),)}
    commit(origin, "Undo", {"pet care/é.py": FEED})
    assert mined(origin) == {}


@pytest.mark.parametrize(
    ("message", "lines"),
    [("Fix it", 1), ("Bump the worm library to a newer one", 1), (SUBJECT, 100)],
)
def test_vague_routine_and_large_commits_are_left_out(origin, message, lines):
    commit(origin, message, {"new.py": "".join(f"portion_number_{n} = 1\n" for n in range(lines))})
    assert mined(origin) == {}


def test_a_body_makes_a_second_query_and_both_are_saved(origin, tmp_path):
    message = f"{SUBJECT}\n\n{BODY}\n\nFixes #12\nSigned-off-by: test <test@example.invalid>"
    application = commit(origin, message, {"feed.py": CAREFUL_FEED})
    targets = (Target("feed.py", 2, 3),)
    expected = [
        LocatedQuery("pets/zoo", "change", SUBJECT, targets),
        LocatedQuery("pets/zoo", "commit", f"{SUBJECT}\n\n{BODY.strip()}", targets),
    ]
    assert mined_changes(application, tmp_path / "data") == expected
    origin.rename(tmp_path / "gone")
    shutil.move(tmp_path / "data/applications", tmp_path / "gone too")
    assert mined_changes(application, tmp_path / "data") == expected


def test_a_written_question_has_alternatives_newlines_and_hints(tmp_path):
    header = "category\tquery\ttarget\thints\n"
    row = 'report\t"No food"\\nagain\ta.py:1-2;b:c.py:5-5\tfeed worms\n'
    targets = Target("a.py", 1, 2), Target("b:c.py", 5, 5)
    folder = write(tmp_path, {"pets+zoo.tsv": header + row})
    assert written_questions(Application("pets/zoo", "", "MIT"), folder) == [
        LocatedQuery("pets/zoo", "report", '"No food"\nagain', targets, ("feed", "worms"))
    ]


def test_the_applications_and_the_tables_of_questions_are_the_same():
    tables = {table.stem for table in (DATA / "questions").iterdir()}
    assert tables == {it.folder_name for it in applications() if written_questions(it)}
    assert len(tables) == len(applications())


def test_a_question_is_paired_with_the_passage_that_answers_it(origin, tmp_path, monkeypatch):
    steps = "".join(f"    step{number} = tank.do({number})\n" for number in range(60))
    files = {"tank.py": f"def feed(tank):\n{steps}", "zoo.yml": "opening:\n  hour: 9\n"}
    zoo = commit(origin, "More", files)
    questions = [
        LocatedQuery("pets/zoo", "behaviour", "late", (Target("tank.py", 52, 53),), ("step",)),
        LocatedQuery("pets/zoo", "noncode", "when", (Target("zoo.yml", 2, 2),)),
    ]
    monkeypatch.setattr(located, "written_questions", lambda _: questions)
    pairs = located.application_pairs(zoo, tmp_path / "data")
    code = {it.query: it.unit.code for it in pairs if it.origin == Origin.LOCATED}
    assert b"step50" in code["late"]
    assert b"step1 " not in code["late"]
    assert b"hour" in code["when"]
    assert [it.unit.code for it in pairs if it.origin == Origin.GUESSED] == [b"step"]
