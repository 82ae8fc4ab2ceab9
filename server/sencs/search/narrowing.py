"""The `lang:`, `kind:` and `path:` words that narrow a query, the same in every front end."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from sencs.results import Filters

# A value never starts with a colon, so `path::join` stays text.
_WORD = re.compile(r'(?<!\S)(lang|kind|path):(?:"([^"]+)"|([^\s:]\S*))')

_LANGUAGE_ALIASES = {
    "c#": "csharp",
    "c++": "cpp",
    "cc": "cpp",
    "cs": "csharp",
    "cxx": "cpp",
    "golang": "go",
    "js": "javascript",
    "jsx": "javascript",
    "kt": "kotlin",
    "py": "python",
    "rb": "ruby",
    "rs": "rust",
    "sh": "bash",
    "shell": "bash",
    "ts": "typescript",
    "tsx": "typescript",
}
_KIND_ALIASES = {
    "def": "function",
    "enum": "class",
    "file": "module",
    "fn": "function",
    "func": "function",
    "interface": "class",
    "struct": "class",
    "trait": "class",
    "type": "class",
}


def narrow(query: str, filters: Filters) -> tuple[str, Filters]:
    """Move the narrowing words out of a query and into its filters."""
    values = {
        "lang": list(filters.languages),
        "kind": list(filters.kinds),
        "path": list(filters.paths),
    }
    for field, quoted, bare in _WORD.findall(query):
        values[field].append(quoted or bare)
    return _WORD.sub("", query).strip(), replace(
        filters,
        languages=_names(values["lang"], _LANGUAGE_ALIASES),
        kinds=_names(values["kind"], _KIND_ALIASES),
        paths=tuple(values["path"]),
    )


def _names(values: Iterable[str], aliases: Mapping[str, str]) -> tuple[str, ...]:
    names = (name for value in values for name in value.lower().split(","))
    return tuple(aliases.get(name, name) for name in names)
