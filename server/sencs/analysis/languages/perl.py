"""What Perl's grammar has no node for: a package, a handler, and the literal text of a string."""

import re
from itertools import pairwise

from sencs.analysis.extents import joined, without
from sencs.analysis.language import Captures

_BLANK_LINES = re.compile(rb"(?:[ \t]*+\n)++")


def refine(data: bytes, captures: Captures) -> None:
    # `package Name;` lasts until the next such statement.
    package_starts = [start for start, _ in captures["_package"]]
    captures["namespace"] += pairwise([*package_starts, len(data)])
    # POD is set apart by blank lines, and still documents the definition after it.
    for start, end in captures["_pod"]:
        gap = _BLANK_LINES.match(data, end)
        captures["comment"].append((start, gap.end() if gap else end))
    captures["catch"] += joined(captures["_catch_header"], captures["_catch_block"])
    captures["text"] += without(captures["_string"], captures["_interpolated"])
