"""Spreads independent jobs over the cores, with a progress bar."""

import gc
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")
R = TypeVar("R")

_OBJECTS_BETWEEN_COLLECTIONS = 1_000_000  # the analysis makes many objects and no cycles


def in_parallel(title: str, job: Callable[[T], R], items: Sequence[T]) -> list[R]:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # each process has a core, and no more
    with ProcessPoolExecutor(
        mp_context=get_context("spawn"),
        initializer=gc.set_threshold,
        initargs=(_OBJECTS_BETWEEN_COLLECTIONS,),
    ) as pool:
        return list(tqdm(pool.map(job, items), title, len(items)))
