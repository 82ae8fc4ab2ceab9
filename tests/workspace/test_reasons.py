import os
import random

import pytest

from sencs.workspace.discovery import included, scan
from sencs.workspace.reasons import exclusion_reason
from tests.engine.project import commit, git
from tests.lsp.client import write

FILES = ["a.py", "b.c", "build/c.py", "build/api/d.c", "src/e.py", "src/build/f.py", "src/g.c"]
FILES += ["src/node_modules/x/h.py", "env/pyvenv.cfg", "env/i.py", "clone/j.py", "clone/build/k.c"]
FILES += ["clone/node_modules/l.py", "build/clone/m.py"]
RULES = [
    "*.py",
    "build",
    "/build/",
    "build/*",
    "src/",
    "clone/",
    "/*",
    "link/",
    "link",
    "api/",
    "*.c",
]
RULES += ["!*.py", "!/build/", "!build/api/", "!clone/", "!/src", "!node_modules/", "!/env/i.py"]
RULES += ["!build/clone/", "!link", "!tree/"]
IGNORE_FILES = [
    ".gitignore",
    "src/.gitignore",
    "clone/.gitignore",
    ".sencsignore",
    "src/.sencsignore",
]


@pytest.mark.parametrize("seed", range(int(os.environ.get("SENCS_TEST_SEEDS", 25))))
def test_scan_included_and_reasons_agree(tmp_path, monkeypatch, seed):
    choose = random.Random(seed)
    project = write(tmp_path / "project", dict.fromkeys(FILES, ""))
    (project / "link").symlink_to(write(tmp_path / "outside", {"n.py": ""}))
    for clone in ("clone", "build/clone"):
        git(project / clone, "init", "-q")
    if choose.random() < 0.8:
        git(project, "init", "-q")
        git(project, "add", *choose.sample(FILES[:10], 3))
        git(project, "commit", "-qm", "work")
        git(project, "worktree", "add", "-q", "tree")
    for file in IGNORE_FILES:
        write(project, {file: "\n".join(choose.sample(RULES, choose.randint(0, 3)))})
    if choose.random() < 0.25:
        monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    root = project / choose.choice(["", "", "", "src", "build"])

    paths = [path for path in root.rglob("*") if path.is_file() and "hooks" not in path.parts]
    on_disk = {path.relative_to(root).as_posix() for path in paths}
    links = {"link/", "link/n.py"} if root == project else set()
    names = set(scan(root).names)
    assert included(root, on_disk | links) == names
    for name in choose.sample(sorted(name for name in on_disk if ".git/" not in name), 3):
        assert (exclusion_reason(root, name) is None) == (name in names)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    root = commit(write(tmp_path_factory.mktemp("project"), {"tracked.log": "", "src/a.py": ""}))
    git(root, "worktree", "add", "-q", "second")
    commit(write(root / "clone", {".gitignore": "out/"}))
    (root / "link").symlink_to("src")
    rules = {
        ".gitignore": "# Logs\n*.log\n",
        "src/.gitignore": "/gen/",
        "src/.sencsignore": "\n\nold_*",
        ".git/info/exclude": "mine.py",
    }
    return write(root, rules | {"env/pyvenv.cfg": "", "src/gen/a.py": ""})


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("src/a.py", None),
        ("src", None),
        ("tracked.log", None),
        ("clone/a.log", None),
        ("new.log", "ignored by the rule `*.log` in .gitignore, line 2"),
        ("src/gen", "ignored by the rule `/gen/` in src/.gitignore, line 1"),
        ("src/gen/a.py", "ignored by the rule `/gen/` in src/.gitignore, line 1"),
        ("src/old_api/a.py", "ignored by the rule `old_*` in src/.sencsignore, line 3"),
        ("mine.py", "ignored by the rule `mine.py` in .git/info/exclude, line 1"),
        ("clone/out/a.py", "ignored by the rule `out/` in clone/.gitignore, line 1"),
        ("link", "a link to a folder"),
        ("link/a.py", "behind the link link,"),
        ("node_modules/x/a.js", "in node_modules/, which is a folder of dependencies"),
        ("env/lib/a.py", "in env/, which is a virtual environment"),
        ("second/src/a.py", "in second/, a second worktree"),
        (".git/hooks/a.py", "inside .git"),
        (".env", "may hold secrets"),
    ],
)
def test_each_reason_names_its_cause(project, name, reason):
    found = exclusion_reason(project, name)
    assert found.startswith(reason) if reason else found is None


def test_a_rule_above_the_root_is_named_by_its_whole_path(project):
    assert f"in {project}/.gitignore, line 2" in exclusion_reason(project / "src", "a.log")
