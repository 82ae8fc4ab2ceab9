import os
import subprocess
from contextlib import asynccontextmanager
from functools import partial

import pytest
from mcp import Client, StdioServerParameters
from mcp.types import ListRootsResult, Root

from tests.cli.samples import LONG, LONG_QUERY
from tests.lsp.client import SENCS, write
from tests.lsp.project import FILES, ODD_FOLDER, UNSAVED


@pytest.fixture
def root(tmp_path):
    root = write(tmp_path / "project", FILES)
    subprocess.run(["git", "init", "-q", root], check=True)
    return root


@asynccontextmanager
async def agent(folder, cache, *options, **client_options):
    """The SDK's client, and a function that calls a tool and gives its text."""
    server = StdioServerParameters(
        command=SENCS[0],
        args=[*SENCS[1:], "mcp", *options],
        cwd=folder,
        env={**os.environ, "SENCS_CACHE_DIR": str(cache)},
    )

    async def call(tool, *, fails=False, **arguments):
        result = await client.call_tool(tool, arguments)
        assert result.is_error == fails, result.content
        return result.content[0].text

    async with Client(server, **client_options) as client:
        yield client, call


async def test_the_three_tools(root, tmp_path):
    async with agent(root, tmp_path / "cache") as (client, call):
        tools = (await client.list_tools()).tools
        assert [tool.name for tool in tools] == ["search", "similar", "status"]
        assert all(tool.annotations.read_only_hint for tool in tools)

        assert "client" not in tools[0].input_schema["properties"]

        lines = FILES["shop/cart.py"].split("\n")
        code = "\n".join(f"{number} {lines[number - 1][4:]}" for number in range(4, 10))
        found = await call("search", query="sum the price of every item", limit=1, hints=["tax"])
        assert found.endswith(f"shop/cart.py:4-9 method Cart.total_price\n{code}")
        assert "shop/" not in await call("search", query="date or retry", path="web", hints="a b")
        unknown = await call("search", query="date lang:pyton")
        assert unknown.startswith("Nothing found.\n\nNote: lang:pyton is not a known language")
        for name, value in [("limit", 0), ("query", "x" * 100_001), ("detail", "all")]:
            complaint = await call("search", **{"query": "date", name: value}, fails=True)
            assert complaint.startswith(f"{name}: ")
            assert "\n" not in complaint

        similar = await call("similar", path="shop/dates.py", line=1)
        assert "function format_date" in similar
        assert "function parse_date" not in similar

        write(root, {"tank.py": UNSAVED, "app.min.js": "let a=1"})
        assert "tank.py:1-3 function feed_axolotl\n" in await call("search", query="feed axolotl")
        assert "skipped app.min.js: minified" in await call("status")


async def test_each_detail_keeps_to_its_budget(root, tmp_path):
    write(root, {f"ship{number:02}.py": LONG for number in range(20)})
    header = "ship00.py:1-68 function ship_order"
    async with agent(root, tmp_path / "cache") as (_, call):
        search = partial(call, "search", query=LONG_QUERY)
        for detail in ("excerpts", "slices", "locations", "definitions"):
            for tokens in (100, 333, 2000):
                found = await search(detail=detail, max_tokens=tokens, limit=20)
                assert found.startswith(header)
                assert len(found) <= 4 * tokens
                assert ("did not fit" in found) == (found.count(".py:1-68") < 20)

        default = await search()
        assert 4 * 650 < len(default) <= 4 * 700
        assert default.count("overweight parcel") == 10
        assert (await search(limit=20)).count("overweight parcel") == 20
        assert await search(detail="locations", limit=1) == f"{header}, line 67"

        whole = (await search(detail="definitions", limit=1)).split("\n")[1:]
        assert [row.partition(" ")[2] for row in whole] == LONG.splitlines()
        needed = "1 def ship_order(order, courier):\n2     weight = order.weigh()\n"
        assert needed in await search(detail="slices", limit=1, max_tokens=100)
        assert needed not in await search(limit=1, max_tokens=100)


async def test_a_long_line_is_cut_around_the_match(root, tmp_path):
    write(root, {"notes.md": f"# Notes\n\n{'and so on ' * 50}axolotl{' and so on' * 50}\n"})
    async with agent(root, tmp_path / "cache") as (_, call):
        row = (await call("search", query='"axolotl"')).split("\n")[-1]
    assert "axolotl" in row
    assert len(row) < 210


async def test_several_folders(root, tmp_path):
    other = write(tmp_path / "other", {"tank.py": UNSAVED})
    async with agent(root, tmp_path / "cache", "web", str(other)) as (_, call):
        assert (await call("search", query='"worms"')).startswith(f"{other / 'tank.py'}:1-3")
        assert (await call("search", query='"await"')).startswith(str(root / "web/retry.ts"))
        assert await call("search", query='"HTTP"') == "Nothing found."
        assert await call("search", query='"await"', path=str(other)) == "Nothing found."


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_the_roots_of_the_client(root, tmp_path, mode):
    other = write(tmp_path / ODD_FOLDER, {"tank.py": UNSAVED})
    folders = [other, tmp_path / "gone"]

    async def list_roots(_):
        return ListRootsResult(roots=[Root(uri=folder.as_uri()) for folder in folders])

    offer = {"list_roots_callback": list_roots, "mode": mode}
    async with agent(root, tmp_path / "cache", **offer) as (_, call):
        assert (await call("search", query='"worms"')).startswith("tank.py:1-3")
        assert await call("search", query='"HTTP"') == "Nothing found."
        folders.remove(other)
        assert "roots" in await call("status", fails=True)
        folders.clear()
        assert (await call("search", query='"HTTP"')).startswith("shop/dates.py")
    folders.append(other)
    async with agent(root, tmp_path / "cache", "web", **offer) as (_, call):
        assert await call("search", query='"worms"') == "Nothing found."


async def test_nothing_outside_the_root_is_read_or_named(root, tmp_path):
    write(root, {"web/app.min.js": "let a=1"})
    (root / "shop/link.ts").symlink_to(root / "web/retry.ts")
    async with agent(root / "shop", tmp_path / "cache") as (_, call):
        for path in ("../web/retry.ts", str(root / "web/retry.ts"), "link.ts"):
            assert "outside" in await call("similar", path=path, line=2, fails=True)
            assert "outside" in await call("search", query="retry", path=path, fails=True)
        assert "not exist" in await call("similar", path="gone.py", line=1, fails=True)
        assert "retry" not in await call("search", query="retry a request", limit=50)
        assert "retry" not in await call("similar", path="dates.py", line=1, limit=50)
        assert "app.min.js" not in await call("status")


async def test_a_broken_model_is_an_error(root, tmp_path):
    async with agent(root, tmp_path / "cache", "--model", "web") as (_, call):
        assert "web" in await call("search", query="date", fails=True)
        assert (await call("status")).startswith("error")
