"""What the index remembers of each file, whether or not it could be searched."""

from typing import NamedTuple

from sencs.encoder.encoded import EncodedFile


class Record(NamedTuple):
    """What was found when a file was last read."""

    name: str
    fingerprint: tuple[int, ...] = ()  # a `Fingerprint`, as a plain tuple that can be stored
    rules: tuple[object, ...] = ()  # the `FileRules` that it was read under, likewise
    digest: str = ""  # empty if it gave no text to index
    skipped: str = ""
    degraded: str = ""
    lasting: bool = True  # False if the trouble is not in the file, so each start tries again

    @property
    def searchable(self) -> bool:
        return bool(self.digest) and not self.skipped


class Entry(NamedTuple):
    record: Record
    file: EncodedFile | None = None  # None if it is not searchable, or the catalog has it
