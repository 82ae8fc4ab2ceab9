import random

import pytest

from sencs.analysis import analyse, detect
from tests.analysis.check import FIXTURES


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("sample.*")), ids=lambda path: path.name)
def test_a_memo_changes_nothing_however_the_text_is_broken(path):
    text, choose, memo = path.read_text("utf-8"), random.Random(0), {}
    language = detect(path.name, text)
    for _ in range(8):
        place = choose.randrange(len(text))
        typed = choose.choice(["", "\n", "{", "}", "(", '"', "x", "/*"])
        edited = text[:place] + typed + text[place + choose.randrange(3) :]
        assert analyse(edited, path.name, language, memo) == analyse(edited, path.name, language)
