"""Cuts any text into pieces of about 16 lines, knowing only indentation and blank lines.

A text that is too long is cut at its best joint, and then each side is cut in the same way. How
good a joint is depends only on the lines next to it, so an edit seldom moves a cut elsewhere.
"""

import re
from bisect import bisect
from itertools import accumulate, pairwise
from zlib import crc32

MAX_LINES = 24  # blank lines are never counted
MAX_BYTES = 1200  # nor is indentation
_MIN_LINES = 7
_MIN_BYTES = 400  # this much is enough for a piece, even in fewer lines

_BLANK = b" \t\v\f,;"  # a member that is left out of its parent may leave a separator behind
_CONTINUES = re.compile(
    rb"[)\]}]|</|/?>|(?:(?:\{[%{]|<%)-? *|@)(?:end|else|elif)"
    rb"|(?:end|else|elif|elsif|elseif|except|catch|finally|rescue|ensure|fi|done|esac)\b"
)
_INTRODUCES = re.compile(rb"#|//|/\*|\*|--|<!--|\{#|@[\w.]+(?:\(|$)")  # a comment or a decorator
_UNFINISHED = (b",", b"(", b"[", b"{", b":", b"=", b"\\")


def filled(lines: list[bytes]) -> list[int]:
    """The numbers of the lines that are not blank."""
    return [number for number, line in enumerate(lines) if line.strip(_BLANK)]


def cut(lines: list[bytes]) -> list[tuple[int, int]]:
    """The numbers of the first and the last line of each piece."""
    numbers = filled(lines)
    if not numbers:
        return []
    texts = [lines[number].strip() for number in numbers]
    bytes_before = [0, *accumulate(map(len, texts))]

    # From here on, a position is an index into `numbers`, and a cut lies before its line.
    def is_too_long(start: int, end: int) -> bool:
        return end - start > MAX_LINES or bytes_before[end] - bytes_before[start] > MAX_BYTES

    def is_enough(start: int, end: int) -> bool:
        return end - start >= _MIN_LINES or bytes_before[end] - bytes_before[start] >= _MIN_BYTES

    def cost(joint: int) -> tuple[int, ...]:
        after_blank = numbers[joint] > numbers[joint - 1] + 1
        return _cost(texts[joint - 1], lines[numbers[joint]], after_blank)

    cuts = [0, len(numbers)]
    if is_too_long(*cuts):
        for joint in sorted(range(1, len(numbers)), key=cost):
            place = bisect(cuts, joint)
            start, end = cuts[place - 1], cuts[place]
            if is_too_long(start, end) and is_enough(start, joint) and is_enough(joint, end):
                cuts.insert(place, joint)
    return [(numbers[start], numbers[end - 1]) for start, end in pairwise(cuts)]


def _cost(above: bytes, line: bytes, after_blank: bool) -> tuple[int, ...]:
    """How bad it is to cut just before a line, with the gravest fault first."""
    text = line.lstrip()
    unfinished = above.endswith(_UNFINISHED)
    belongs_above = (
        _CONTINUES.match(text)
        or (text == b"{" and not unfinished)
        or (not after_blank and _INTRODUCES.match(above))
    )
    indentation = len(line) - len(text)
    # The checksum breaks ties by content, where a position would shift with each edit.
    return bool(belongs_above), indentation, not after_blank, unfinished, crc32(text)
