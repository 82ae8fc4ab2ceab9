"""Dependence graphs on demand. The index keeps none, so a worker parses the file again."""

import logging
import threading
from collections.abc import Sequence

from sencs.analysis import Graph
from sencs.errors import EngineError
from sencs.indexing.pool import Pool
from sencs.indexing.worker import GraphJob
from sencs.indexing.worker_handle import Died, Interrupted, WorkerHandle

log = logging.getLogger(__name__)


class GraphBuilder:
    """Its worker starts when it is first needed, and ends once it has been idle for a while."""

    def __init__(self) -> None:
        self._pool = Pool.for_graphs()

    def build(self, job: GraphJob, seconds: float) -> Sequence[Graph | None]:
        """A graph for each line of the job, or None outside a function. Raises EngineError."""
        with self._pool.borrow() as worker:
            try:
                return _run(worker, job, seconds)
            except Died as death:
                log.info("a worker ended with status %d while building a graph", death.status)
                raise EngineError(f"the {job.language.name} grammar crashed or hung") from None
            except (Interrupted, OSError) as error:
                raise EngineError("there is no worker process to parse it") from error

    def close(self) -> None:
        self._pool.close()


def _run(worker: WorkerHandle, job: GraphJob, seconds: float) -> Sequence[Graph | None]:
    timer = threading.Timer(seconds, worker.kill)
    timer.daemon = True
    timer.start()
    try:
        graphs: list[Graph | None] = worker.run(job)
    finally:
        timer.cancel()
    return graphs
