"""Some worker processes, and the threads that feed them and encode what they give."""

import os
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from queue import Empty, LifoQueue

from sencs.encoder.bundle import Bundle
from sencs.indexing.worker_handle import WorkerHandle

_MOST_WORKERS = 8
_LINGER_SECONDS = 3
_BUFFER_LINGER_SECONDS = 600  # that worker holds the trees of the files being typed in
_GRAPH_LINGER_SECONDS = 120


class Pool:
    """There are more `threads` than workers, so that no worker waits for the model."""

    def __init__(self, workers: list[WorkerHandle], linger_seconds: float) -> None:
        self.size = len(workers)
        self.threads = ThreadPoolExecutor(self.size + (self.size + 1) // 2, "sencs-pool")
        self._workers = workers
        self._linger_seconds = linger_seconds
        self._free: LifoQueue[WorkerHandle] = LifoQueue()  # the last one used is likeliest to be up
        for worker in workers:
            self._free.put(worker)
        self._timer = threading.Timer(0, self._dismiss_free)
        self._timer_lock = threading.Lock()

    @classmethod
    def for_files(cls, bundle: Bundle, most: int | None) -> "Pool":
        """A low-priority worker for each core."""
        size = max(1, min(_cores(), most or _MOST_WORKERS))
        return cls([WorkerHandle(bundle) for _ in range(size)], _LINGER_SECONDS)

    @classmethod
    def for_buffers(cls, bundle: Bundle) -> "Pool":
        """One worker at normal priority, since a search may be waiting for it."""
        return cls([WorkerHandle(bundle, interactive=True)], _BUFFER_LINGER_SECONDS)

    @classmethod
    def for_graphs(cls) -> "Pool":
        """One worker at normal priority, which needs no model."""
        return cls([WorkerHandle(None, interactive=True)], _GRAPH_LINGER_SECONDS)

    @contextmanager
    def borrow(self) -> Iterator[WorkerHandle]:
        """Waits for a free worker. Their processes end a while after the last is given back."""
        worker = self._free.get()
        try:
            yield worker
        finally:
            self._free.put(worker)
            self._restart_timer()

    def prepare(self) -> None:
        """Has a worker start on a spare core, ahead of its first job."""
        with suppress(OSError):  # the first request will say why
            self._workers[-1].launch()
        self._restart_timer()

    def interrupt(self) -> None:
        """Makes each request that is under way raise `Interrupted`."""
        for worker in self._workers:
            worker.interrupt()

    def close(self) -> None:
        for worker in self._workers:
            worker.close()
        self.threads.shutdown()
        self._timer.cancel()
        self._dismiss_free()

    def _restart_timer(self) -> None:
        with self._timer_lock:
            self._timer.cancel()
            self._timer = threading.Timer(self._linger_seconds, self._dismiss_free)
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


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
