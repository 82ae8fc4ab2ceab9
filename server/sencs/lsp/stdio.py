"""The byte streams that carry the protocol."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import IO, BinaryIO


def claim() -> tuple[BinaryIO, BinaryIO]:
    """Take stdin and stdout for the protocol alone, out of reach of libraries and children."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    return incoming, outgoing


def bodies(stream: IO[bytes]) -> Iterator[bytes]:
    """The body of each message, until the stream ends."""
    length = 0
    for header in stream:
        name, _, value = header.partition(b":")
        if name.lower() == b"content-length" and value.strip().isdigit():
            length = int(value)
        elif length and not header.strip():
            yield stream.read(length)
            length = 0
