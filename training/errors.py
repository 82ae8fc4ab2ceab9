"""Errors that a person can put right reach them as one line."""

from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager


class TrainingError(Exception):
    pass


@contextmanager
def reported(parser: ArgumentParser) -> Iterator[None]:
    try:
        yield
    except (TrainingError, OSError) as error:
        parser.exit(2, f"{parser.prog}: {error}\n")
    except KeyboardInterrupt:
        parser.exit(130, "\nInterrupted. Run the same command again to go on.\n")
