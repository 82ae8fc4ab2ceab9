"""A function's tokens in a form that survives reformatting and renaming. It needs no grammar."""

import re
from collections import Counter
from functools import cache
from typing import NamedTuple

RENAMED = "\0name"  # stands for a variable, or for any name after its first use

_SLASHES = r"//[^\n]*|/\*.*?(?:\*/|\Z)"
_HASH = r"\#[^\n]*"
_COMMENTS = {
    **dict.fromkeys(("bash", "elixir", "julia", "perl", "powershell", "ruby"), _HASH),
    **dict.fromkeys(("haskell", "lua", "sql"), r"--[^\n]*"),
    "ocaml": r"\(\*.*?(?:\*\)|\Z)",
    "php": f"{_SLASHES}|{_HASH}",
    "python": _HASH + r'|(?<=:\n)\s*+""".*?(?:"""|\Z)',  # a docstring too
}
_STRING = r""""(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?"""
# Brackets, commas and the like are left out: any two functions have many in common.
_TOKEN = rf"{_STRING}|(?:\.|->|::)?\w+\(?|[-+*/%=<>!&|^?]+"
_WORDS = re.compile(r"\w+").findall
_KEYWORDS = frozenset(
    _WORDS(
        """and as async await break case catch const continue def default defer do elif else end
        except false False finally fn for foreach func function if in is let match new nil None
        not null or raise return self switch this throw true True try unless val var while yield""",
    )
)


class Lexemes(NamedTuple):
    """Two spellings of the same tokens."""

    verbatim: list[str]
    neutral: list[str]  # renaming a variable leaves it as it is, and any other name changes one


def lexemes(code: str, language: str, name: str) -> Lexemes:
    """Takes the text of a function, and its name. Comments are left out."""
    tokens: list[str] = []
    for token in filter(None, _lexer(language).findall(code)):
        # A string gives a token for each word, since it may be all that tells two functions apart.
        is_string = token[0] in "\"'"
        tokens += [f'"{word}' for word in _WORDS(token) or [token[1:-1]]] if is_string else [token]
    verbatim = [token.removesuffix("(") for token in tokens]
    uses = Counter(tokens)
    neutral, seen = [], {name}
    for token, word in zip(tokens, verbatim, strict=True):
        if word in _KEYWORDS or not word.lstrip(".->:").isidentifier():
            neutral.append(word)
        else:
            # A member keeps its dot and a call its bracket, so neither passes for a variable.
            is_variable = token.isidentifier() and uses[token] > 1 and not token[0].isupper()
            neutral.append(RENAMED if is_variable or word in seen else word)
            seen.add(word)
    return Lexemes(verbatim, neutral)


@cache
def _lexer(language: str) -> re.Pattern[str]:
    return re.compile(f"{_COMMENTS.get(language, _SLASHES)}|({_TOKEN})", re.DOTALL)
