"""Where the `sencs` logger writes. Only the commands set this, never the library."""

import logging
import sys


def log_to_stderr() -> None:
    """Failures with their tracebacks, and whatever the workers print."""
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(logging.Formatter("%(asctime)s %(name)s: %(message)s", "%H:%M:%S"))
    logger = logging.getLogger("sencs")
    logger.handlers = [handler]
    logger.setLevel(logging.INFO)
    logger.propagate = False
