import json
import os
import subprocess
import sys
import time
from io import BytesIO

from sencs.lsp.stdio import bodies
from tests.lsp.client import PATIENCE, SENCS, daemon, write


async def test_shutdown_then_exit(root, cache):
    async with daemon(root, cache=cache, wait=False) as client:
        await client.shutdown_session()
        assert await client.exited() == 0


async def test_exit_without_shutdown(root, cache):
    async with daemon(root, cache=cache, wait=False) as client:
        client.exit(None)
        assert await client.exited() == 1


async def test_it_exits_when_stdin_closes(root, cache):
    async with daemon(root, cache=cache, wait=False) as client:
        client.process.stdin.close()
        assert await client.exited() == 0


async def test_it_exits_when_the_editor_dies(root, cache):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as editor:
        async with daemon(root, cache=cache, process_id=editor.pid) as client:
            editor.kill()
            editor.wait()
            assert await client.exited() == 0


async def test_nothing_from_the_project_is_run(root, cache):
    trap = "open('sprung', 'w')\n"
    write(root, dict.fromkeys(["sencs.py", "json.py", "numpy.py", "pygls.py"], trap))
    async with daemon(root, cache=cache, cwd=root) as client:
        assert (await client.names("parse a date"))[0] == "parse_date"
    assert not (root / "sprung").exists()


def test_malformed_messages_get_errors_and_the_daemon_goes_on(root, cache):
    def request(number, method, params):
        return json.dumps({"jsonrpc": "2.0", "id": number, "method": method, "params": params})

    messages = [
        "{",
        "[]",
        request(1, "codeSearch/status", {}),
        request(2, "initialize", {"rootUri": root.as_uri(), "capabilities": {}}),
        request(3, "textDocument/hover", {}),
        request(4, "codeSearch/unknown", {}),
        request(5, "codeSearch/status", {}),
    ]
    output = subprocess.check_output(
        [*SENCS, "serve"],
        input="".join(f"Content-Length: {len(it)}\r\n\r\n{it}" for it in messages).encode(),
        env={**os.environ, "SENCS_CACHE_DIR": str(cache)},
        timeout=PATIENCE,
    )
    replies = map(json.loads, bodies(BytesIO(output)))
    assert [(it["id"], it.get("error", {}).get("code")) for it in replies] == [
        (None, -32700),
        (None, -32700),
        (1, -32002),
        (2, None),
        (3, -32602),
        (4, -32601),
        (5, None),
    ]


def test_it_follows_the_specification_at_the_edges(root, cache):
    """An enum value from a later version of LSP, a URI with a host, and a request too late."""
    capabilities = {
        "general": {"positionEncodings": ["utf-7", "utf-8"]},
        "textDocument": {"hover": {"contentFormat": ["hologram"]}},
    }
    uri = root.as_uri().replace("file://", "file://localhost")
    initialize = {"rootUri": uri, "capabilities": capabilities, "trace": "chatty"}
    with subprocess.Popen(
        [*SENCS, "serve"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "SENCS_CACHE_DIR": str(cache)},
    ) as process:
        replies = map(json.loads, bodies(process.stdout))

        def ask(method, params=None):
            body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
            process.stdin.write(f"Content-Length: {len(body)}\r\n\r\n{body}".encode())
            process.stdin.flush()
            return next(replies)

        assert (
            ask("initialize", initialize)["result"]["capabilities"]["positionEncoding"] == "utf-8"
        )
        while (status := ask("codeSearch/status")["result"])["state"] == "indexing":
            time.sleep(0.05)
        assert status["files"] == 3
        assert ask("shutdown")["result"] is None
        assert ask("codeSearch/status")["error"]["code"] == -32600
