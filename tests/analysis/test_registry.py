import pytest

from sencs.analysis import LANGUAGES, detect, named
from sencs.analysis.aliases import ALIASES


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("PHP", "a.php"),
        ("C++", "a.cpp"),
        ("c#", "a.cs"),
        ("Shell", "a.sh"),
        ("Objective-C", "a.m"),
        ("py", "a.py"),
        ("python3.12", "a.py"),
        ("ts", "a.ts"),
        ("TSX", "a.tsx"),
        ("typescriptreact", "a.tsx"),
        ("Protocol Buffer", "a.proto"),
        ("Jupyter-Notebook", "a.ipynb"),
        ("m4", "a.m4"),
    ],
)
def test_a_name_finds_the_row_that_reads_its_files(name, file):
    assert named(name) is detect(file) is not None


@pytest.mark.parametrize("name", ["", " ", "3", "klingon"])
def test_an_unknown_name_finds_nothing(name):
    assert named(name) is None


def test_every_name_and_alias_is_found():
    assert [row.name for row in LANGUAGES if named(row.name.upper()).name != row.name] == []
    assert [alias for alias in ALIASES if not named(alias)] == []
