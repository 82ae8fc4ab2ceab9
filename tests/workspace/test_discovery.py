import os
import shutil
import stat
import subprocess
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sencs.workspace import discovery
from sencs.workspace.discovery import included, scan
from sencs.workspace.reasons import exclusion_reason
from sencs.workspace.roots import RootError, distinct_roots, project_root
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
    return [name for name in scan(root).names if not name.endswith(("ignore", ".gitmodules"))]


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
    assert sorted(included(root, TREE)) == expected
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
    assert included(root, added + removed) == set(added)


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
    assert included(root / "build", ["new.py"])
    assert distinct_roots([root, root / "build"]) == [root, root / "build"]


def test_repositories_below_a_plain_folder_follow_their_own_git(tmp_path):
    one = commit(write(tmp_path / "one", {"kept.py": ""}))
    write(one, {".gitignore": "*.py", "lost.py": ""})
    assert sources(tmp_path) == ["one/kept.py"]
    assert included(tmp_path, ["one/kept.py", "one/lost.py"]) == {"one/kept.py"}


def test_a_tracked_folder_replaced_by_a_link_is_not_entered(tmp_path):
    root = commit(write(tmp_path / "project", {"lib/a.py": "", "b.py": ""}))
    (root / "lib").rename(tmp_path / "outside")
    (root / "lib").symlink_to(tmp_path / "outside")
    assert sources(root) == ["b.py", "lib/"]


@pytest.mark.parametrize("in_git", [True, False])
def test_a_junction_is_listed_and_not_entered(tmp_path, monkeypatch, in_git):
    root = write(tmp_path, {"a.py": "", "joined/deep/b.py": ""})
    if in_git:
        commit(root)
    junction = SimpleNamespace(st_mode=stat.S_IFDIR, st_reparse_tag=0xA0000003)
    lstat = os.lstat
    monkeypatch.setattr(
        os,
        "lstat",
        lambda path, **options: junction if path == f"{root}/joined" else lstat(path, **options),
    )
    assert sources(root) == ["a.py", "joined/"]
    assert "behind the link joined" in exclusion_reason(root, "joined/deep/b.py")


@pytest.mark.parametrize("is_configured", [True, False])
@pytest.mark.parametrize(
    ("fault", "message"),
    [("owner", "dubious ownership"), ("index", "index file"), ("program", "git cannot be run")],
)
def test_the_same_files_count_when_git_fails(tmp_path, monkeypatch, fault, message, is_configured):
    files = dict.fromkeys(["a.py", "kept.log", "local.py", "private.py", "global.py"], "")
    root = commit(write(tmp_path / "project", {".gitignore": "local.py\n!kept.log"}))
    write(root, files | {".git/info/exclude": "private.py"})
    home = write(
        tmp_path / "home", {"mine" if is_configured else ".config/git/ignore": "global.py\n*.log"}
    )
    write(home, {".gitconfig": "[core]\n\texcludesfile = ~/mine\n" if is_configured else ""})
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.delenv("GIT_CONFIG_GLOBAL")
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    reasons = {name: exclusion_reason(root, name) for name in files}
    assert scan(root) == ([".gitignore", "a.py", "kept.log"], None)

    if fault == "owner":
        monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    elif fault == "index":
        write(root, {".git/index": "damaged"})
    else:
        monkeypatch.setenv("PATH", "")
    listing = scan(root)
    assert listing.names == [".gitignore", "a.py", "kept.log"]
    assert message in listing.notice
    assert {name: exclusion_reason(root, name) for name in files} == reasons


def test_git_is_run_as_often_for_thousands_of_names_as_for_one(tmp_path, monkeypatch):
    root = commit(write(tmp_path, {"src/tracked.js": ""}))
    write(root, {".gitignore": "*.js"})
    runs, run = [], subprocess.run
    monkeypatch.setattr(subprocess, "run", lambda *a, **k: runs.append(a) or run(*a, **k))
    assert included(root, ["src/0.js"]) == set()
    for_one = len(runs)
    kept = {"src/a.ts", "src/tracked.js", ":(top)[id].ts"}
    assert included(root, {f"src/{n}/{n}.js" for n in range(2_000)} | kept) == kept
    assert len(runs) == 2 * for_one


def test_dependencies_count_only_if_they_are_tracked(tmp_path):
    root = commit(write(tmp_path, {"node_modules/patched/a.js": ""}))
    new = ["b.js", "node_modules/x/c.js", "web/node_modules/d.js", "env/pyvenv.cfg", "env/lib/e.py"]
    write(root, dict.fromkeys(new, ""))
    expected = ["b.js", "node_modules/patched/a.js"]
    assert sources(root) == expected
    assert included(root, new + expected) == set(expected)
    assert sources(root / "node_modules/x") == ["c.js"]


def test_a_parent_that_ignores_its_clones_says_what_to_do(tmp_path):
    root = commit(write(tmp_path, {".gitignore": "/repos/", "README.md": ""}))
    assert scan(root).notice is None
    commit(write(root / "repos/api", {"a.py": "", ".gitignore": "out/", "out/b.py": ""}))
    notice = scan(root).notice
    assert "`/repos/` in .gitignore, line 1" in notice
    assert "`!/repos/api/`" in notice
    write(root, {".sencsignore": "!/repos/api/"})
    assert sources(root) == ["README.md", "repos/api/a.py"]
    assert scan(root).notice is None
    write(root, {".sencsignore": "", "own.py": ""})
    assert scan(root).notice is None


@pytest.mark.parametrize("has_pointer", [True, False])
def test_worktrees_beside_a_bare_repository(tmp_path, has_pointer):
    origin = commit(write(tmp_path / "origin", {"a.py": ""}))
    root = tmp_path / "project"
    git(tmp_path, "clone", "-q", "--bare", origin, root / ".bare")
    if has_pointer:
        write(root, {".git": "gitdir: ./.bare\n"})
    git(root / ".bare", "worktree", "add", "-q", root / "main", "main")
    git(root / ".bare", "worktree", "add", "-q", root / "next")
    assert scan(root) == (["main/a.py", "next/a.py"], None)
    assert "bare git repository" in exclusion_reason(root, ".bare/hooks/update.sample")
    assert project_root(root / "main/a.py") == root / "main"


def test_a_sparse_checkout_lists_only_what_is_there(tmp_path, monkeypatch):
    root = commit(write(tmp_path, dict.fromkeys(TREE, "")))
    git(root, "sparse-checkout", "set", "build")
    git(root, "update-index", "--skip-worktree", "a.py")
    monkeypatch.setattr(discovery, "MAX_FILES", 5)
    assert sources(root) == ["a.c", "a.py", "build/c.py"]


def test_names_need_not_be_unicode(tmp_path, capfd):
    names = [os.fsdecode(name) for name in (b"caf\xe9.py", b"d\xe9j\xe0/a.py")]
    assert sources(write(tmp_path, dict.fromkeys(names, ""))) == names
    assert capfd.readouterr() == ("", "")


def test_too_many_files_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(discovery, "MAX_FILES", 5)
    write(tmp_path, dict.fromkeys(TREE, ""))
    with pytest.raises(RootError, match="more than 5 files"):
        scan(tmp_path)
    with pytest.raises(RootError, match="more than 5 files"):
        scan(commit(tmp_path))
