"""The worker processes: started when there is work, and ended soon after it."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from sencs import worker
from sencs.encoder import EncodedFile, Encoder
from sencs.encoder.encoder import Known
from sencs.engine.errors import EngineError
from sencs.engine.reading import memo_of
from sencs.worker import Channel, Failure, Job, Linking, Parsed, Question, Request

_MOST_WORKERS = 8
_LINGER_SECONDS = 3
_START_ATTEMPTS = 3
_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    # Or glibc gives the model's arrays back after each batch, and faults them in again.
    "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(64 << 20),
}
_KILLED = -9  # by a person, or for want of memory: not the file's fault


class _Died(Exception):
    def __init__(self, status: int) -> None:
        self.status = status


class _Worker:
    def __init__(self) -> None:
        # Not multiprocessing: its children import from the current folder, the user's project.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", "from sencs.worker import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | _ENVIRONMENT,
            process_group=0,  # Ctrl-C is for the parent; a new session would escape `nice`
            creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
        )
        assert self._process.stdin and self._process.stdout
        self._channel = Channel(self._process.stdout, self._process.stdin)
        self.thread = 0  # that last used it

    def greet(self) -> None:
        with self._alive():
            self._channel.receive()

    def run(self, request: Request | Linking, known: Known) -> Any:
        with self._alive():
            answer = self._channel.ask(request)
            while isinstance(answer, Question):
                answer = self._channel.ask(known(answer.keys))
            return answer

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> int:
        self.kill()
        for pipe in self._channel:
            with suppress(OSError):
                pipe.close()
        return self._process.wait()

    @contextmanager
    def _alive(self) -> Iterator[None]:
        try:
            yield
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(1)  # its own exit status, rather than that of our kill
            raise _Died(self.close()) from error


class Pool:
    """Each of `threads` may call `encode`, and then has a worker to itself."""

    def __init__(self, encoder: Encoder, known: Known, most: int | None) -> None:
        self.size = max(1, min(_cores(), most or _MOST_WORKERS))
        self.threads = ThreadPoolExecutor(self.size, "sencs-pool")
        self.encoded = 0  # units that went through the model in a worker
        self._encoder = encoder
        self._known = known
        self._lock = threading.Lock()
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._timer: threading.Timer | None = None
        self._closed = False

    def prepare(self) -> None:
        """Has one worker load the model on a spare core, while the files are being listed."""
        if self.size > 1:
            self.threads.submit(self._encode_in_worker, [])

    def encode(self, jobs: Sequence[Job], *, bulk: bool) -> list[EncodedFile | Failure]:
        """In bulk the workers run the model too; for a few files, loading it would not pay."""
        try:
            if bulk:
                return self._encode_in_worker(jobs)
            parsed = self._parse(jobs)
        except _Died:
            parsed = [self._parse_alone(job) for job in jobs]
        return worker.encode(self._encoder, jobs, parsed, self._known)

    def link(self, folder: Path, bases: Sequence[str]) -> None:
        """Writes the HNSW graph of some bases, which takes minutes. Any thread may call it."""
        try:
            self._run(Linking(folder, bases, self.size))
        except _Died as death:
            raise EngineError("its worker was killed, perhaps for memory") from death

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for busy in self._busy:
                busy.kill()
        self.threads.shutdown()
        self._dismiss_idle()

    def _encode_in_worker(self, jobs: Sequence[Job]) -> list[EncodedFile | Failure]:
        answer = self._run(Request(jobs, self._encoder.bundle.folder.absolute()))
        files: list[EncodedFile | Failure] = answer[0]
        with self._lock:
            self.encoded += answer[1]
        return files

    def _parse(self, jobs: Sequence[Job]) -> list[Parsed]:
        jobs = [job._replace(memo=memo_of(job.name)) for job in jobs]
        parsed, memos = self._run(Request(jobs, None))
        for job, memo in zip(jobs, memos, strict=True):
            memo_of(job.name).clear()
            memo_of(job.name).update(memo)
        return list(parsed)

    def _parse_alone(self, job: Job) -> Parsed:
        try:
            return self._parse([job])[0]
        except _Died as death:
            if death.status == _KILLED:
                return Failure("cannot be parsed: its worker was killed, perhaps for memory")
            return Failure(f"the {job.language.name} grammar crashed or hung on it", lasting=True)

    def _run(self, request: Request | Linking) -> Any:
        chosen = self._take()
        try:
            answer = chosen.run(request, self._known)
        except BaseException:
            self._discard(chosen)
            raise
        self._put_back(chosen)
        if isinstance(answer, Failure):
            raise EngineError(answer.reason)
        return answer

    def _take(self) -> _Worker:
        for _ in range(_START_ATTEMPTS):
            with self._lock:
                self._check_open()
                started = bool(self._idle)
                self._idle.sort(key=lambda idle: idle.thread == threading.get_ident())
                chosen = self._idle.pop() if started else _Worker()
                self._busy.add(chosen)
            try:
                if not started:
                    chosen.greet()
                return chosen
            except _Died:
                self._discard(chosen)
        raise EngineError(f"cannot start a worker process with {sys.executable}")

    def _discard(self, dead: _Worker) -> None:
        dead.close()
        with self._lock:
            self._busy.remove(dead)
            self._check_open()

    def _put_back(self, done: _Worker) -> None:
        with self._lock:
            self._busy.remove(done)
            done.thread = threading.get_ident()
            self._idle.append(done)
            if self._timer:
                self._timer.cancel()
            self._timer = threading.Timer(_LINGER_SECONDS, self._dismiss_idle)
            self._timer.daemon = True
            self._timer.start()

    def _dismiss_idle(self) -> None:
        with self._lock:
            while self._idle:
                self._idle.pop().close()

    def _check_open(self) -> None:
        if self._closed:
            raise EngineError("the engine is closed")


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
