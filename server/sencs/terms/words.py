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

_SPACE_OUT_BUT_LINES = _SPACE_OUT[:10] + b"\n" + _SPACE_OUT[11:]
_RUN = re.compile(r"[^\W_]+")
_LONGEST_WORD = 100  # as far as `is_word_edge` looks

LINE_END = b"\x03"  # stands for a line's end among tokens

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


class _Outline(dict[int, str]):
    """Maps any letter to an ASCII one of its case, so that one pattern serves every alphabet."""

    def __missing__(self, code: int) -> str:
        letter = chr(code)
        if not letter.isascii():
            is_letter = letter.isalnum() and not re.match(f"[{_IDEOGRAPHS}]", letter)
            letter = " " if not is_letter else "A" if letter.isupper() else "a"
        self[code] = letter
        return letter


_OUTLINE = _Outline()


def tokens(text: bytes) -> list[bytes]:
    """The runs of letters and digits in UTF-8 text."""
    return text.translate(_SPACE_OUT).split()


def line_tokens(text: bytes) -> list[bytes]:
    """As `tokens`, with a LINE_END after each line."""
    return text.translate(_SPACE_OUT_BUT_LINES).replace(b"\n", b" %b " % LINE_END).split()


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
            spans = (word.span() for word in _WORD.finditer(letters.translate(_OUTLINE)))
            words += [letters[start:end].casefold() for start, end in spans]
    return words


def runs_of_letters(text: str) -> list[str]:
    """The runs of letters and digits, each of which holds one word or more."""
    return _RUN.findall(normalize("NFC", text))


def is_word_edge(text: str, offset: int) -> bool:
    """False in the middle of one of the words that `split` would give."""
    if not (text[offset - 1 : offset].isalnum() and text[offset : offset + 1].isalnum()):
        return True
    start = max(0, offset - _LONGEST_WORD)
    outline = text[start : offset + _LONGEST_WORD].translate(_OUTLINE)
    return not any(word.start() < offset - start < word.end() for word in _WORD.finditer(outline))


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
