"""A file's units as a few runs of bytes, which are cheap to send to another process."""

from array import array
from enum import IntEnum
from typing import NamedTuple

import xxhash

from sencs.analysis.unit import Role, Unit
from sencs.terms.lexicon import Lexicon
from sencs.terms.words import name_key

KINDS = ("function", "method", "class", "module", "constant")

# Units with one of these roles get no vector, and their words are indexed apart from the others.
EXACT_ONLY = Role.TRANSLATION | Role.DATA | Role.PREAMBLE
# The same test as `role & EXACT_ONLY`, which is slow on an enum.
_EXACT_ONLY_ROLES = frozenset(role for role in range(2 * max(Role)) if role & int(EXACT_ONLY))


class Field(IntEnum):
    NAME = 0
    CONTAINER = 1
    FILE = 2
    FOLDER = 3  # innermost first, and then the language, which queries often name
    SUMMARY = 4
    DOC = 5
    CODE = 6


class SourceFile(NamedTuple):
    path: str  # from the root, with forward slashes
    language: str
    units: list[Unit]
    digest: str = ""


class FileInfo(NamedTuple):
    """What the index knows of a file, apart from its units."""

    path: str
    language: str
    digest: str  # of the text, and of how it was read
    spellings: str  # the words of its names that the vocabulary lacks, spaced


class Columns(NamedTuple):
    """Numbers about a file's units: one array of uint32 for each field of the index's table."""

    name: "array[int]"  # the `name_hash`
    kind: "array[int]"  # a place in KINDS
    role: "array[int]"  # a `Role`
    part: "array[int]"  # how many rows earlier its definition is
    range: "array[int]"  # a `Span` for each unit
    selection: "array[int]"
    label_size: "array[int]"  # in bytes


class PackedFile(NamedTuple):
    info: FileInfo
    columns: Columns
    labels: bytes
    fields: "Packed"  # unit after unit, field after field, with the line ends of the code
    sequences: "Packed"


class Packed(NamedTuple):
    """Rows of terms, end to end."""

    content: bytes
    sizes: "array[int]"  # in bytes

    @classmethod
    def of(cls, rows: list[bytes]) -> "Packed":
        return cls(b"".join(rows), array("I", map(len, rows)))


class Label(NamedTuple):
    """What a result shows of a unit."""

    name: str
    container: str
    signature: str
    summary: str

    @classmethod
    def loads(cls, content: bytes) -> "Label":
        return cls(*map(bytes.decode, content.split(_BETWEEN)))


_BETWEEN = b"\xff"  # the parts of a label; it is never in UTF-8


def pack_file(file: SourceFile, lexicon: Lexicon) -> PackedFile:
    pack, units = lexicon.pack, file.units
    *folders, base = _utf8(file.path).split(b"/")
    stem = pack(base.rpartition(b".")[0] or base)
    folder = pack(b" ".join([*folders[::-1], file.language.encode()]))
    fields: list[bytes] = []
    labels, sequences = [], []
    for unit in units:
        texts = unit.name, unit.container or "", unit.signature, unit.summary
        name, container, _, summary = parts = list(map(_utf8, texts))
        labels.append(_BETWEEN.join(parts))
        fields += pack(name), container and pack(container), stem, folder
        fields += summary and pack(summary), unit.doc and pack(unit.doc)
        fields.append(lexicon.pack_lines(unit.code, pieces=unit.role not in _EXACT_ONLY_ROLES))
        sequences.append(unit.sequence and lexicon.pack_sequence(unit.sequence))
    columns = Columns(
        name=array("I", [name_hash(unit.name) for unit in units]),
        kind=array("I", [KINDS.index(unit.kind) for unit in units]),
        role=array("I", [unit.role for unit in units]),
        part=array("I", [unit.part for unit in units]),
        range=array("I", [number for unit in units for number in unit.range]),
        selection=array("I", [number for unit in units for number in unit.selection]),
        label_size=array("I", map(len, labels)),
    )
    names = _utf8(" ".join([unit.name for unit in units]))
    spellings = " ".join(sorted(lexicon.rare_words(names)))
    info = FileInfo(file.path, file.language, file.digest, spellings)
    return PackedFile(info, columns, b"".join(labels), Packed.of(fields), Packed.of(sequences))


def name_hash(name: str) -> int:
    return xxhash.xxh32_intdigest(name_key(name).encode())


def _utf8(text: str) -> bytes:
    return text.encode(errors="replace")
