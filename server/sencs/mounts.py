"""Which file system a path lies on, as far as Linux says."""

import re
from contextlib import suppress
from pathlib import Path

_MOUNTS = Path("/proc/self/mounts")
_NETWORK_FILE_SYSTEM = re.compile(r"nfs|cifs|smb|afs|ceph|lustre|gpfs|beegfs|fuse\.(ssh|gluster)fs")
_LOCAL_FILE_SYSTEM = re.compile(r"ext[234]|xfs|btrfs|zfs|f2fs|bcachefs|tmpfs|overlay")


def is_on_network(path: Path) -> bool:
    return bool(_NETWORK_FILE_SYSTEM.match(file_system(path) or ""))


def is_on_local_disk(path: Path) -> bool:
    """Then this system makes every change to it, and can tell of each."""
    return bool(_LOCAL_FILE_SYSTEM.fullmatch(file_system(path) or ""))


def file_system(path: Path) -> str | None:
    by_mount_point = {}
    with suppress(OSError):
        for line in _MOUNTS.read_text("utf-8", "surrogateescape").rstrip("\n").split("\n"):
            _, escaped, kind, *_ = line.split(" ")
            mount_point = re.sub(r"\\([0-7]{3})", lambda octal: chr(int(octal[1], 8)), escaped)
            by_mount_point[mount_point] = kind
    above = map(str, (path, *path.parents))
    return next((by_mount_point[up] for up in above if up in by_mount_point), None)
