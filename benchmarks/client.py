"""A blocking LSP client, small enough to add nothing to what it times."""

import json
import os
import subprocess
import sys
import time
from itertools import count
from pathlib import Path
from typing import Any, Self

from sencs.lsp.stdio import bodies

SENCS = (sys.executable, "-P", "-m", "sencs")

Json = dict[str, Any]


def environment(cache: Path) -> dict[str, str]:
    return {**os.environ, "SENCS_CACHE_DIR": str(cache)}


class Daemon:
    """A new `sencs serve` on one root."""

    def __init__(self, root: Path, cache: Path) -> None:
        self._started = time.perf_counter()
        self.process = subprocess.Popen(
            [*SENCS, "serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment(cache)
        )
        assert self.process.stdin and self.process.stdout
        self._stdin = self.process.stdin
        self._bodies = bodies(self.process.stdout)
        self._ids = count()
        self._status: Json = {"state": "indexing"}
        self.request(
            "initialize", {"processId": None, "rootUri": root.as_uri(), "capabilities": {}}
        )
        self.notify("initialized", {})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate()

    @property
    def age(self) -> float:
        """Seconds since the process started."""
        return time.perf_counter() - self._started

    def wait_until_ready(self) -> Json:
        while self._status["state"] != "ready":
            self._receive()
        return self._status

    def query(self, text: str, limit: int = 10, **filters: list[str]) -> Json:
        answer: Json = self.request("codeSearch/query", {"query": text, "limit": limit, **filters})
        return answer

    def request(self, method: str, params: Json) -> Any:
        number = next(self._ids)
        self._send({"id": number, "method": method, "params": params})
        while (message := self._receive()).get("id") != number:
            pass
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']['message']}")
        return message["result"]

    def notify(self, method: str, params: Json) -> None:
        self._send({"method": method, "params": params})

    def _send(self, message: Json) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self._stdin.flush()

    def _receive(self) -> Json:
        body = next(self._bodies, None)
        if body is None:
            raise RuntimeError("the daemon has exited")
        message: Json = json.loads(body)
        if message.get("method") == "codeSearch/status":
            self._status = message["params"]
            if self._status["state"] == "error":
                raise RuntimeError(self._status["message"])
        return message
