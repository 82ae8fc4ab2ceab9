import asyncio

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams, JsonRpcRequestCancelled

from tests.lsp.project import FILES, UNSAVED

pytestmark = pytest.mark.asyncio(loop_scope="module")

NOTHING = {"results": [], "complete": True, "weak": False, "notes": []}


def span(line, character, end_line, end_character):
    return {
        "start": {"line": line, "character": character},
        "end": {"line": end_line, "character": end_character},
    }


async def test_a_result_has_the_documented_shape(client, shared_root):
    answer = await client.query("sum the price of every item", limit=3)
    assert answer["complete"] is True
    scores = [result.pop("score") for result in answer["results"]]
    assert scores == sorted(scores, reverse=True)
    assert answer["results"][0] == {
        "uri": (shared_root / "shop/cart.py").as_uri(),
        "range": span(3, 4, 8, 32),
        "selectionRange": span(3, 8, 3, 19),
        "focus": span(3, 8, 3, 19),
        "text": "def total_price(self, tax):",
        "name": "total_price",
        "container": "Cart",
        "kind": "method",
        "language": "python",
        "signature": "def total_price(self, tax)",
        "summary": "Sum the price of every item, with tax.",
    }


async def test_status_needs_no_params(client):
    status = await client.request("codeSearch/status", None)
    assert status.pop("units") >= 66
    assert status.pop("encoded") >= 66
    nothing_amiss = {"skipped": [], "degraded": [], "unknown": {}}
    assert status == {"state": "ready", "files": 65, "pending": 0, **nothing_amiss}


async def test_the_default_limit_is_twenty(client):
    assert len(await client.results("retry request")) == 20


@pytest.mark.parametrize(
    ("query", "params", "field", "expected"),
    [
        ("retry a date", {"languages": ["python"]}, "language", "python"),
        ("lang:py retry a date", {}, "language", "python"),
        ("parse a request lang:TS", {}, "language", "typescript"),
        ("price of items", {"kinds": ["class"]}, "name", "Cart"),
        ("price kind:struct of items", {}, "name", "Cart"),
        ("retry to fill a shelf path:stock.py kind:function", {}, "name", "restock"),
    ],
)
async def test_filters(client, query, params, field, expected):
    assert {result[field] for result in await client.results(query, **params)} == {expected}


async def test_filters_apply_before_the_cut(client):
    results = await client.results("retry request with backoff", limit=10, paths=["!*.test.ts"])
    assert len(results) == 10
    assert not any(result["uri"].endswith(".test.ts") for result in results)


@pytest.mark.parametrize("query", ["", " \t\n", "lang:python"])
async def test_a_blank_query_has_no_results(client, query):
    assert await client.query(query) == NOTHING


@pytest.mark.parametrize(
    ("query", "note"),
    [
        ("date lang:cobol", "lang:cobol matches no file"),
        ("date lang:pyhton", "lang:pyhton is not a known language; did you mean python?"),
        ("date kind:metod", "kind:metod is not a known kind; did you mean method?"),
        ("date path:nowhere", "path:nowhere matches no file"),
    ],
)
async def test_a_filter_that_matches_nothing_gets_a_note(client, query, note):
    assert await client.query(query) == NOTHING | {"weak": True, "notes": [note]}


@pytest.mark.parametrize("query", ["날짜를 파싱하는 함수", "wo wird das Datum geprüft"])
async def test_a_query_in_another_language_gets_a_note(client, query):
    assert "not seem to be English" in str((await client.query(query))["notes"])


@pytest.mark.parametrize(
    ("word", "files"),
    [
        ("path:./shop", {"cart.py", "dates.py", "stock.py"}),
        ("path:shop\\dates.py", {"dates.py"}),
        ("path:DATE", {"dates.py"}),
        ("path:cart.py,dates.py", {"cart.py", "dates.py"}),
        ("path:shop path:!cart.py,stock.py", {"dates.py"}),
        ("path:shop path:!car", {"cart.py", "dates.py", "stock.py"}),
        ("path:{root.name}/shop/cart.py", {"cart.py"}),
        ("path:{root}/shop/cart.py", {"cart.py"}),
        ("kind:methods", {"cart.py"}),
    ],
)
async def test_a_filter_is_read_as_it_was_meant(client, shared_root, word, files):
    results = await client.results(f'"def" {word.format(root=shared_root)}')
    assert {result["uri"].rpartition("/")[2] for result in results} == files


@pytest.mark.parametrize(
    "noise",
    ['"', "AND ( OR * NEAR/", "\0", "\x1b[2J", "\ud83d", "'; --", "path::join", "é" * 9_980],
    ids=range(8),
)
async def test_any_text_is_a_query(client, noise):
    assert "parse_date" in await client.names(f"parse date {noise}")


@pytest.mark.parametrize("glob", ["!", "[", "\\", "[z-a]", "\0", "#", "/"])
async def test_a_half_typed_glob_gets_an_answer(client, glob):
    assert (await client.query(f"parse date path:{glob}"))["complete"]


@pytest.mark.parametrize("query", ["库存", "склад"])
async def test_other_scripts_are_found_by_their_letters(client, query):
    assert (await client.names(query))[0] == "restock"


@pytest.mark.parametrize(
    ("method", "params", "field"),
    [
        ("query", None, "query"),
        ("query", ["date"], "query"),
        ("query", {"query": 7}, "query"),
        ("query", {"query": "x" * 100_001}, "query"),
        ("query", {"query": "x", "hints": "charset"}, "hints"),
        ("query", {"query": "date", "limit": 0}, "limit"),
        ("query", {"query": "date", "limit": 1001}, "limit"),
        ("query", {"query": "date", "limit": True}, "limit"),
        ("query", {"query": "date", "limit": "5"}, "limit"),
        ("query", {"query": "date", "languages": "python"}, "languages"),
        ("query", {"query": "date", "kinds": [1]}, "kinds"),
        ("query", {"query": "date", "paths": {}}, "paths"),
        ("similar", {"position": {"line": 0, "character": 0}}, "textDocument"),
        ("similar", {"textDocument": {"uri": "file://["}}, "uri"),
        ("similar", {"textDocument": {"uri": "a:b"}, "position": {"line": -1}}, "position.line"),
    ],
)
async def test_bad_params_are_named(client, method, params, field):
    with pytest.raises(JsonRpcInvalidParams, match=field):
        await client.request(f"codeSearch/{method}", params)


async def test_similar_leaves_out_the_unit_itself(client, shared_root):
    names = [
        it["name"] for it in (await client.similar(shared_root / "shop/dates.py", 2))["results"]
    ]
    assert "format_date" in names[:3]
    assert "parse_date" not in names


async def test_similar_to_nothing(client, shared_root):
    for name, line in ("shop/dates.py", 999), ("shop/dates.py", 5), ("shop/gone.py", 0):
        assert await client.similar(shared_root / name, line) == NOTHING


async def test_workspace_symbols_are_the_results(client):
    query = "sum the price of every item"
    symbols = await client.workspace_symbol_async(types.WorkspaceSymbolParams(query))
    assert [symbol.name for symbol in symbols] == await client.names(query)
    assert (symbols[0].kind, symbols[0].container_name) == (types.SymbolKind.Method, "Cart")
    assert symbols[0].location.range.start.line == 3


async def test_the_next_query_sees_an_edit_and_only_it_is_encoded(client, shared_root):
    path, saved = shared_root / "shop/dates.py", FILES["shop/dates.py"]
    client.open(path, saved)
    assert "feed_axolotl" not in await client.names("feed the axolotl")
    before = (await client.status())["encoded"]

    client.change(path, f"{UNSAVED}\n\n{saved}")
    assert (await client.names("feed the axolotl"))[0] == "feed_axolotl"
    moved = await client.results("parse_date")
    assert moved[0]["range"]["start"]["line"] == 5
    # The new function, and the module, whose text names its members.
    assert 1 <= (await client.status())["encoded"] - before <= 2

    client.close(path)
    assert "feed_axolotl" not in await client.names("feed the axolotl")


async def test_a_waiting_query_can_be_cancelled(client):
    params = {"query": "retry request", "limit": 1000}
    send = client.protocol.send_request
    futures = [send("codeSearch/query", params, msg_id=number) for number in range(50)]
    client.cancel_request(types.CancelParams(id=49))
    *answers, last = await asyncio.gather(
        *map(asyncio.wrap_future, futures), return_exceptions=True
    )
    assert isinstance(last, JsonRpcRequestCancelled)
    assert all(answer == answers[0] for answer in answers)
