"""Masks what the Objective-C grammar cannot read: Apple's macros, and those of C."""

from sencs.analysis import preprocessor
from sencs.analysis.masks import blank, rewrite

_ENUM_MACRO = rb"typedef\s++[A-Z]{2}_\w{0,20}(?:ENUM|OPTIONS) ?\([\w ]++,"
_ARGUMENTS = rb"\((?:[^()\n]|\([^()\n]{0,200}+\)){0,400}+\)"

# Each pattern's first group is replaced.
_RULES = (
    # typedef NS_ENUM(NSInteger, Size) {
    (rb"%s\s*+\w++\s*+(\))" % _ENUM_MACRO, blank),
    (rb"(%s)" % _ENUM_MACRO, lambda macro: b"enum" + blank(macro[len(b"enum") :])),
    # for (id item in items), which the query for C would take for a loop with no condition
    (rb"for ?\([^;()\n]{1,200}?( in )", lambda _: b";x; "),
    # NS_SWIFT_NAME(refill(_:)) and API_AVAILABLE(ios(13.0))
    (rb"(?<!\w)((?:NS|API|UI|CF)_[A-Z_0-9]++(?:%s)?)" % _ARGUMENTS, blank),
    # YES, BOOL and NSURL are in capitals, and yet no macros for C's rules to hide.
    (rb"([A-Z](?<!\w.)[A-Z0-9]{2,}+)\b", bytes.title),
)


def mask(data: bytes) -> bytes:
    return preprocessor.mask(rewrite(data, _RULES))
