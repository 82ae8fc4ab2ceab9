"""The `sencs` command. What is slow to import is imported by the subcommand that needs it."""

import gc
import os
import sys
from collections.abc import Sequence

from sencs.cli.arguments import FAILED, parse
from sencs.cli.terminal import warn
from sencs.indexing import memory
from sencs.log import log_to_stderr

INTERRUPTED, PIPE_CLOSED = 130, 141  # what a shell reports for SIGINT and SIGPIPE


def main(argv: Sequence[str] | None = None) -> int:
    # Start-up is mostly imports, which leave no garbage and have no use for a pool of BLAS threads.
    gc.set_threshold(50_000)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    sys.setswitchinterval(0.0005)  # how long indexing may keep a query waiting for each turn
    try:
        arguments = parse(argv)
        from sencs.cli.commands import run

        memory.share_one_heap()
        if arguments.verbose:
            log_to_stderr()
        status = run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes stdout once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except OSError as error:
        warn(str(error))
        return FAILED
    gc.freeze()  # or the exit begins with a collection, which takes a sixth as long as a search
    return status
