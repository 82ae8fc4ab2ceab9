"""In OCaml a doc comment may follow what it describes, as most do in an interface file."""

import re

from sencs.analysis.language import Captures

_GAP = re.compile(rb"[ \t]*+\n?[ \t]*+(?=\(\*\*\s)")
# A comment that touches the next item too is taken to be that item's.
_NO_ITEM_NEXT = re.compile(rb"[ \t]*+(?:\n[ \t]*+)?+(?:\n|\Z|end\b)")


def refine(data: bytes, captures: Captures) -> None:
    comment_ends = dict(captures["comment"])
    for kind in ("prototype", "function", "class"):
        for index, (start, end) in enumerate(captures[kind]):
            gap = _GAP.match(data, end)
            doc_end = comment_ends.get(gap.end()) if gap else None
            if gap and doc_end and _NO_ITEM_NEXT.match(data, doc_end):
                captures[kind][index] = start, doc_end
                captures["doc"].append((gap.end(), doc_end))
