import subprocess
from contextlib import asynccontextmanager

import pytest
from mcp import Client, StdioServerParameters

from tests.lsp.client import SENCS, write
from tests.lsp.project import FILES, UNSAVED


@pytest.fixture
def root(tmp_path):
    root = write(tmp_path / "project", FILES)
    subprocess.run(["git", "init", "-q", root], check=True)
    return root


@asynccontextmanager
async def agent(folder, cache, *options):
    """The SDK's client, and a function that calls a tool and gives its text."""
    server = StdioServerParameters(
        command=SENCS[0],
        args=[*SENCS[1:], "mcp", *options],
        cwd=folder,
        env={"SENCS_CACHE_DIR": str(cache)},
    )

    async def call(tool, *, fails=False, **arguments):
        result = await client.call_tool(tool, arguments)
        assert result.is_error == fails, result.content
        return result.content[0].text

    async with Client(server) as client:
        yield client, call


async def test_the_three_tools(root, tmp_path):
    async with agent(root, tmp_path / "cache") as (client, call):
        tools = (await client.list_tools()).tools
        assert [tool.name for tool in tools] == ["search", "similar", "status"]
        assert all(tool.annotations.read_only_hint for tool in tools)

        code = "\n".join(FILES["shop/cart.py"].split("\n")[3:9])
        found = await call("search", query="sum the price of every item", limit=1)
        assert found == f"shop/cart.py:4-9 method Cart.total_price\n{code}"
        assert "shop/" not in await call("search", query="date or retry", path="web")
        assert await call("search", query="date lang:cobol") == "Nothing found."
        assert "limit" in await call("search", query="date", limit=0, fails=True)
        assert "10000" in await call("search", query="x" * 100_000, fails=True)

        similar = await call("similar", path="shop/dates.py", line=1)
        assert "function format_date" in similar
        assert "function parse_date" not in similar

        write(root, {"tank.py": UNSAVED + "    tank.stir()\n" * 40, "app.min.js": "let a=1"})
        found = await call("search", query="feed the axolotl", limit=1)
        assert found.startswith("tank.py:1-43 function feed_axolotl\n")
        assert found.endswith("\n... 13 more lines")
        assert "skipped app.min.js: minified" in await call("status")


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
