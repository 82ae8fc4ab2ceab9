"""The daemon's end of one worker process."""

import logging
import pickle
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from sencs.encoder.bundle import Bundle
from sencs.errors import EngineError
from sencs.indexing.worker import ALIVE, Channel, Failure, Job, Parsed, Request, Setup

_START_ATTEMPTS = 3
_KILLED = -9  # by a person, or for want of memory: not the file's fault

log = logging.getLogger(__name__)


class Died(Exception):
    def __init__(self, status: int) -> None:
        self.status = status


class Interrupted(Exception):
    """The answer is no longer wanted, and the process was ended."""


class WorkerHandle:
    """Starts a process whenever it is asked for something and has none.

    It serves one thread at a time, but any other may `interrupt`, `kill` or `close` it.
    """

    def __init__(self, bundle: Bundle | None, *, interactive: bool = False) -> None:
        """With no bundle it has no vocabulary, and can only build graphs."""
        self._bundle = bundle
        self._interactive = interactive
        self._process: subprocess.Popen[bytes] | None = None
        self._is_set_up = False
        self._lock = threading.Lock()
        self._parsing = self._interrupted = self._closed = False

    def launch(self) -> None:
        """Sets a process going, if there is none, and does not wait for it."""
        low_priority = 0 if self._interactive else getattr(subprocess, "IDLE_PRIORITY_CLASS", 0)
        with self._lock:
            self._check_wanted()
            # Not multiprocessing: its children import from the current folder, the user's project.
            self._process = self._process or subprocess.Popen(
                [sys.executable, "-P", "-c", "from sencs.indexing.worker import serve; serve()"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=None if log.isEnabledFor(logging.INFO) else subprocess.DEVNULL,
                process_group=0,  # Ctrl-C is for the parent; a new session would escape `nice`
                creationflags=low_priority,
            )

    def parse(self, jobs: Sequence[Job]) -> list[Parsed]:
        """If the process dies, each file is tried again alone, and then without its grammar."""
        self._parsing = True
        try:
            return list(self.run(list(jobs))) if jobs else []
        except Died:
            return list(map(self._parse_alone, jobs))
        finally:
            with self._lock:
                self._parsing = self._interrupted = False

    def run(self, request: Request) -> Any:
        if not self._is_set_up:
            self._set_up()
        answer = self._ask(request)
        if isinstance(answer, Failure):
            raise EngineError(answer.reason)
        return answer

    def dismiss(self) -> int:
        """Ends the process, if there is one, and returns its exit status."""
        with self._lock:
            process, self._process = self._process, None
            self._is_set_up = False
        if not process:
            return 0
        process.kill()
        for pipe in _channel(process):
            with suppress(OSError):
                pipe.close()
        return process.wait()

    def interrupt(self) -> None:
        """Ends a parse that is under way. Its thread is left to clean up."""
        with self._lock:
            if self._parsing and self._process:
                self._interrupted = True
                self._process.kill()

    def kill(self) -> None:
        """Makes a request that is under way raise `Died`."""
        with self._lock:
            if self._process:
                self._process.kill()

    def close(self) -> None:
        """Ends any request, and refuses more. Its thread is left to clean up."""
        with self._lock:
            self._closed = True
            if self._process:
                self._process.kill()

    def _parse_alone(self, job: Job) -> Parsed:
        try:
            return Parsed(*self.run([job])[0])
        except Died as death:
            log.info("a worker ended with status %d while parsing %r", death.status, job.name)
            failure = Failure(f"the {job.language.name} grammar crashed or hung on it", True)
            if death.status == _KILLED:
                failure = Failure("its worker was killed, perhaps for memory")
        try:
            return Parsed(*self.run([job._replace(failure=failure)])[0])
        except Died:
            return Parsed(None, failure)

    def _set_up(self) -> None:
        setup = Setup(self._bundle.vocabulary if self._bundle else "", self._interactive)
        for _ in range(_START_ATTEMPTS):
            self.launch()
            with suppress(Died):
                self._ask(setup)
                self._is_set_up = True
                return
        raise EngineError(f"cannot start a worker process with {sys.executable}")

    def _ask(self, message: object) -> Any:
        assert self._process
        channel = _channel(self._process)
        try:
            channel.send(message)
            while (answer := channel.receive()) == ALIVE:
                pass
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(1)  # its own exit status, rather than that of our kill
            status = self.dismiss()
            self._check_wanted()
            raise Died(status) from error
        return answer

    def _check_wanted(self) -> None:
        if self._closed or self._interrupted:
            raise Interrupted


def _channel(process: "subprocess.Popen[bytes]") -> Channel:
    assert process.stdin and process.stdout
    return Channel(process.stdout, process.stdin)
