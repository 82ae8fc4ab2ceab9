"""Masks what the Objective-C grammar cannot read: Apple's macros, and those of C."""

from sencs.analysis import preprocessor
from sencs.analysis.masks import blank, rewrite

_ENUM_MACRO = rb"typedef\s++[A-Z]{2}_\w{0,20}(?:ENUM|OPTIONS) ?\([\w ]++,"
_ARGUMENTS = rb"\((?:[^()\n]|\([^()\n]{0,200}+\)){0,400}+\)"
_MACRO = rb"[A-Z_](?<!\w.)[A-Z0-9]{0,40}+_[A-Z0-9_]{1,80}+\b(?:%s)?" % _ARGUMENTS
# SHOP_EXPORT @interface Shelf
ATTRIBUTES = rb"((?:%s\s{1,80}+){1,4})(?=@(?:interface|protocol|implementation)\b)" % _MACRO


def _without_attributes(declaration: bytes) -> bytes:
    """Hides its macros, but for a type: that has a name or a closing bracket after it."""
    return rewrite(declaration, [(rb"\s(%s)(?![ *]*+[a-z)])" % _MACRO, blank)])


# Each pattern's first group is replaced.
_RULES = (
    # typedef NS_ENUM(NSInteger, Size) {
    (rb"%s\s*+\w++\s*+(\))" % _ENUM_MACRO, blank),
    (rb"(%s)" % _ENUM_MACRO, lambda macro: b"enum" + blank(macro[len(b"enum") :])),
    # for (id item in items), which the query for C would take for a loop with no condition
    (rb"for ?\([^;()\n]{1,200}?( in )", lambda _: b";x; "),
    # NS_SWIFT_NAME(refill(_:)) and API_AVAILABLE(ios(13.0))
    (rb"(?<!\w)((?:NS|API|UI|CF)_[A-Z_0-9]++(?:%s)?)" % _ARGUMENTS, blank),
    # A macro that is all there is in an #if
    (rb"\n(#if.*\n%s\n(?:#else\n%s\n)?#endif)" % (_MACRO, _MACRO), blank),
    (ATTRIBUTES, blank),
    # - (void)refill SHOP_DIRECT;
    (rb"\n((?:[-+] ?\(|@property\b)[^;{}@]{1,1000}+)", _without_attributes),
    # YES, BOOL and NSURL are in capitals, and yet no macros for C's rules to hide.
    (rb"([A-Z](?<!\w.)[A-Z0-9]{2,}+)\b", bytes.title),
)


def mask(data: bytes) -> bytes:
    return preprocessor.mask(rewrite(data, _RULES))
