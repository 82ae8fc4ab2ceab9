import os
import random

import pytest

from sencs.analysis import Reparse, analyse, detect
from tests.analysis.check import FIXTURES


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("sample.*")), ids=lambda path: path.name)
def test_what_is_remembered_changes_nothing_however_the_text_is_broken(path):
    text, choose, memo = path.read_text("utf-8"), random.Random(0), {}
    language = detect(path.name, text)
    reparse = Reparse()
    for _ in range(int(os.environ.get("SENCS_TEST_EDITS", 12))):
        place = choose.randrange(len(text))
        typed = choose.choice(["", "\n", "{", "}", "(", '"', "x", "é", " ", "/*"])
        edited = text[:place] + typed + text[place + choose.randrange(3) :]
        expected = analyse(edited, path.name, language)
        assert analyse(edited, path.name, language, memo, reparse) == expected
