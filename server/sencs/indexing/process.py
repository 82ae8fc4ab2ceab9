"""The daemon's end of one worker process."""

import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Any

from sencs.encoder.bundle import Bundle
from sencs.errors import EngineError
from sencs.indexing.worker import ALIVE, Channel, Failure, Request

_START_ATTEMPTS = 3


class Died(Exception):
    def __init__(self, status: int) -> None:
        self.status = status


class Worker:
    """Starts a process whenever it is asked for something and has none.

    It serves one thread at a time, but any other may `close` it.
    """

    def __init__(self, bundle: Bundle) -> None:
        self._bundle = bundle
        self._process: subprocess.Popen[bytes] | None = None
        self._started = False  # the process has its vocabulary
        self._lock = threading.Lock()
        self._closed = False

    def launch(self) -> None:
        """Sets a process going, if there is none, and does not wait for it."""
        with self._lock:
            self._check_open()
            # Not multiprocessing: its children import from the current folder, the user's project.
            self._process = self._process or subprocess.Popen(
                [sys.executable, "-P", "-c", "from sencs.indexing.worker import serve; serve()"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                process_group=0,  # Ctrl-C is for the parent; a new session would escape `nice`
                creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
            )

    def run(self, request: Request) -> Any:
        if not self._started:
            self._start()
        answer = self._ask(request)
        if isinstance(answer, Failure):
            raise EngineError(answer.reason)
        return answer

    def dismiss(self) -> int:
        """Ends the process, if there is one, and returns its exit status."""
        with self._lock:
            process, self._process = self._process, None
            self._started = False
        if not process:
            return 0
        process.kill()
        for pipe in _channel(process):
            with suppress(OSError):
                pipe.close()
        return process.wait()

    def close(self) -> None:
        """Interrupts a request, and refuses any more. Its thread is left to clean up."""
        with self._lock:
            self._closed = True
            if self._process:
                self._process.kill()

    def _start(self) -> None:
        vocabulary = self._bundle.vocabulary
        for _ in range(_START_ATTEMPTS):
            self.launch()
            with suppress(Died):
                self._ask(vocabulary)
                self._started = True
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
            self._check_open()
            raise Died(status) from error
        return answer

    def _check_open(self) -> None:
        if self._closed:
            raise EngineError("the engine is closed")


def _channel(process: "subprocess.Popen[bytes]") -> Channel:
    assert process.stdin and process.stdout
    return Channel(process.stdout, process.stdin)
