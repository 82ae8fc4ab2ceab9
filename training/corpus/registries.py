"""Where packages come from: wherever this machine's own pip, npm and apt get them."""

import os
import re
import subprocess
import sys
from functools import cache

# A command that prints each registry's address, and the pattern that finds it there.
_CLIENTS = {
    "pypi": ([sys.executable, "-m", "pip", "download", "--help"], r"Index \(default (\S+?)\)"),
    "npm": (["npm", "config", "get", "registry"], r"(\S+)"),
    "debian": (
        ["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)"],
        r"(\S+/debian/)",
    ),
}


def address(registry: str) -> str:
    """Ends in a slash. Raises LookupError if there is none."""
    variable = f"SENCS_{registry.upper()}_URL"
    if found := os.environ.get(variable) or _ask_client(registry):
        return found.rstrip("/") + "/"
    raise LookupError(f"no address is known for the {registry} registry: set {variable}")


@cache
def _ask_client(registry: str) -> str | None:
    command, pattern = _CLIENTS[registry]
    try:
        output = subprocess.check_output(command, text=True, env=os.environ | {"COLUMNS": "999"})
    except (OSError, subprocess.CalledProcessError):
        return None
    found = re.search(pattern, output)
    return found[1] if found else None
