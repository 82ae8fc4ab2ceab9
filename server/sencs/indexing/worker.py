"""A worker process: it parses files, so that a grammar that crashes or hangs takes only it down.

It reads a vocabulary and then requests, pickled, on stdin. It answers on stdout, and ends when
stdin does. It imports neither numpy nor the model, and so starts quickly and stays small.
"""

import faulthandler
import gc
import os
import pickle
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, NamedTuple

from sencs.analysis import Language, Memo, Reparse, analyse
from sencs.terms.lexicon import Lexicon
from sencs.terms.packed import PackedFile, SourceFile, pack_file

_SECONDS = 10  # for a request to be parsed in, and as much again for each _CHARACTERS of it
_CHARACTERS = 500_000
_OBJECTS = 500_000  # between collections; the analysis makes many, and no cycles

ALIVE = "alive"  # said now and then during a long request


class Job(NamedTuple):
    name: str
    text: str
    language: Language
    generated: bool
    digest: str
    memo: Memo | None = None  # of the last version of the file; parsing brings it up to date


class Linking(NamedTuple):
    """Asks for the HNSW graph of some bases to be written."""

    folder: Path
    bases: Sequence[str]
    threads: int


class Failure(NamedTuple):
    reason: str
    lasting: bool = False  # the same text would fail the same way


Request = list[Job] | Linking
Parsed = PackedFile | Failure


class Channel(NamedTuple):
    incoming: IO[bytes]
    outgoing: IO[bytes]

    def send(self, message: object) -> None:
        self.outgoing.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
        self.outgoing.flush()

    def receive(self) -> Any:
        return pickle.load(self.incoming)


def parse(job: Job, lexicon: Lexicon, reparse: Reparse | None = None) -> Parsed:
    try:
        units = analyse(job.text, job.name, job.language, job.memo, reparse)
    except Exception as error:  # one odd file, or one missing grammar, never stops the rest
        return Failure(f"cannot be parsed as {job.language.name}: {error!r}")
    ascii = job.text.isascii()
    file = SourceFile(job.name, job.language.name, units, ascii, job.generated, job.digest)
    return pack_file(file, lexicon)


def serve() -> None:
    # Libraries print to stdout, which must not reach the channel.
    channel = Channel(sys.stdin.buffer, os.fdopen(os.dup(1), "wb"))
    os.dup2(2, 1)
    if sys.platform != "win32":
        os.nice(10)
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        lexicon = Lexicon.loads(channel.receive())
        gc.freeze()
        gc.set_threshold(_OBJECTS)
        channel.send(None)
        while True:
            channel.send(_answer(channel.receive(), lexicon, channel))
    os._exit(0)  # nobody is left to flush to


def _answer(request: Request, lexicon: Lexicon, channel: Channel) -> object:
    try:
        if isinstance(request, Linking):
            from sencs.index import hnsw

            hnsw.build(*request, on_progress=lambda: channel.send(ALIVE))  # ends if orphaned
            return None
        return _parse_or_exit(request, lexicon), [job.memo for job in request]
    except Exception as error:
        return Failure(str(error) or type(error).__name__)


def _parse_or_exit(jobs: Sequence[Job], lexicon: Lexicon) -> list[Parsed]:
    # This watchdog is a C thread, so it fires even while a grammar holds the GIL.
    size = sum(len(job.text) for job in jobs)
    faulthandler.dump_traceback_later(_SECONDS * (1 + size / _CHARACTERS), exit=True)
    try:
        return [parse(job, lexicon) for job in jobs]
    finally:
        faulthandler.cancel_dump_traceback_later()
