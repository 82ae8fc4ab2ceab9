import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sencs.encoder.bundle import Bundle
from sencs.encoder.features import Ragged
from sencs.terms.lexicon import RARE
from sencs.terms.packed import Packed
from sencs.terms.words import name_key, sequence_words, split

LEXICON = Bundle().lexicon


def terms(text):
    return np.frombuffer(LEXICON.pack(text.encode()), np.uint32).tolist()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("iter_lines", "iter lines"),
        ("parseHTTPResponse", "parse http response"),
        ("listURLs", "list urls"),
        ("base64Encode UTF16_MAX", "base64 encode utf16 max"),
        ("получитьДанные", "получить данные"),
        ("größeBerechnen", "grösse berechnen"),
        ("读取file", "读 取 读取 file"),
    ],
)
def test_split(text, words):
    assert split(text) == words.split()


def test_a_sequence_keeps_its_markers_and_operators():
    words = sequence_words(b"f(a) \x01 return a[0] <= maxSize \x02 a")
    assert " ".join(words) == "f a <control> return a [ 0 <= max size <data> a"


def test_forms_of_a_word_are_one_term():
    assert terms("parsing files") == terms("ParseFile")


def test_an_unknown_word_is_followed_by_its_known_pieces():
    whole, *pieces = terms("flushsocketbuffer")
    assert whole >= RARE
    assert pieces == terms("flush socket buffer")


@settings(derandomize=True)
@given(
    st.lists(st.lists(st.sampled_from([1, 2, 3, 4, RARE + 5]))), st.integers(1, 6), st.booleans()
)
def test_padding_keeps_the_first_known_terms(rows, width, distinct):
    ragged = Ragged.of([Packed.of([np.array(row, np.uint32).tobytes() for row in rows])])
    padded = (ragged.distinct() if distinct else ragged).padded(width)
    for row, actual in zip(rows, padded.tolist(), strict=True):
        known = [term for term in (dict.fromkeys(row) if distinct else row) if term < RARE]
        assert actual == (known + [0] * width)[:width]


def test_an_accent_is_the_same_composed_or_not():
    assert split("re\u0301sume\u0301Parser") == ["résumé", "parser"]
    assert name_key("cafe\u0301_menu") == name_key("caféMenu")
