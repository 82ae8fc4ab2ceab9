"""Writing other people's text to a terminal."""

import os
import re
import sys

BOLD, DIM, GREEN, MAGENTA = 1, 2, 32, 35

# Controls, line separators, the marks that reorder text, and the bad bytes of a file's name.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """One line of text that a terminal will show rather than obey."""
    shown = _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)
    encoding = sys.stdout.encoding
    return shown.encode(encoding, "backslashreplace").decode(encoding)


def has_colour() -> bool:
    return sys.stdout.isatty() and not os.getenv("NO_COLOR") and os.getenv("TERM") != "dumb"


def styled(text: str, style: int) -> str:
    return f"\x1b[{style}m{printable(text)}\x1b[0m" if has_colour() else printable(text)


def warn(message: str) -> None:
    print(f"sencs: {printable(message)}", file=sys.stderr)
