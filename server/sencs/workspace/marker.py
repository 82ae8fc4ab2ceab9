"""Finds the end of inotify's queue, which has the events of all its watches in their order.

A file with no name is watched beside the project. Once the event of a write to it has come, so has
that of every earlier write.
"""

import os
import threading
from tempfile import TemporaryFile

_PATIENCE_SECONDS = 1


class Marker:
    def __init__(self) -> None:
        self._file = TemporaryFile(buffering=0)  # noqa: SIM115
        self.path = f"/proc/{os.getpid()}/fd/{self._file.fileno()}"
        self.has_come = threading.Event()
        self._turn = threading.Lock()

    def send(self) -> bool:
        """Waits for its event. If that is late it could pass for the next, so no more are sent."""
        with self._turn:
            if not self._file.closed:
                self.has_come.clear()
                self._file.truncate(0)
                if self.has_come.wait(_PATIENCE_SECONDS):
                    return True
                self._file.close()
            return False

    def close(self) -> None:
        with self._turn:
            self._file.close()
