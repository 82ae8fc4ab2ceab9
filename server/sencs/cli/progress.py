"""The progress bar of indexing."""

import time
from typing import TYPE_CHECKING, NoReturn

from sencs.results import Status

if TYPE_CHECKING:
    from tqdm import tqdm

_QUIET_SECONDS = 0.5  # a shorter wait shows no bar


class Progress:
    def __init__(self) -> None:
        self._shown_from = time.monotonic() + _QUIET_SECONDS
        self._bar: tqdm[NoReturn] | None = None

    def show(self, status: Status) -> None:
        if time.monotonic() < self._shown_from:
            return
        if self._bar is None:
            from tqdm import tqdm  # slow to import, and seldom needed

            self._bar = tqdm(desc="Indexing", unit=" files", total=0, leave=False)
        bar = self._bar
        bar.total = max(bar.total or 0, bar.n + status.pending)
        bar.update(bar.total - status.pending - bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
