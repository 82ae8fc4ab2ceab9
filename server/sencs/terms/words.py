"""Text to words: identifiers are cut at underscores and changes of case."""

import re
from itertools import pairwise
from unicodedata import normalize

import Stemmer

from sencs.analysis.unit import CONTROL_EDGE, DATA_EDGE

_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_WORD = re.compile(
    r"[A-Z]{2,}s(?![a-z])"  # URLs
    r"|[A-Z]+(?![a-z])\d*"  # the HTTP of HTTPServer; UTF8
    r"|[A-Z]?[a-z]+\d*"
    r"|\d+",
    re.ASCII,
)
_FOREIGN_WORD = rf"([{_IDEOGRAPHS}]+)|([^\W_{_IDEOGRAPHS}]+)"  # slow to compile, and seldom needed
_SPACE_OUT = bytes(b if b > 127 or chr(b).isalnum() else 32 for b in range(256))

OPERATORS = (
    *("+", "-", "*", "/", "%", "**", "//", "++", "--", "+=", "-=", "*=", "/=", "=", "[", "?"),
    *("==", "!=", "<", "<=", ">", ">=", "!", "&&", "||", "&", "|", "^", "~", "<<", ">>"),
    *("===", "!==", "&=", "|=", "^=", ">>>"),
)
MARKERS = {CONTROL_EDGE: "<control>", DATA_EDGE: "<data>"} | {o.encode(): o for o in OPERATORS}
_SEQUENCE_TOKEN = re.compile(
    rb"[A-Za-z0-9\x80-\xff]+|[\x01\x02[~?%]|[=!]==?|[-+*/&|^<>]=|>>>|<<|>>|\*\*|//|\+\+|--|&&|\|\|"
    rb"|[-=]>|[-+*/=!<>&|^]"  # an arrow is taken whole, and then ignored
)

_SIGNIFICANT = b"".join(MARKERS)
_SPACE_OUT_SEQUENCE = bytes(b if b in _SIGNIFICANT else _SPACE_OUT[b] for b in range(256))

stem = Stemmer.Stemmer("english", 0).stemWord


def tokens(text: bytes) -> list[bytes]:
    """The runs of letters and digits in UTF-8 text."""
    return text.translate(_SPACE_OUT).split()


def sequence_tokens(sequence: bytes) -> list[bytes]:
    """As `tokens`, but runs may hold the markers and operators that give a graph its shape."""
    return sequence.translate(_SPACE_OUT_SEQUENCE).split()


def split(text: str) -> list[str]:
    """The lower-case words of prose or code."""
    if text.isascii():
        return list(map(str.lower, _WORD.findall(text)))
    words: list[str] = []
    for ideographs, letters in re.findall(_FOREIGN_WORD, normalize("NFC", text)):
        if ideographs:  # written without spaces, so any character or pair may be a word
            words += [*ideographs, *map("".join, pairwise(ideographs))]
        else:
            # Case is found on an ASCII outline, so that one pattern serves every alphabet.
            outline = "".join(c if c.isascii() else "A" if c.isupper() else "a" for c in letters)
            words += [letters[m.start() : m.end()].casefold() for m in _WORD.finditer(outline)]
    return words


def sequence_words(sequence: bytes) -> list[str]:
    """A graph sequence, or one token of any text, as the encoder reads it."""
    if sequence.isalnum():
        return split(sequence.decode())
    words = []
    for token in _SEQUENCE_TOKEN.findall(sequence):
        words += [MARKERS[token]] if token in MARKERS else split(token.decode(errors="replace"))
    return words


def name_key(name: str) -> str:
    """What is left of a name whatever its case style: `iterLines` and `iter_lines` agree."""
    key = normalize("NFC", name).replace("_", "")
    return (key if key.isalnum() else "".join(filter(str.isalnum, key))).casefold()
