"""Telling that a file has changed, without reading it."""

import os
import stat
import time
from typing import NamedTuple

# How often a file system's clock moves, in nanoseconds: most do often, and FAT every two seconds.
_FINE_TICK, _COARSE_TICK = 20_000_000, 2_000_000_000


class Fingerprint(NamedTuple):
    """Numbers that change whenever the file does."""

    size: int = 0
    modified: int = 0
    changed: int = 0
    inode: int = 0
    # Set if the file was so fresh that it could change again within one tick, unseen.
    # No later fingerprint is then equal to this one.
    too_fresh_at: int = 0

    def may_match(self, later: "Fingerprint") -> bool:
        """Whether the two differ only because this one was taken too soon."""
        return bool(self.too_fresh_at) and self._replace(too_fresh_at=later.too_fresh_at) == later


def fingerprint(path: str) -> Fingerprint | None:
    """None if no file is there. A path that ends in `/` may be a folder."""
    try:
        status = os.lstat(path.rstrip("/"))  # with the slash, it would follow a link
    except PermissionError:
        return Fingerprint()  # reading it will say why
    except OSError:
        return None
    if stat.S_ISDIR(status.st_mode) and not path.endswith("/"):
        return None
    now, latest = time.time_ns(), max(status.st_mtime_ns, status.st_ctime_ns)
    tick = _FINE_TICK if latest % 1_000_000_000 else _COARSE_TICK
    too_fresh_at = now if abs(now - latest) < tick else 0
    return Fingerprint(
        status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino, too_fresh_at
    )
