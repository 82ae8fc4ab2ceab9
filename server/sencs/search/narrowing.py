"""The `lang:`, `kind:` and `path:` words that narrow a query."""

import re
from dataclasses import replace

from sencs.results import Filters
from sencs.search.exact import quoted_text

# A value never starts with a colon, so `path::join` stays text.
_WORD = re.compile(r'(?<!\S)(lang|kind|path):(?:"([^"\n]+)"|([^\s:]\S*))')


def narrow(query: str, filters: Filters) -> tuple[str, Filters]:
    """Moves the narrowing words out of a query and into its filters.

    In quoted text and in a pasted report, only those at the very start and end count.
    """
    words = list(_WORD.finditer(query))
    inner, start, end = words.copy(), 0, len(query)
    while inner and not query[start : inner[0].start()].strip():
        start = inner.pop(0).end()
    while inner and not query[inner[-1].end() : end].strip():
        end = inner.pop().start()
    text = query[start:end].rstrip() if end < len(query) else query[start:]
    if quoted_text(text) or "\n" in text.strip():
        words = [word for word in words if word.end() <= start or word.start() >= end]
    else:
        text = _WORD.sub("", text)

    values: dict[str, list[str]] = {"lang": [], "kind": [], "path": []}
    for word in words:
        values[word[1]].append(word[2] or word[3])
    # A space at the end stays, since it says that the last word is whole.
    return text.lstrip(), replace(
        filters,
        languages=(*filters.languages, *values["lang"]),
        kinds=(*filters.kinds, *values["kind"]),
        paths=(*filters.paths, *values["path"]),
    )
