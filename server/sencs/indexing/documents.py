"""What an editor has open, and how each such buffer would be indexed."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from sencs.analysis import named
from sencs.indexing.reading import FileRules, Source, digest
from sencs.indexing.root import Root
from sencs.workspace.paths import base_name


class Untitled(NamedTuple):
    """A buffer that has no file yet."""

    uri: str

    @property
    def name(self) -> str:
        return base_name(unquote(self.uri.partition(":")[2]).replace("\\", "/"))


Document = Path | Untitled


class Version(NamedTuple):
    """One text of a buffer, at its place in a root. Equal versions are indexed alike."""

    document: Document
    root: Root | None  # None if it is untitled
    source: Source
    digest: str

    @property
    def is_on_disk(self) -> bool:
        """Whether the index of the root holds this very text."""
        return bool(self.root and self.root.view.holds(self.source.name, self.digest))


@dataclass
class Buffer:
    document: Document
    text: str
    language_id: str  # the editor's; it counts only for an untitled buffer
    _digests: dict[FileRules, str] = field(default_factory=dict, compare=False)

    def version(self, roots: Iterable[Root]) -> Version | None:
        """None if its file would not be indexed."""
        if isinstance(self.document, Untitled):
            language = self.language_id if named(self.language_id) else "text"
            return self._version(None, self.document.name, FileRules(language))
        for root in roots:
            name = None if root.has_failed else root.name_of(self.document)
            if name and (rules := root.rules_of(name)):
                return self._version(root, name, rules)
        return None

    def _version(self, root: Root | None, name: str, rules: FileRules) -> Version:
        if rules not in self._digests:
            self._digests[rules] = digest(self.text, rules)
        source = Source(root.real if root else Path(), name, rules, text=self.text)
        return Version(self.document, root, source, self._digests[rules])
