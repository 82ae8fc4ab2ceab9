"""One odd file never stops the rest."""

import ctypes
import json
import os
import random
import resource

import pytest

from tests.engine.project import commit, function, reasons, run, search
from tests.lsp.client import daemon, write

SOURCE = '// café\n\f\n/* 😀 */ function target(a) {\n  return "é";\n}'


def limited():
    """Caps a child's memory, and makes file permissions bind it even if it runs as root."""
    resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))
    if os.geteuid() == 0:
        for override_permissions in (1, 2):
            ctypes.CDLL(None).prctl(24, override_permissions)  # PR_CAPBSET_DROP


def test_huge_and_deep_files_under_a_cap_on_memory(root):
    files = {
        "brackets.js": "x = " + "[\n" * 50_000 + "]\n" * 50_000,
        "terms.py": "def total():\n    return (" + " +\n".join(["a"] * 3_000) + ")\n",
        "line.py": f"x = '{'a' * 1_000_000}'\n",
        "binary.c": random.Random(0).randbytes(100_000),
        "huge.py": "",
        "good.py": function("target"),
    }
    os.truncate(write(root, files) / "huge.py", 50 << 20)
    report = run("status", root, preexec_fn=limited).stdout
    assert "3 files, 3 skipped" in report
    for reason in ("line.py: has a line longer", "binary.c: binary", "huge.py: larger than"):
        assert reason in report


def test_a_notebook_is_judged_by_its_code_and_not_its_pictures(root):
    cell = {"cell_type": "code", "source": function("target"), "outputs": ["A" * (3 << 20)]}
    answer, _ = search(write(root, {"plots.ipynb": json.dumps({"cells": [cell]})}), "target")
    assert [result["name"] for result in answer["results"]] == ["target"]


@pytest.mark.parametrize("in_git", [True, False])
def test_links_pipes_and_unreadable_files(root, tmp_path, in_git):
    outside = write(tmp_path / "outside", {"secret.py": function("target_outside")})
    write(root, dict.fromkeys(["good.py", "locked.py", "shut/a.py"], function("target")))
    for name, target in [
        ("loop", root),
        ("out", outside),
        ("out.py", outside / "secret.py"),
        ("twin.py", "good.py"),
        ("dangling.py", "nowhere"),
    ]:
        (root / name).symlink_to(target)
    if in_git:
        commit(root)
    os.mkfifo(root / "pipe.py")
    (root / "locked.py").chmod(0)
    (root / "shut").chmod(0)
    answer, _ = search(root, "target", preexec_fn=limited)
    report = run("status", root, "--list", preexec_fn=limited).stdout
    (root / "shut").chmod(0o700)
    assert [result["uri"] for result in answer["results"]] == [(root / "good.py").as_uri()]
    assert "locked.py: cannot be read: Permission denied" in report
    assert "out.py: a symbolic link" in report
    assert "shut: a folder that cannot be read" in report


async def test_encodings_and_line_ends_give_the_same_units(root, cache):
    files = {
        "plain.js": SOURCE,
        "crlf.js": SOURCE.replace("\n", "\r\n"),
        "cr.js": SOURCE.replace("\n", "\r"),
        "bom.js": SOURCE.encode("utf-8-sig"),
        "little.js": f"\ufeff{SOURCE}".encode("utf-16-le"),
        "big.js": f"\ufeff{SOURCE}".replace("\n", "\r\n").encode("utf-16-be"),
        "latin.js": SOURCE.replace("😀", "éé").encode("latin-1"),
        os.fsdecode(b"name\xff.js"): SOURCE,
    }
    async with daemon(commit(write(root, files)), cache=cache) as client:
        results = await client.results("target", kinds=["function"])
        assert len(results) == len(files)
        for result in results:
            assert result["selectionRange"]["start"] == {"line": 2, "character": 18}, result["uri"]
            assert result["range"]["end"] == {"line": 4, "character": 1}
        assert list(reasons((await client.status())["degraded"])) == ["latin.js"]


def test_a_missing_grammar_is_named_and_tried_again(root, preamble):
    write(root, {"a.py": function("target"), "b.js": "function target() {}"})
    answer, said = search(root, "target", env=preamble("sys.modules['tree_sitter_python'] = None"))
    assert [result["kind"] for result in answer["results"]] == ["function", "module"]
    assert said.count("the python grammar is missing") == 1
    assert "tree_sitter_python" in answer["notes"][0]
    answer, said = search(root, "target")
    assert ([result["kind"] for result in answer["results"]], said) == (["function"] * 2, "")
