"""The workers that parse, and the threads that feed them and encode what they give."""

import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty, LifoQueue

from sencs.encoder import EncodedFile, Encoder
from sencs.encoder.known import VectorTable
from sencs.errors import EngineError
from sencs.indexing.process import Died, Worker
from sencs.indexing.reading import memo_of
from sencs.indexing.worker import Failure, Job, Linking, Parsed

_MOST_WORKERS = 8
_LINGER_SECONDS = 3
_KILLED = -9  # by a person, or for want of memory: not the file's fault


class Pool:
    """There are more `threads` than workers, so that no worker waits for the model."""

    def __init__(
        self, encoder: Encoder, known: Callable[[], list[VectorTable]], most: int | None
    ) -> None:
        self.size = max(1, min(_cores(), most or _MOST_WORKERS))
        self.threads = ThreadPoolExecutor(self.size + (self.size + 1) // 2, "sencs-pool")
        self._encoder = encoder
        self._known = known
        self._workers = [Worker(encoder.bundle) for _ in range(self.size)]
        self._linker = Worker(encoder.bundle)
        self._linking = threading.Lock()
        self._free: LifoQueue[Worker] = LifoQueue()  # the last one used is the likeliest to be up
        for worker in self._workers:
            self._free.put(worker)
        self._timer = threading.Timer(0, self._dismiss_free)
        self._timing = threading.Lock()

    @contextmanager
    def worker(self) -> Iterator[Worker]:
        """Waits for a free one. Their processes end soon after the last is given back."""
        worker = self._free.get()
        try:
            yield worker
        finally:
            self._free.put(worker)
            self._linger()

    def prepare(self) -> None:
        """Has a worker start on a spare core, while the files are being listed."""
        with suppress(OSError):  # the first request will say why
            self._workers[-1].launch()
        self._linger()

    def encode(self, parsed: Sequence[Parsed]) -> list[EncodedFile | Failure]:
        files = [file for file in parsed if not isinstance(file, Failure)]
        encoded = iter(self._encoder.encode_packed(files, self._known()))
        return [file if isinstance(file, Failure) else next(encoded) for file in parsed]

    def link(self, folder: Path, bases: Sequence[str]) -> None:
        """Writes the HNSW graph of some bases, which takes minutes. Any thread may call it."""
        with self._linking:
            try:
                self._linker.run(Linking(folder, bases, self.size))
            except Died as death:
                raise EngineError("its worker was killed, perhaps for memory") from death
            finally:
                self._linker.dismiss()

    def close(self) -> None:
        for worker in (*self._workers, self._linker):
            worker.close()
        self.threads.shutdown()
        self._dismiss_free()

    def _linger(self) -> None:
        with self._timing:
            self._timer.cancel()
            self._timer = threading.Timer(_LINGER_SECONDS, self._dismiss_free)
            self._timer.daemon = True
            self._timer.start()

    def _dismiss_free(self) -> None:
        free = []
        with suppress(Empty):
            while True:
                free.append(self._free.get_nowait())
        for worker in free:
            worker.dismiss()
            self._free.put(worker)


def parse(worker: Worker, jobs: Sequence[Job], *, edited: bool) -> list[Parsed]:
    """If the worker dies, each file is tried alone. The graphs of `edited` files are kept."""
    try:
        return _parse(worker, jobs, edited) if jobs else []
    except Died:
        return [_parse_alone(worker, job) for job in jobs]


def _parse(worker: Worker, jobs: Sequence[Job], edited: bool) -> list[Parsed]:
    jobs = [job._replace(memo=memo_of(job.name) if edited else None) for job in jobs]
    parsed, memos = worker.run(jobs)
    for job, memo in zip(jobs, memos, strict=True):
        if job.memo is not None:
            job.memo.clear()
            job.memo.update(memo)
    return list(parsed)


def _parse_alone(worker: Worker, job: Job) -> Parsed:
    try:
        return _parse(worker, [job], edited=False)[0]
    except Died as death:
        if death.status == _KILLED:
            return Failure("cannot be parsed: its worker was killed, perhaps for memory")
        return Failure(f"the {job.language.name} grammar crashed or hung on it", lasting=True)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
