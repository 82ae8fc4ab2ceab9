"""From a file's name to its record, and to the job of indexing its text."""

from functools import lru_cache
from pathlib import Path

import xxhash

from sencs.analysis import Language, Memo, authored, detect
from sencs.errors import EngineError
from sencs.index.records import Record
from sencs.indexing.worker import Job
from sencs.workspace import source
from sencs.workspace.source import Fingerprint, Unusable

_HEAD = 256  # enough for a shebang


def read_source(path: Path) -> str:
    try:
        return _text(str(path.resolve()))[0]
    except (OSError, Unusable) as error:
        raise EngineError(f"{path}: {_reason(error)}") from error


def is_candidate(name: str) -> bool:
    """Whether a file deserves a record, going by its name."""
    return _is_named_source(name) or "." not in name.rpartition("/")[2]


def read(root: Path, name: str, fingerprint: Fingerprint) -> tuple[Record, Job | None]:
    """There is no job for a file that is skipped, or that turns out not to be source."""
    record, path = Record(name, fingerprint), f"{root}/{name}"
    if name.endswith("/"):
        return record._replace(skipped="a folder that cannot be read", lasting=False), None
    if not _is_named_source(name) and not _has_shebang(path):
        return record, None
    try:
        text, replaced = _text(path)
        job = job_for(name, text)
    except (OSError, Unusable) as error:
        return record._replace(skipped=_reason(error), lasting=isinstance(error, Unusable)), None
    if job is None:
        return record, None
    return record._replace(digest=job.digest, degraded=_shortfall(job.language, replaced)), job


def job_for(name: str, text: str) -> Job | None:
    """None if it is not source. Raises Unusable for source that must be skipped."""
    if reason := source.excuse(name):
        raise Unusable(reason)
    if (language := detect(name, text[:_HEAD])) is None:
        return None
    source.check_text(authored(text, language))
    return Job(name, text, language, source.is_generated(text), digest(text))


@lru_cache(100)
def memo_of(name: str) -> Memo:
    """The graphs of a file that was edited lately, whether on disk or in a buffer."""
    return {}


def digest(text: str) -> str:
    return xxhash.xxh3_128_hexdigest(text.encode(errors="surrogatepass"))


def _text(path: str) -> tuple[str, bool]:
    language = detect(path)
    limit = source.MAX_NOTEBOOK_BYTES if language and language.notebook else source.MAX_FILE_BYTES
    return source.decode(source.read_bytes(path, limit))


def _is_named_source(name: str) -> bool:
    return bool(detect(name) or source.excuse(name))


def _has_shebang(path: str) -> bool:
    try:
        return detect(path, source.decode(source.read_bytes(path, head=_HEAD))[0]) is not None
    except (OSError, Unusable):
        return False


def _shortfall(language: Language, replaced: bool) -> str:
    if replaced:
        return "has bytes that could not be decoded; save it as UTF-8"
    if not language.parsed and not language.prose:
        return f"there is no grammar for {language.name}, so it is searched as blocks of text"
    return ""


def _reason(error: OSError | Unusable) -> str:
    return f"cannot be read: {error.strerror}" if isinstance(error, OSError) else str(error)
