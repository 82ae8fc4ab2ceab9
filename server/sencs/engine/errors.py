"""How the engine reports what it cannot do."""

from sencs.encoder import BundleError
from sencs.workspace.discovery import RootError


class EngineError(Exception):
    """Its message is one clear line for a person."""


def describe(error: Exception) -> str:
    if isinstance(error, EngineError | BundleError | RootError):
        return str(error)
    return " ".join(f"{type(error).__name__}: {error}".split())
