"""Julia's grammar has no node for a body, and reads a function's header as any other call."""

import re

from sencs.analysis.extents import first_inside
from sencs.analysis.language import Captures

_CALLEE = re.compile(
    rb"(?:(?P<owner>(?:\w++\.)*\w++)\.:?)?"  # Base.
    rb"(?P<name>[\w!\x80-\xff]++"
    rb"|\([^()]*+\)(?=\()"  # (==), or the object that is called: (shelf::Shelf)
    rb"|[^\w\s(]++)"  # an operator
)


def refine(data: bytes, captures: Captures) -> None:
    for block in captures["_block"]:
        if header := first_inside(block, captures["_header"]):
            captures["body"].append((header[1], block[1] - len(b"end")))
    for start, end in captures["_signature"]:
        if callee := _CALLEE.match(data, start, end):
            captures["name"].append(callee.span("name"))
            captures["owner"] += [callee.span("owner")] if callee["owner"] else []
        captures["def"].append((callee.end() if callee else start, end))
