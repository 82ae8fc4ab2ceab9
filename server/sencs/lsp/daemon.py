"""`sencs serve`: from the first byte on stdin to the exit status."""

import gc
import json
from contextlib import suppress
from itertools import chain
from pathlib import Path

from sencs.log import log_to_stderr
from sencs.lsp import stdio
from sencs.lsp.params import ParamError
from sencs.lsp.session import Session


def serve(model: Path | None) -> int:
    incoming, outgoing = stdio.claim()
    log_to_stderr()
    bodies = stdio.bodies(incoming)
    first = next(bodies, None)
    if first is None:
        return 0

    gc.disable()
    # Importing pygls takes as long as opening an index, so the engine starts before it.
    # What is wrong with the message is reported when the server reads it again.
    session = None
    with suppress(ValueError, ParamError):
        match json.loads(first):
            case {"method": "initialize", "params": initialize}:
                session = Session(initialize, model)

    from sencs.lsp.server import Server

    gc.freeze()  # or each full collection walks the types of LSP again, in the middle of a query
    gc.enable()
    return Server(session, model).run(chain([first], bodies), outgoing)
