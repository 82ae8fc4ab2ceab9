"""What sencs needs to know to read one kind of file."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from sencs.analysis import masks
from sencs.analysis.unit import Role

Captures = defaultdict[str, list[masks.Extent]]  # the extents under each capture name


class Language(NamedTuple):
    """A way to read files. Dialects with their own grammar, such as TSX, share a name."""

    name: str
    files: str  # suffixes and whole names, spaced
    grammar: str = ""  # "x" is tree_sitter_x.language, and "x.y" is tree_sitter_x.language_y
    queries: tuple[str, ...] = ()  # files in languages/, joined in this order
    interpreters: str = ""  # as a shebang names them, without a version
    mask: masks.Mask | None = None  # hides from the parser what would confuse it
    refine: Callable[[bytes, Captures], None] | None = None  # adds what a query cannot capture
    scan: Callable[[bytes], Captures] | None = None  # finds definitions without a grammar or graphs
    decorators: bytes = b""  # its first group is masked text that belongs to the next definition
    keywords: str = ""  # matches the words that open a block, in groups named for their closers
    pattern: str = ""  # matches whole file names that `files` cannot list, and wins over `files`
    notebook: bool = False  # the code lies in the cells of a JSON document
    syntax: str = ""  # how a file with no grammar is cut: at "yaml" keys, "markdown" headings...
    role: Role = Role.CODE  # what its files are for, unless their paths say otherwise

    @property
    def parsed(self) -> bool:
        """Whether files are read with a grammar, so that their functions have graphs."""
        return bool(self.grammar)

    @property
    def lacks_grammar(self) -> bool:
        """True of program code that is read as blocks of text. A format needs no grammar."""
        return not (self.grammar or self.scan) and self.role == Role.CODE

    @property
    def is_component(self) -> bool:
        """True when a file holds markup and styles around its scripts."""
        return self.mask is masks.markup
