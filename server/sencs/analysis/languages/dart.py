"""Dart's grammar lists a header and its block side by side, with no node around the two."""

from sencs.analysis.extents import joined, without
from sencs.analysis.language import Captures
from sencs.analysis.masks import rewrite

# The space before a call that ends its block, and whose semicolon is still to be typed
_UNFINISHED_CALL = rb"\n {0,80}( )(?!(?:if|for)\b)\w++\([^\n;{=]{0,200}+\n\s*+\}"


def mask(data: bytes) -> bytes:
    """Negates an unfinished call, or it starts a local function that swallows what follows."""
    return rewrite(data, [(_UNFINISHED_CALL, lambda _: b"!")])


def refine(data: bytes, captures: Captures) -> None:
    captures["function"] += joined(captures["_signature"], captures["_function_body"])
    captures["catch"] += joined(captures["_catch_header"], captures["_catch_block"])
    for start, end in captures["_function_body"]:
        arrow = len(b"=>") if data.startswith(b"=>", start) else 0
        captures["body"].append((start + arrow, end))
    captures["text"] += without(captures["_string"], captures["_interpolated"])
