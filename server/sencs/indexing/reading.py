"""The read step: from a file's name to its record, and to the job of parsing its text."""

import os
from pathlib import Path
from typing import NamedTuple

import xxhash

from sencs.analysis import Role, authored, detect, named, reading_of, role_of
from sencs.errors import EngineError
from sencs.index.records import Record
from sencs.indexing.worker import Job
from sencs.workspace import source
from sencs.workspace.attributes import Attributes
from sencs.workspace.fingerprints import Fingerprint
from sencs.workspace.secrets import secret_reason
from sencs.workspace.source import Unusable

_SHEBANG_BYTES = 256
_BAD_BYTES = "has bytes that could not be decoded; save it as UTF-8"


class FileRules(NamedTuple):
    """What the project's own settings say of a file. When they change, it is read again."""

    language: str | None = None
    generated: bool | None = None
    secret: str | None = None  # why it must not be opened


NO_RULES = FileRules()


class Source(NamedTuple):
    """A file to index: one on disk has a fingerprint, and a buffer has a text."""

    root: Path
    name: str
    rules: FileRules = NO_RULES
    fingerprint: Fingerprint | None = None
    text: str | None = None


def rules_for(root: Path, name: str, attributes: Attributes) -> FileRules:
    rules = FileRules(*attributes.of(name), secret_reason(root, name))
    return NO_RULES if rules == NO_RULES else rules


def is_candidate(name: str, rules: FileRules) -> bool:
    """Whether a file deserves a record. One with no suffix may be a script."""
    return _is_known(name, rules) or "." not in name.rpartition("/")[2]


def read(file: Source) -> tuple[Record, Job | None]:
    """There is no job for a file that is skipped, or that turns out to be of no known kind."""
    record = Record(file.name, tuple(file.fingerprint or ()), tuple(file.rules))
    path = f"{file.root}/{file.name}"
    if file.name.endswith("/"):
        return record._replace(skipped=source.folder_reason(path) or "", lasting=False), None
    if reason := file.rules.secret or source.skip_reason(file.name):
        return record._replace(skipped=reason), None
    try:
        if file.text is not None:
            text, has_bad_bytes = file.text, False
        elif _is_known(file.name, file.rules) or _has_shebang(path):
            text, has_bad_bytes = _decode(path)
        else:
            return record, None
        job, degraded = _job_for(file.name, text, file.rules)
    except (OSError, Unusable) as error:
        return record._replace(skipped=_reason(error), lasting=isinstance(error, Unusable)), None
    if job is None:
        return record, None
    return record._replace(
        digest=job.digest, degraded=_BAD_BYTES if has_bad_bytes else degraded
    ), job


def read_source(path: Path) -> str:
    """The text of a file that a person has named."""
    try:
        return _decode(os.path.realpath(path))[0]
    except (OSError, Unusable) as error:
        raise EngineError(f"{path}: {_reason(error)}") from error


def digest(text: str, rules: FileRules) -> str:
    """Files of one name and one digest are indexed alike."""
    hashed = xxhash.xxh3_128(repr(tuple(rules)).encode())
    hashed.update(text.encode(errors="surrogatepass"))
    return hashed.hexdigest()


def _job_for(name: str, text: str, rules: FileRules) -> tuple[Job | None, str]:
    """The job, and why the file will be searched less well than others, if it will."""
    language = (rules.language and named(rules.language)) or detect(name, text)
    if not language:
        return None, ""
    source.check_text(authored(text, language))
    language, degraded = reading_of(text, language)
    role = role_of(name, language, text)
    if rules.generated is not None:
        role = role | Role.GENERATED if rules.generated else role & ~Role.GENERATED
    return Job(name, text, language, role, digest(text, rules)), degraded


def _decode(path: str) -> tuple[str, bool]:
    language = detect(path)
    limit = source.MAX_NOTEBOOK_BYTES if language and language.notebook else source.MAX_FILE_BYTES
    return source.decode(source.read_bytes(path, limit))


def _is_known(name: str, rules: FileRules) -> bool:
    return bool(detect(name) or rules.language or rules.secret or source.skip_reason(name))


def _has_shebang(path: str) -> bool:
    head, _ = source.decode(source.read_bytes(path, head=_SHEBANG_BYTES))
    return detect(path, head) is not None


def _reason(error: OSError | Unusable) -> str:
    return f"cannot be read: {error.strerror}" if isinstance(error, OSError) else str(error)
