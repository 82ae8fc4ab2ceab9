"""The Windows Subsystem for Linux, where a Windows drive makes no file events."""

import platform
from pathlib import Path

from sencs.mounts import file_system

_WINDOWS_FILE_SYSTEMS = {"9p", "drvfs", "virtiofs"}


def is_on_windows_drive(path: Path) -> bool:
    is_wsl = "microsoft" in platform.release().lower()
    return is_wsl and file_system(path) in _WINDOWS_FILE_SYSTEMS
