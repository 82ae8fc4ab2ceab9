import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sencs.lsp.params import path_of
from sencs.lsp.positions import Encoding


@settings(derandomize=True, deadline=None, database=None)
@given(st.text(), st.text(), st.sampled_from(Encoding))
def test_a_column_survives_the_round_trip(before, after, encoding):
    line = before + after
    assert encoding.column(line, encoding.character(line, len(before))) == len(before)


def test_an_offset_inside_a_character_rounds_down():
    assert Encoding.UTF16.column("a😀b", 2) == Encoding.UTF8.column("a😀b", 3) == 1


@pytest.mark.parametrize("drive", ["c:", "C:", "c%3A", "C%3a"])
def test_a_windows_drive_has_one_spelling(drive):
    assert path_of(f"file:///{drive}/a%20b/x.py").as_posix() == "c:/a b/x.py"
