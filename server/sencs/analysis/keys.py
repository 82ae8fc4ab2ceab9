"""Finds the keys of JSON, YAML, INI, XML and gettext files, and how far each one's value reaches.

These are scanners, not parsers: they take one pass, and make what they can of a broken file.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from sencs.analysis.masks import Extent
from sencs.analysis.outline import MAX_NESTING


@dataclass(slots=True)
class Entry:
    """A key with its value, which may hold further entries."""

    start: int
    key: Extent  # without quotes
    value_start: int
    end: int
    children: list["Entry"] = field(default_factory=list)


class _Tree:
    """Nests entries as they are found. An entry stays open until one of no greater depth comes."""

    def __init__(self) -> None:
        self.roots: list[Entry] = []
        self._open: list[tuple[int, Entry]] = []

    def open(self, depth: int, entry: Entry) -> None:
        self.close(depth)
        if len(self._open) < MAX_NESTING:
            (self._open[-1][1].children if self._open else self.roots).append(entry)
            self._open.append((depth, entry))
        self.extend(entry.end)

    def extend(self, end: int) -> None:
        """Adds text to the innermost open entry."""
        if self._open:
            self._open[-1][1].end = end

    def close(self, depth: int) -> None:
        """Ends the open entries of this depth or more."""
        while self._open and self._open[-1][0] >= depth:
            self.extend(self._open.pop()[1].end)

    def finish(self) -> list[Entry]:
        self.close(0)
        return self.roots


_QUOTED = rb""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_LINE = re.compile(rb"^[ \t]*+(\S(?:.*\S)?)", re.MULTILINE)

_JSON_TOKEN = re.compile(
    rb"(?P<comment>//.*|#.*|/\*(?s:.*?)(?:\*/|\Z))"
    rb"|(?P<key>" + _QUOTED + rb"|[\w$\x80-\xff]++)[ \t]*+(?P<sign>:(?!:)|=>|\][ \t]*+=)"
    rb"""|"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?|`[^`]*+`?|[\w$\x80-\xff]++|\S"""
)
_YAML_KEY = re.compile(
    rb"(?P<key>" + _QUOTED + rb"|[\w$./<\x80-\xff](?:[^:#\n]|:(?=\S))*+)[ \t]*+:(?!\S)"
)
_YAML_NO_VALUE = re.compile(rb"(?:[ \t]*+[&!]\S++)*+[ \t]*+(?:#.*)?")  # but an anchor or a tag
_INI_SECTION = re.compile(rb"""\[\[?(?P<key>[^\s\d"'\[\]].*?)\]\]?[ \t]*+(?:[#;].*)?""")
_INI_KEY = re.compile(
    rb"(?:export )?(?P<key>" + _QUOTED + rb"|[\w.$@\x80-\xff-][^\s=:]*+)[ \t]*+(?:=|:(?!//))"
)
_XML_TOKEN = re.compile(
    rb"<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:\]\]>|\Z)"
    rb"""|<(?P<closes>/)?(?P<tag>[A-Za-z_][\w:.-]*+)(?:"[^"<]*+"|[^<>])*+>?""",
    re.DOTALL,
)
_XML_NAME = re.compile(
    rb"""\s(?:\w+:)?(?:[Nn]ame|[Kk]ey|id|resname|Include)=["'](?:@\+?id/)?([^"'<\s][^"'<\n]*+)"""
)
_XML_MESSAGES = (b"string", b"plurals", b"string-array", b"data", b"trans-unit", b"unit")
_PLIST_KEY = re.compile(rb"<key>([^<\s][^<\n]*+)</key>\s*+")
_GETTEXT_ENTRY = re.compile(
    rb'^(?:msgctxt .*+\n(?:".*+\n)*+)?msgid (?P<key>".*+(?:\n".*+)*+)'
    rb'(?:\n(?:msgid_plural|msgstr|").*+)*+',
    re.MULTILINE,
)


def _entry(start: int, found: re.Match[bytes], end: int) -> Entry:
    """The entry for a match that has a group named `key`, and ends where the value starts."""
    key_start, key = found.start("key"), found["key"].rstrip()
    quotes = int(key.startswith((b'"', b"'")))
    return Entry(start, (key_start + quotes, key_start + len(key) - quotes), found.end(), end)


def _json(data: bytes) -> list[Entry]:
    """Also reads the tables of JavaScript and PHP. The items of a list are not entries."""
    tree = _Tree()
    brackets: list[bytes] = []
    open_lists = 0
    for token in _JSON_TOKEN.finditer(data):
        text, sign = token[0], token["sign"]
        if token["comment"]:
            continue
        if sign and sign.startswith(b"]") and brackets:  # $messages['key'] = 'text';
            open_lists -= brackets.pop() == b"["
        if sign and (sign != b":" or (brackets and not open_lists)):
            tree.open(len(brackets), _entry(token.start(), token, token.end()))
        elif text in (b",", b";"):
            tree.close(len(brackets))
        else:
            if text in (b"{", b"[", b"("):
                brackets.append(text)
                open_lists += text == b"["
            elif text in (b"}", b"]", b")") and brackets:
                tree.close(len(brackets))
                open_lists -= brackets.pop() == b"["
            tree.extend(token.end())
    return tree.finish()


def _yaml(data: bytes) -> list[Entry]:
    """The items of a list are not entries."""
    tree = _Tree()
    value_depth = None  # lines that are indented more than this go on with a value or an item
    for line in _LINE.finditer(data):
        (start, end), text = line.span(1), line[1]
        depth = start - line.start()
        if value_depth is not None and depth > value_depth:
            tree.extend(end)
        elif text.startswith(b"---"):
            tree.close(0)
            value_depth = None
        elif key := _YAML_KEY.match(data, start, end):
            tree.open(depth, _entry(start, key, end))
            value_depth = None if _YAML_NO_VALUE.fullmatch(data, key.end(), end) else depth
        elif not text.startswith(b"#"):
            if text.startswith(b"-"):
                tree.close(depth + 1)
                value_depth = depth
            tree.extend(end)
    return tree.finish()


def _ini(data: bytes) -> list[Entry]:
    """Lines of `key = value`, under optional `[sections]`: TOML, properties and their kin too."""
    tree = _Tree()
    key_depth = None  # lines that are indented more than the last key go on with its value
    in_string = after_backslash = False
    for line in _LINE.finditer(data):
        (start, end), text = line.span(1), line[1]
        depth = start - line.start()
        if in_string or after_backslash:
            tree.extend(end)
        elif text.startswith((b"#", b";", b"!", b"//", b"/*")):
            continue
        elif section := _INI_SECTION.fullmatch(data, start, end):
            tree.open(0, _entry(start, section, end))
            key_depth = None
        elif key_depth is not None and (depth > key_depth or text.startswith((b"]", b"}"))):
            tree.extend(end)
        elif key := _INI_KEY.match(data, start, end):
            tree.open(1, _entry(start, key, end))
            key_depth = depth
        else:
            tree.close(1)
            tree.extend(end)
            key_depth = None
        in_string ^= (text.count(b'"""') + text.count(b"'''")) % 2 == 1
        after_backslash = text.endswith(b"\\")
    return tree.finish()


def _xml(data: bytes) -> list[Entry]:
    """An element's key is its name or id attribute, the plist key before it, or else its tag."""
    tree = _Tree()
    tags: list[bytes] = []
    plist_key = None
    for token in _XML_TOKEN.finditer(data):
        tag, (start, end) = token["tag"], token.span()
        if not tag or (plist_key and start < plist_key.end()):
            continue
        if token["closes"]:
            if tag in tags:
                while tags.pop() != tag:  # closes the elements that were left open, too
                    pass
                tree.close(len(tags) + 1)
                tree.extend(end)
                tree.close(len(tags))
        elif found := _PLIST_KEY.match(data, start):
            plist_key = found
        elif len(tags) < MAX_NESTING and not (tags and tags[-1] in _XML_MESSAGES):
            if plist_key and plist_key.end() == start:
                entry = Entry(plist_key.start(), plist_key.span(1), end, end)
            else:
                name = _XML_NAME.search(data, start, end)
                entry = Entry(start, name.span(1) if name else token.span("tag"), end, end)
            tree.open(len(tags), entry)
            if token[0].endswith(b"/>"):
                tree.close(len(tags))
            else:
                tags.append(tag)
    return tree.finish()


def _gettext(data: bytes) -> list[Entry]:
    """The key is the `msgid`. That of the file's header is empty."""
    return [_entry(found.start(), found, found.end()) for found in _GETTEXT_ENTRY.finditer(data)]


SCANNERS: dict[str, Callable[[bytes], list[Entry]]] = {
    "json": _json,
    "yaml": _yaml,
    "ini": _ini,
    "xml": _xml,
    "gettext": _gettext,
}
