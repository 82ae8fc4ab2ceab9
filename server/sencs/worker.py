"""A worker process: it parses files, so that a grammar that crashes or hangs takes only it down.

It reads pickled requests on stdin, answers on stdout, and ends when stdin does. It imports
numpy and the model only if asked to encode, and so starts in a few milliseconds.
"""

import faulthandler
import gc
import os
import pickle
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, NamedTuple

from sencs.analysis import Language, Memo, Unit, analyse

if TYPE_CHECKING:
    from sencs.encoder import EncodedFile, Encoder
    from sencs.encoder.encoder import Known

_SECONDS = 10  # for a request to be parsed in, and as much again for each _CHARACTERS of it
_CHARACTERS = 500_000
_OBJECTS = 200_000  # between collections, so that most are dead by the first that sees them


class Job(NamedTuple):
    name: str
    text: str
    language: Language
    generated: bool
    memo: Memo | None = None  # of the last version of the file; parsing brings it up to date


class Request(NamedTuple):
    jobs: Sequence[Job]
    model: Path | None  # the bundle to encode with; None to parse only


class Linking(NamedTuple):
    """Asks for the HNSW graph of some bases to be written."""

    folder: Path
    bases: Sequence[str]
    threads: int


class Question(NamedTuple):
    """Asks for the vectors that are known already."""

    keys: list[int]


class Failure(NamedTuple):
    reason: str
    lasting: bool = False  # the same text would fail the same way


Parsed = list[Unit] | Failure


class Channel(NamedTuple):
    incoming: IO[bytes]
    outgoing: IO[bytes]

    def send(self, message: object) -> None:
        self.outgoing.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
        self.outgoing.flush()

    def receive(self) -> Any:
        return pickle.load(self.incoming)

    def ask(self, message: object) -> Any:
        self.send(message)
        return self.receive()


def parse(job: Job) -> Parsed:
    try:
        return analyse(job.text, job.name, job.language, job.memo)
    except Exception as error:  # one odd file, or one missing grammar, never stops the rest
        return Failure(f"cannot be parsed as {job.language.name}: {error!r}")


def encode(
    encoder: "Encoder", jobs: Sequence[Job], parsed: Sequence[Parsed], known: "Known"
) -> "list[EncodedFile | Failure]":
    from sencs.encoder import SourceFile

    files = [
        SourceFile(job.name, job.language.name, units, job.text.isascii(), job.generated)
        for job, units in zip(jobs, parsed, strict=True)
        if not isinstance(units, Failure)
    ]
    encoded = iter(encoder.encode(files, known) if files else ())
    return [units if isinstance(units, Failure) else next(encoded) for units in parsed]


def serve() -> None:
    # Libraries print to stdout, which must not reach the channel.
    channel = Channel(sys.stdin.buffer, os.fdopen(os.dup(1), "wb"))
    os.dup2(2, 1)
    if sys.platform != "win32":
        os.nice(10)
    gc.set_threshold(_OBJECTS)
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        channel.send("ready")
        while True:
            channel.send(_answer(channel.receive(), channel))
    os._exit(0)  # nobody is left to flush to


def _answer(request: Request | Linking, channel: Channel) -> object:
    try:
        if isinstance(request, Linking):
            from sencs.index import hnsw

            hnsw.build(*request, on_progress=lambda: channel.ask(Question([])))  # ends if orphaned
            return None
        parsed = _parse_or_exit(request.jobs)
        if request.model is None:
            return parsed, [job.memo for job in request.jobs]
        encoder = _encoder(request.model)
        before = encoder.encoded
        files = encode(encoder, request.jobs, parsed, lambda keys: channel.ask(Question(keys)))
        return files, encoder.encoded - before
    except Exception as error:
        return Failure(str(error) or type(error).__name__)


def _parse_or_exit(jobs: Sequence[Job]) -> list[Parsed]:
    # This watchdog is a C thread, so it fires even while a grammar holds the GIL.
    size = sum(len(job.text) for job in jobs)
    faulthandler.dump_traceback_later(_SECONDS * (1 + size / _CHARACTERS), exit=True)
    try:
        return [parse(job) for job in jobs]
    finally:
        faulthandler.cancel_dump_traceback_later()


@cache
def _encoder(model: Path) -> "Encoder":
    from sencs.encoder import Encoder

    encoder = Encoder(model)
    encoder.code.load()
    return encoder
