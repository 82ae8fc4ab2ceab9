"""A worker process: it parses files, so that a grammar that crashes or hangs takes only it down.

It reads a `Setup` and then requests, pickled, on stdin. It answers on stdout, and ends when stdin
does. To parse it imports neither numpy nor the model, and so starts quickly and stays small.
"""

import faulthandler
import gc
import os
import pickle
import signal
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import IO, Any, NamedTuple

from sencs.analysis import (
    Graph,
    Language,
    Memo,
    ParseTimeout,
    Reparse,
    Role,
    Unit,
    analyse,
    analyse_as_text,
    graphs_at,
)
from sencs.terms.lexicon import Lexicon
from sencs.terms.packed import PackedFile, SourceFile, pack_file

# The processor time that one file may take, after which its grammar is taken to have hung.
_SECONDS = 5
_SECONDS_A_CHARACTER = 2e-5
_WALL_CLOCK_ALLOWANCE = 10  # times as long, where only the wall clock can be used
_OBJECTS = 500_000  # between collections; the analysis makes many, and no cycles

ALIVE = "alive"  # said now and then during a long request


class Setup(NamedTuple):
    vocabulary: str
    interactive: bool  # it serves buffers: at normal priority, and keeping their trees and graphs


class Failure(NamedTuple):
    reason: str
    lasting: bool = False  # the same text would fail the same way


class Job(NamedTuple):
    name: str
    text: str
    language: Language
    role: Role
    digest: str
    failure: Failure | None = None  # of an earlier try, so the grammar is not to be used


class Parsed(NamedTuple):
    file: PackedFile | None
    failure: Failure | None = None  # why it was read as plain text, or not at all


class HnswJob(NamedTuple):
    """Asks for the HNSW index of some saved segments to be written."""

    folder: Path
    segments: Sequence[str]
    threads: int


class GraphJob(NamedTuple):
    """Asks for the graph of the function around each of some lines of a file."""

    text: str
    language: Language
    lines: Sequence[int]


Request = list[Job] | HnswJob | GraphJob


class Channel(NamedTuple):
    incoming: IO[bytes]
    outgoing: IO[bytes]

    def send(self, message: object) -> None:
        self.outgoing.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
        self.outgoing.flush()

    def receive(self) -> Any:
        return pickle.load(self.incoming)


def serve() -> None:
    # Libraries print to stdout, which must not reach the channel.
    channel = Channel(sys.stdin.buffer, os.fdopen(os.dup(1), "wb"))
    os.dup2(2, 1)
    faulthandler.enable()
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        setup: Setup = channel.receive()
        if sys.platform != "win32" and not setup.interactive:
            os.nice(10)
        lexicon = Lexicon.loads(setup.vocabulary)
        gc.freeze()
        gc.set_threshold(_OBJECTS)
        channel.send(None)
        while True:
            channel.send(_answer(channel.receive(), setup, lexicon, channel))
    os._exit(0)  # nobody is left to flush to


def parse(job: Job, lexicon: Lexicon, *, incremental: bool = False) -> Parsed:
    """A file that its grammar cannot read is cut into blocks of text."""
    units, failure = ([], job.failure) if job.failure else _analyse(job, incremental)
    digest = job.digest
    if failure:
        units = analyse_as_text(job.text, job.name, job.language, job.role)
        digest += " as text"  # so that it is never mistaken for the parsed file
    file = SourceFile(job.name, job.language.name, units, digest)
    return Parsed(pack_file(file, lexicon), failure)


def _analyse(job: Job, incremental: bool) -> tuple[list[Unit], Failure | None]:
    name = job.language.name
    memo, reparse = (_memo_of(job.name), _reparse_of(job.name)) if incremental else (None, None)
    try:
        return analyse(job.text, job.name, job.language, memo, reparse, job.role), None
    except ParseTimeout:
        return [], Failure(f"parsing it as {name} took too long")
    except ImportError as error:
        return [], Failure(f"the {name} grammar is missing ({error}); reinstall sencs")
    except Exception as error:  # one odd file never stops the rest
        traceback.print_exc()
        return [], Failure(f"it cannot be parsed as {name} ({error!r})")


def _graphs(job: GraphJob) -> list[Graph | None] | Failure:
    try:
        with _exit_after(_seconds_for(job.text)):
            return graphs_at(*job)
    except ParseTimeout:
        return Failure(f"parsing it as {job.language.name} took too long")


def _seconds_for(text: str) -> float:
    return _SECONDS + _SECONDS_A_CHARACTER * len(text)


@lru_cache(100)
def _memo_of(name: str) -> Memo:
    return {}


@lru_cache(4)  # a tree is large, and people type in few files at a time
def _reparse_of(name: str) -> Reparse:
    return Reparse()


def _answer(request: Request, setup: Setup, lexicon: Lexicon, channel: Channel) -> object:
    try:
        if isinstance(request, HnswJob):
            from sencs.index import hnsw

            hnsw.build(*request, on_progress=lambda: channel.send(ALIVE))  # ends if orphaned
            return None
        if isinstance(request, GraphJob):
            return _graphs(request)
        parsed = []
        for job in request:
            with _exit_after(_seconds_for(job.text)):
                parsed.append(parse(job, lexicon, incremental=setup.interactive))
        return parsed
    except Exception as error:
        traceback.print_exc()
        return Failure(str(error) or type(error).__name__)


@contextmanager
def _exit_after(seconds: float) -> Iterator[None]:
    """Ends the process after so much processor time, even while a grammar holds the GIL."""
    if sys.platform == "win32":
        faulthandler.dump_traceback_later(_WALL_CLOCK_ALLOWANCE * seconds, exit=True)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()
    else:
        signal.setitimer(signal.ITIMER_PROF, seconds)  # with no handler, SIGPROF is fatal
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
