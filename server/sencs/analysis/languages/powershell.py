"""Masks what PowerShell's grammar cannot read, and finds the literal parts of its strings."""

from sencs.analysis.extents import without
from sencs.analysis.language import Captures
from sencs.analysis.masks import blank, fill, rewrite

# Each pattern's first group is replaced.
_RULES = (
    # An empty script block: Mock Get-Item { }
    (rb"\{(?<!@\{)( |\n)\s*+\}", lambda _: b"0"),
    (rb"(?:= ?|\(|\n[ \t]*+|-\w{1,40}+ |['\"] |Mock [\w-]{1,80}+ )(\{\})", lambda _: b"00"),
    # A path without quotes: $PSScriptRoot/tools/build.ps1
    (rb"\$\w++([/\\][\w./\\*-]++)", fill),
    # A list of bare words: Select-Object Name, Size
    (
        rb"-(?<=\w-)[A-Z]\w++( [\w .*$-]{1,200}+,[\w .*$,-]*+)",
        lambda words: words.replace(b",", b" "),
    ),
    # An option of a native program: --format="%h"
    (rb" --?[A-Za-z][\w:-]*+(=)", blank),
    # A method named like a keyword: $rows.ForEach({ ... })
    (rb"\.(ForEach|Where)\(", fill),
    # A hash sign inside a word or a string: "$name#$version"
    (rb"(#)(?<=\w#)(?!>)", fill),
    # A size: 50KB
    (rb"\d([KMGT]B)\b", bytes.lower),
    # A statement on the line of a param block
    (rb"[Pp]aram ?\((?:[^()\n]|\([^()\n]{0,200}+\)){0,200}+\)( )(?=[^\s}])", lambda _: b"\n"),
    # A jump to a label: continue outer
    (rb"(?:break|continue) ([A-Za-z])(?=\w++\s*+[;}\n])", lambda _: b"$"),
)


def mask(data: bytes) -> bytes:
    return rewrite(data, _RULES)


def refine(data: bytes, captures: Captures) -> None:
    captures["text"] += without(captures["_string"], captures["_interpolated"])
