"""The errors that a person can put right."""


class EngineError(Exception):
    """Its message is one clear line for a person."""


def describe(error: Exception) -> str:
    """One line for any error, expected or not."""
    if isinstance(error, EngineError):
        return str(error)
    return " ".join(f"{type(error).__name__}: {error}".split())
