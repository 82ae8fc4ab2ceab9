import os
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sencs.workspace import discovery
from sencs.workspace.discovery import RootError, counts, distinct_roots, list_files, project_root
from tests.engine.project import commit, git
from tests.lsp.client import write

TREE = [
    "a.c",
    "a.py",
    ".hidden/b.c",
    "build/c.py",
    "plugins/app/d.c",
    "plugins/other/e.py",
    "plugins/f.py",
    "src/build/g.c",
    "src/h.py",
]
RULES = ["plugins/*", "!plugins/app", "*", "!*/", "!*.c", ".*/", "build", "/build/", "*.py", "!h.*"]
RULES += ["*.[ch]", "[a-f].p?", "**/app/", "plugins/**", "/*", "!/src", "# a.c", "a.c ", "\\a.py"]


def sources(root):
    return [name for name in list_files(root) if not name.endswith(("ignore", ".gitmodules"))]


@settings(max_examples=30, deadline=None, derandomize=True, database=None)
@given(*[st.lists(st.sampled_from(RULES), max_size=4)] * 2)
def test_the_same_files_count_as_for_git_with_or_without_it(tmp_path_factory, outer, inner):
    rules = {".gitignore": "\n".join(outer), "src/.gitignore": "\n".join(inner)}
    root = write(tmp_path_factory.mktemp("project"), dict.fromkeys(TREE, "") | rules)
    git(root, "init", "-q")
    git(root, "add", "-A")
    expected = [name for name in git(root, "ls-files").split() if name in TREE]
    git(root, "read-tree", "--empty")
    assert sources(root) == expected
    assert sorted(name for name in TREE if counts(root, name)) == expected
    shutil.rmtree(root / ".git")
    assert sources(root) == expected


@pytest.mark.parametrize("in_git", [True, False])
@pytest.mark.parametrize(
    ("gitignore", "sencsignore", "added", "removed"),
    [
        ("/build/", "!/build/", ["build/c.py"], []),
        ("plugins/", "!plugins/app/", ["plugins/app/d.c"], []),
        ("*.py\nplugins/", "!h.py", ["src/h.py"], []),
        ("", "src/", [], ["src/build/g.c", "src/h.py"]),
        ("", "plugins/**\n!plugins/f.py", [], ["plugins/app/d.c", "plugins/other/e.py"]),
        ("", "!\n[z-a\n!../*\na.c", [], ["a.c"]),
    ],
)
def test_sencsignore_has_the_last_word(tmp_path, in_git, gitignore, sencsignore, added, removed):
    root = write(tmp_path / "project", dict.fromkeys(TREE, "") | {".gitignore": gitignore})
    write(tmp_path, {"outside.py": ""})
    if in_git:
        commit(root)
    before = sources(root)
    write(root, {".sencsignore": sencsignore})
    assert set(sources(root)) - set(before) == set(added)
    assert set(before) - set(sources(root)) == set(removed)
    assert all(counts(root, name) for name in added)
    assert not any(counts(root, name) for name in removed)


def test_a_subfolder_keeps_the_rules_above_it(tmp_path):
    rules = {".sencsignore": "src/build", "plugins/.sencsignore": "*.py", ".gitignore": "/build"}
    root = commit(write(tmp_path, dict.fromkeys(TREE, "") | rules))
    assert sources(root / "src") == ["h.py"]
    assert sources(root / "plugins") == ["app/d.c"]
    assert project_root(root / "src/h.py") == root
    assert distinct_roots([root / "src", root, root]) == [root]


def test_an_ignored_folder_is_a_project_of_its_own(tmp_path):
    root = commit(write(tmp_path, dict.fromkeys(TREE, "") | {".gitignore": "/build"}))
    assert project_root(root / "build") == root / "build"
    assert sources(root / "build") == ["c.py"]
    assert counts(root / "build", "new.py")
    assert distinct_roots([root, root / "build"]) == [root, root / "build"]


def test_repositories_below_a_plain_folder_follow_their_own_git(tmp_path):
    one = commit(write(tmp_path / "one", {"kept.py": ""}))
    write(one, {".gitignore": "*.py", "lost.py": ""})
    assert sources(tmp_path) == ["one/kept.py"]
    assert counts(tmp_path, "one/kept.py")
    assert not counts(tmp_path, "one/lost.py")


def test_a_tracked_folder_replaced_by_a_link_is_not_entered(tmp_path):
    root = commit(write(tmp_path / "project", {"lib/a.py": "", "b.py": ""}))
    (root / "lib").rename(tmp_path / "outside")
    (root / "lib").symlink_to(tmp_path / "outside")
    assert sources(root) == ["b.py"]


def test_without_a_git_program_the_walk_serves(tmp_path, monkeypatch):
    root = commit(write(tmp_path, {"a.py": "", "b.py": "", ".gitignore": "b.py"}))
    monkeypatch.setenv("PATH", "")
    assert sources(root) == ["a.py"]


def test_names_need_not_be_unicode(tmp_path, capfd):
    names = [os.fsdecode(name) for name in (b"caf\xe9.py", b"d\xe9j\xe0/a.py")]
    assert sources(write(tmp_path, dict.fromkeys(names, ""))) == names
    assert capfd.readouterr() == ("", "")


def test_too_many_files_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(discovery, "MAX_FILES", 5)
    write(tmp_path, dict.fromkeys(TREE, ""))
    with pytest.raises(RootError, match="more than 5 files"):
        list_files(tmp_path)
    with pytest.raises(RootError, match="more than 5 files"):
        list_files(commit(tmp_path))
