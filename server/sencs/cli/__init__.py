"""The `sencs` command. What is slow to import is imported by the subcommand that needs it."""

import os
import sys
from collections.abc import Sequence

from sencs.cli.arguments import parse

INTERRUPTED, PIPE_CLOSED = 130, 141  # what a shell reports for SIGINT and SIGPIPE


def main(argv: Sequence[str] | None = None) -> int:
    try:
        arguments = parse(argv)
        from sencs.cli.commands import run

        status = run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes stdout once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    return status
