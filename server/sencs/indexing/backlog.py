"""The files that are still to be read, dealt out to workers in batches of one grammar."""

import threading
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator

from sencs.analysis import detect
from sencs.indexing.reading import Source

_BATCH_BYTES = 200_000
_BATCH_FILES = 100


class Backlog:
    """A worker must compile a query for each grammar that it meets, so each meets few."""

    def __init__(self, sources: Iterable[Source]) -> None:
        groups: dict[str, list[Source]] = defaultdict(list)
        for source in sources:
            language = detect(source.name)
            groups[language.grammar if language else ""].append(source)
        self._queues = {grammar: deque(_batches(group)) for grammar, group in groups.items()}
        self._last: dict[object, str] = {}  # the grammar that each worker is on
        self._lock = threading.Lock()
        self.batches = sum(map(len, self._queues.values()))

    def take(self, worker: object) -> list[Source]:
        """More of what this worker had, else the longest queue, untouched if there is one."""

        def priority(grammar: str) -> tuple[int, ...]:
            left = len(self._queues[grammar])
            is_own, is_free = grammar == self._last.get(worker), grammar not in self._last.values()
            return left > 0, is_own, is_free, left

        with self._lock:
            self._last[worker] = max(self._queues, key=priority)
            return self._queues[self._last[worker]].popleft()


def _batches(sources: Iterable[Source]) -> Iterator[list[Source]]:
    batch: list[Source] = []
    size = 0
    for source in sources:
        batch.append(source)
        size += source.fingerprint.size if source.fingerprint else 0
        if size >= _BATCH_BYTES or len(batch) >= _BATCH_FILES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
