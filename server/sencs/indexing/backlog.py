"""The files that are still to be read, dealt out to workers in batches of one language."""

import threading
from collections import defaultdict, deque
from collections.abc import Iterator

from sencs.analysis import detect
from sencs.workspace.source import Fingerprint

_BATCH_BYTES = 200_000
_BATCH_FILES = 100

Files = dict[str, Fingerprint]


class Backlog:
    """A worker must compile a query for each grammar that it meets, so each meets few."""

    def __init__(self, files: Files) -> None:
        groups: dict[str, Files] = defaultdict(dict)
        for name, now in files.items():
            language = detect(name)
            groups[language.grammar if language else ""][name] = now
        self._queues = {grammar: deque(_batches(group)) for grammar, group in groups.items()}
        self._last: dict[object, str] = {}  # the grammar that each worker is on
        self._lock = threading.Lock()
        self.batches = sum(map(len, self._queues.values()))

    def take(self, worker: object) -> Files:
        """More of what this worker had, else the longest queue, untouched if there is one."""

        def appeal(grammar: str) -> tuple[int, ...]:
            left, own = len(self._queues[grammar]), self._last.get(worker)
            return left > 0, grammar == own, grammar not in self._last.values(), left

        with self._lock:
            self._last[worker] = max(self._queues, key=appeal)
            return self._queues[self._last[worker]].popleft()


def _batches(files: Files) -> Iterator[Files]:
    batch: Files = {}
    size = 0
    for name, now in files.items():
        batch[name] = now
        size += now[0]
        if size >= _BATCH_BYTES or len(batch) >= _BATCH_FILES:
            yield batch
            batch, size = {}, 0
    if batch:
        yield batch
