import asyncio
import json

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from tests.lsp.client import daemon, eventually, write
from tests.lsp.project import FILES, ODD_FOLDER, UNSAVED, WIDE


async def state_notified(client, state):
    async def probe():
        return client.statuses and client.statuses[-1]["state"] == state

    await eventually(probe)


@pytest.mark.parametrize(("encoding", "start"), [(None, 19), ("utf-8", 22), ("utf-32", 18)])
async def test_positions_follow_the_negotiated_encoding(root, cache, encoding, start):
    twins = "/* 😀😀😀😀 */ function first() {} function second() {}"
    write(root, {"greet.js": f"\f\u2028\r\n{WIDE}", "twins.js": twins})
    general = types.GeneralClientCapabilities(position_encodings=encoding and [encoding])
    capabilities = types.ClientCapabilities(general=general)
    async with daemon(root, cache=cache, capabilities=capabilities) as client:
        assert (await client.results("greetVisitor"))[0]["selectionRange"] == {
            "start": {"line": 1, "character": start},
            "end": {"line": 1, "character": start + len("greetVisitor")},
        }
        end = (await client.results("first"))[0]["range"]["end"]["character"]
        similar = await client.similar(root / "twins.js", 0, end - 2)
        assert {"first", "second"} & {it["name"] for it in similar["results"]} == {"second"}


async def test_odd_folder_names_from_a_root_uri(tmp_path, cache):
    root = write(tmp_path / ODD_FOLDER, {f"{ODD_FOLDER}/dates.py": FILES["shop/dates.py"]})
    path = root / ODD_FOLDER / "dates.py"
    async with daemon(cache=cache, root_uri=root.as_uri()) as client:
        assert (await client.results("parse a date"))[0]["uri"] == path.as_uri()
        client.open(path, UNSAVED)
        assert (await client.results("feed the axolotl"))[0]["uri"] == path.as_uri()
        assert "parse_date" not in await client.names("parse a date")


async def test_uris_keep_the_link_through_which_the_root_was_opened(root, tmp_path, cache):
    link = tmp_path / "link"
    link.symlink_to(root)
    async with daemon(link, cache=cache) as client:
        assert (await client.results("parse a date"))[0]["uri"] == (link / "shop/dates.py").as_uri()
        client.open(link / "shop/cart.py", UNSAVED)
        assert (await client.names("feed the axolotl"))[0] == "feed_axolotl"


async def test_a_notebook_result_points_into_the_json(root, cache):
    cell = {"cell_type": "code", "source": ["import zoo\n", *UNSAVED.splitlines(keepends=True)]}
    metadata = {"language_info": {"name": "python"}}
    text = json.dumps({"cells": [cell], "metadata": metadata, "nbformat": 4}, indent=1)
    async with daemon(write(root, {"tank.ipynb": text}), cache=cache) as client:
        best = (await client.results("feed the axolotl"))[0]
        assert best["uri"] == (root / "tank.ipynb").as_uri()
        assert "def feed_axolotl" in text.split("\n")[best["selectionRange"]["start"]["line"]]


async def test_roots_come_and_go(tmp_path, cache):
    roots = [write(tmp_path / name, {"src/util.ts": FILES["web/retry.ts"]}) for name in "abc"]

    async def finds_in(*expected):
        await client.settled()
        results = await client.results("retry a request kind:function")
        assert sorted(it["uri"] for it in results) == [
            (root / "src/util.ts").as_uri() for root in expected
        ]

    async with daemon(*roots[:2], cache=cache) as client:
        await finds_in(*roots[:2])
        assert len(await client.results("retry kind:function path:b/")) == 1
        client.change_roots(added=roots[2:], removed=roots[:1])
        await finds_in(*roots[1:])

        async def removal_is_announced():
            return client.statuses[-1]["files"] == 1 and client.statuses[-1]["state"] == "ready"

        await asyncio.sleep(1)  # for the watchers' first scans, which also send the status
        client.change_roots(removed=roots[1:2])
        await eventually(removal_is_announced)


async def test_an_untitled_buffer_is_searched_in_its_language_even_with_no_root(cache):
    async with daemon(cache=cache) as client:
        item = types.TextDocumentItem("untitled:Untitled-1", "python", 1, UNSAVED)
        client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        (best,) = await client.results("feed the axolotl")
        assert (best["uri"], best["name"]) == ("untitled:Untitled-1", "feed_axolotl")
        document = {"textDocument": {"uri": best["uri"]}}
        assert "as python" in (await client.request("codeSearch/why", document))["reason"]
        closed = types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(best["uri"]))
        client.text_document_did_close(closed)
        assert await client.results("feed the axolotl") == []
        assert not client.messages


async def test_a_save_is_seen_and_announced(root, cache):
    async def probe():
        return client.statuses and client.statuses[-1]["files"] == 5

    async with daemon(root, cache=cache) as client:
        latin = "# café\n".encode("latin-1") + UNSAVED.encode()
        write(root, {"tank.py": UNSAVED, "latin.py": latin, "app.min.js": "let a=1"})
        await eventually(probe)
        status = await client.settled()
        assert [it["uri"] for it in status["skipped"]] == [(root / "app.min.js").as_uri()]
        assert [it["uri"] for it in status["degraded"]] == [(root / "latin.py").as_uri()]
        assert (await client.names("feed the axolotl"))[0] == "feed_axolotl"


async def test_a_rebuild_shows_progress_and_ends_where_it_began(root, cache):
    write(root, {f"many/{n}.py": UNSAVED.replace("tank", f"tank{n}") * 9 for n in range(300)})
    window = types.WindowClientCapabilities(work_done_progress=True)
    capabilities = types.ClientCapabilities(window=window)

    async def finished_bars():
        return [bar for bar in client.progress_reports.values() if bar and bar[-1].kind == "end"]

    async with daemon(root, cache=cache, capabilities=capabilities) as client:
        await state_notified(client, "ready")
        results = await client.results("date")
        client.progress_reports.clear()
        assert await client.request("codeSearch/rebuild", {}) is None
        [(begin, *_, end)] = await eventually(finished_bars)
        assert (begin.title, end.message) == ("Indexing", "303 files")
        assert await client.results("date") == results


async def test_a_missing_model_is_shown_and_settings_mend_it(root, cache):
    options = {"model": str(root / "nowhere"), "workers": 1, "workspaceSymbols": False}
    async with daemon(root, cache=cache, initialization_options=options) as client:
        assert not client.server_capabilities.workspace_symbol_provider
        await state_notified(client, "error")
        assert "nowhere" in (await client.status())["message"]
        assert [it.type for it in client.messages if "nowhere" in it.message] == [1]

        client.open(root / "tank.py", UNSAVED)
        client.configure(workers="many")
        client.configure(workers=1)
        await state_notified(client, "ready")
        assert "settings.sencs.workers" in client.messages[-1].message
        assert (await client.names("feed the axolotl"))[0] == "feed_axolotl"


async def test_bad_options_are_named(root, cache):
    with pytest.raises(JsonRpcInvalidParams, match="workers"):
        async with daemon(root, cache=cache, initialization_options={"workers": -1}):
            pass
