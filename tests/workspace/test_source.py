import os
import time

import pytest

from sencs.workspace import source
from sencs.workspace.fingerprints import fingerprint


@pytest.mark.parametrize(
    ("data", "text", "replaced"),
    [
        ("é\ufffd".encode(), "é\ufffd", False),
        ("é".encode("utf-8-sig"), "é", False),
        ("é\ufffd".encode("utf-16"), "é\ufffd", False),
        ("é!".encode("latin-1"), "\ufffd!", True),
    ],
)
def test_decoding_tells_of_lost_bytes(data, text, replaced):
    assert source.decode(data) == (text, replaced)


@pytest.mark.parametrize(
    ("reason", "names"),
    [
        (
            "a lock file",
            "yarn.lock web/package-lock.json pnpm-lock.yaml go.sum .terraform.lock.hcl",
        ),
        ("minified", "app.min.js static/app.min.css"),
        ("a source map", "app.js.map"),
        (None, "array-min.js min.js bin/screen-lock lock.json door-lock.yaml lock.py go.summary"),
    ],
)
def test_names_of_files_that_a_tool_made(reason, names):
    for name in names.split():
        found = source.skip_reason(name)
        assert (found and found.partition(";")[0]) == reason, name


def test_code_with_one_long_string_is_not_minified():
    source.check_text(f"ICON = '{'x' * 5_000}'\n" + "def draw():\n    return ICON\n" * 40)


def test_an_edit_that_keeps_size_and_mtime_changes_the_fingerprint(tmp_path):
    path = tmp_path / "a.py"
    path.write_text("one")
    time.sleep(0.05)
    before, status = fingerprint(str(path)), path.stat()
    path.write_text("two")
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    time.sleep(0.05)
    assert fingerprint(str(path)) != before


def test_a_file_written_this_instant_matches_nothing(tmp_path, monkeypatch):
    path = tmp_path / "a.py"
    path.write_text("one")
    clock = iter(range(path.stat().st_ctime_ns, 1 << 63))
    monkeypatch.setattr(time, "time_ns", lambda: next(clock))
    assert fingerprint(str(path)) != fingerprint(str(path))
