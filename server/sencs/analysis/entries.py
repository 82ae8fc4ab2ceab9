"""Units for files of keys and values: each setting or message is a constant named by its key."""

import html
import re
from collections.abc import Iterator

from sencs.analysis.blocks import code_blocks, with_signature
from sencs.analysis.cutter import MAX_BYTES
from sencs.analysis.docs import Comments, doc_text, summary
from sencs.analysis.keys import SCANNERS, Entry
from sencs.analysis.masks import Extent
from sencs.analysis.passages import with_passages
from sencs.analysis.source import MAX_NAME, MAX_SIGNATURE, Source, one_line, outside
from sencs.analysis.unit import Unit

ENTRY_LINES = 16  # a longer entry is split into its children

_COMMENT = re.compile(
    rb"^[ \t]*+(<!--(?s:.*?)(?:-->|\Z)|/\*(?s:.*?)(?:\*/|\Z)|(?:[#;!]|//).*)", re.MULTILINE
)
_COMMENT_MARKER = re.compile(r"^[ \t]*+(?:<!--|[;!|]++)|-->$", re.MULTILINE)
_STRING = re.compile(r"""(["'`])((?:\\.|(?!\1).)*+)\1?""", re.DOTALL)
_ESCAPE = re.compile(r"""\\(?:[nrt\n]|(["'\\/:=]))""")
_BLOCK_MARKER = re.compile(r"^[|>][-+\d]*(?=\s)")  # opens a text of several lines in YAML
_XML_TEXT = re.compile(r"<(source|value)\b[^<>]*>(.*?)</\1>", re.DOTALL)
_XML_MARKUP = re.compile(r"<!\[CDATA\[|\]\]>|<[^<>]*>")
_GETTEXT_SEAM = re.compile(rb'"\s*\n"')  # between the lines of one string


def entries(source: Source, stem: str, syntax: str, messages: bool) -> list[Unit]:
    """The blocks of text that has no key, then the entries. Messages are split down to one each."""
    reader = _Reader(source, syntax, messages)
    roots = reader.named(SCANNERS[syntax](source.data))
    docs = reader.docs(roots, 0)
    units: list[Unit] = []
    for extent in outside((0, len(source.data)), _extents(roots, docs)):
        units += map(with_signature, code_blocks(source, extent, stem))
    for entry, doc in zip(roots, docs, strict=True):
        units += reader.units(entry, doc, "")
    return units


def _extents(siblings: list[Entry], docs: list[list[Extent]]) -> list[Extent]:
    return [(entry.start, entry.end) for entry in siblings] + [run for doc in docs for run in doc]


class _Reader:
    """Makes units of one file's entries."""

    def __init__(self, source: Source, syntax: str, messages: bool) -> None:
        self._source = source
        self._syntax = syntax
        self._messages = messages
        self._comments = Comments(source, [c.span(1) for c in _COMMENT.finditer(source.data)])

    def named(self, siblings: list[Entry]) -> list[Entry]:
        return [entry for entry in siblings if self._name(entry)]

    def docs(self, siblings: list[Entry], start: int) -> list[list[Extent]]:
        """The comment above each entry, unless it reaches into the entry before."""
        docs = []
        for entry in siblings:
            docs.append([run for run in self._comments.above(entry.start) if run[0] >= start])
            start = entry.end
        return docs

    def units(self, entry: Entry, comment: list[Extent], container: str) -> Iterator[Unit]:
        """An entry, and its children if it is split. Then it keeps only what they leave."""
        source = self._source
        span = source.span(entry.start, entry.end)
        is_long = span.end_line - span.line >= ENTRY_LINES or entry.end - entry.start > MAX_BYTES
        children = self.named(entry.children) if is_long or self._messages else []
        docs = self.docs(children, entry.value_start)
        own_text = outside((entry.start, entry.end), _extents(children, docs))
        code = source.join(own_text)
        name = self._name(entry)
        doc = _COMMENT_MARKER.sub("", doc_text(source, comment)).strip() if comment else ""
        is_message = self._messages and not children
        unit = Unit(
            name=name,
            container=container or None,
            kind="constant",
            signature=one_line(code[:MAX_SIGNATURE].partition(b"\n")[0]),
            summary=self._message(entry) if is_message else summary(doc),
            range=span,
            selection=source.span(*entry.key),
            doc=doc.encode(),
            code=code,
            sequence=b"",
        )
        yield from with_passages(unit, own_text, source)
        path = f"{container}.{name}"[-MAX_NAME:] if container else name
        for child, child_comment in zip(children, docs, strict=True):
            yield from self.units(child, child_comment, path)

    def _name(self, entry: Entry) -> str:
        return self._key(entry)[:MAX_NAME]

    def _key(self, entry: Entry) -> str:
        return one_line(_GETTEXT_SEAM.sub(b"", self._source.data[slice(*entry.key)]))

    def _message(self, entry: Entry) -> str:
        """A message's text, as it would be shown. An empty message shows its key."""
        value = self._source.data[entry.value_start : entry.end][: 4 * MAX_SIGNATURE]
        if self._syntax == "gettext":
            value = _GETTEXT_SEAM.sub(b"", self._source.data[entry.key[1] + 1 : entry.end])
            value = value.partition(b"msgstr")[2].removeprefix(b"[0]")
        text = value.decode("utf-8", "ignore").strip()
        if self._syntax == "xml":
            inner = _XML_TEXT.search(text)
            text = html.unescape(_XML_MARKUP.sub("", inner[2] if inner else text))
        elif text.startswith(("'", '"', "`", "[")) and (strings := _STRING.findall(text)):
            text = " ".join(content for _, content in strings)
        text = _BLOCK_MARKER.sub("", text).strip() or self._key(entry)
        unescaped = _ESCAPE.sub(lambda escape: escape[1] or " ", text)
        return " ".join(unescaped.split())[:MAX_SIGNATURE]
