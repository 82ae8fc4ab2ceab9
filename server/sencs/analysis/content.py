"""Tells apart the languages that share a suffix, by what a file holds."""

import re
from collections.abc import Callable

_ENOUGH = 50_000  # characters; a file shows its language long before

# Each of these matches at the start of a line's code, so that comments seldom count.
_OBJECTIVE_C = (
    r"#import\b|@(?:interface|implementation|protocol|import|end)\b|@class \w++ ?[;,]"
    r"|typedef NS_(?:ENUM|OPTIONS)\b|[\w (]{0,80}NSString ?\*"
)
_CPP = (
    r"template\s*+<|namespace\b[\w: ]*+\s*+[{=]|using (?:namespace |[\w:]++ ?[=;])"
    r"|(?:enum )?class [\w ]++\s*+[{:;]|struct \w++ ?: ?[A-Za-z]|(?:public|protected|private):"
    r"|# *+include *+<\w++>|(?:static |inline )?(?:constexpr|virtual) \w"
    r'|[^\n/*"]{0,200}?(?:\w::[A-Za-z_~]|\) const\b|[(,] ?const \w++ ?&)'
)
_LIKE_C = r"# *+(?:include|define|if|ifdef|ifndef|pragma)\b"
_C_COMMENT = r"/[/*]"
_PERL = r"#!.*perl|use (?:strict|warnings|v?5|[A-Z]\w*+::)|package [\w:]++;|sub \w|my [$@%(]"
_PROLOG = r":- ?[a-z]|[a-z]\w*+(?:\(.{0,200}\))? ?:-"


def _has_line(pattern: str, text: str) -> bool:
    return bool(re.search(rf"\n[ \t]*+(?:{pattern})", text))


def _header(text: str) -> str:
    if _has_line(_OBJECTIVE_C, text):
        return "objective-c"
    return "cpp" if _has_line(_CPP, text) else "c"


def _objective_c_or_matlab(text: str) -> str:
    looks_like_c = _has_line(
        rf"{_OBJECTIVE_C}|{_LIKE_C}|{_C_COMMENT}|[-+] ?\(\w[\w *]*+\) ?\w+[:\s]*+[({{]", text
    )
    return "objective-c" if looks_like_c else "matlab"


def _perl_or_prolog(text: str) -> str:
    return "prolog" if _has_line(_PROLOG, text) and not _has_line(_PERL, text) else "perl"


def _perl_test(text: str) -> str | None:
    return "perl" if _has_line(_PERL, text) else None


def _php(text: str) -> str | None:
    return "php" if "<?php" in text or "<?=" in text else None


def _include(text: str) -> str | None:
    return _php(text) or (_header(text) if _has_line(_LIKE_C, text) else None)


SHARED_SUFFIXES: dict[str, Callable[[str], str | None]] = {
    ".h": _header,
    ".inc": _include,
    ".m": _objective_c_or_matlab,
    ".pl": _perl_or_prolog,
    ".t": _perl_test,
    **dict.fromkeys((".module", ".install", ".theme"), _php),  # Drupal's
}


def language_of(suffix: str, text: str) -> str | None:
    """The name of the language of a file with a shared suffix, or None if it is not source."""
    start = text[:_ENOUGH].removeprefix("\ufeff").replace("\r", "\n")
    return SHARED_SUFFIXES[suffix]("\n" + start)
