import json
import os
import re
import signal
import subprocess
import sys
import time
from functools import partial

import pytest

from tests.cli.samples import LONG, LONG_QUERY
from tests.lsp.client import PATIENCE, SENCS, daemon, write
from tests.lsp.project import ODD_FOLDER, UNSAVED, WIDE

COMMANDS = [
    "search",
    "similar",
    "duplicates",
    "index",
    "status",
    "why",
    "graph",
    "clean",
    "serve",
    "mcp",
]
HOSTILE = {"e\x1b[2Jvil.py": 'def wipe_screen(code="\x1b]0;owned\x07\x9b2J\u202e"):\n    pass\n'}


def test_version(sencs):
    status, out, _ = sencs("--version")
    assert status == 0
    assert re.fullmatch(r"sencs \d+\.\d+\.\d+\n", out)


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(sencs, command):
    assert f"example:\n  sencs {command}" in sencs(command, "--help")[1]


def test_a_pipe_gets_one_line_for_each_result(sencs):
    assert sencs("search", "sum the price of every item", "-k", "1") == (
        0,
        "shop/cart.py:4:9: def total_price(self, tax):\n",
        "",
    )


def test_each_search_sees_the_disk(sencs, root):
    sencs("index")
    write(root, {f"{ODD_FOLDER}/tank.py": UNSAVED})
    assert sencs("search", "feed the axolotl")[1].startswith(f"{ODD_FOLDER}/tank.py:1:5: ")


@pytest.mark.parametrize(
    "narrowing",
    [["--lang", "ts"], ["--glob", "!*.py"], ["web"], ["-k", "5", "web"], ["web/retry.ts"]],
)
def test_narrowing(sencs, narrowing):
    out = sencs("search", "parse a date or retry", *narrowing)[1]
    assert {line.split(":")[0] for line in out.splitlines()} == {"web/retry.ts"}


def test_nothing_found(sencs):
    assert sencs("search", "date", "--kind", "spell") == (
        1,
        "",
        "sencs: kind:spell is not a known kind\n",
    )
    status, out, _ = sencs("search", " ", "--json")
    assert status == 1
    assert json.loads(out) == {"results": [], "complete": True, "weak": False, "notes": []}


def test_a_subfolder_keeps_the_rules_of_its_project(sencs, root, monkeypatch):
    write(root, {".gitignore": "cart.py\n"})
    monkeypatch.chdir("shop")
    out = sencs("search", "retry the price of a date")[1]
    assert {line.split(":")[0] for line in out.splitlines()} == {"dates.py"}


async def test_json_is_the_answer_of_the_daemon(sencs, root):
    write(root, {"greet.js": WIDE})
    out = sencs("search", "greet a visitor", "--json", "-k", "20")[1]
    async with daemon(root, cache=os.environ["SENCS_CACHE_DIR"]) as client:
        assert json.loads(out) == await client.query("greet a visitor")


def test_explain(sencs):
    best = json.loads(sencs("search", "parse a date", "--explain", "--json")[1])["results"][0]
    assert sum(best["reasons"].values()) == pytest.approx(best["score"], abs=1e-3)
    row = sencs("search", "parse a date", "--explain", "-k", "1")[1]
    assert all(signal in row for signal in best["reasons"])


def test_similar(sencs):
    status, out, _ = sencs("similar", "shop/dates.py:2")
    assert (status, "def format_date" in out, "def parse_date" in out) == (0, True, False)


def test_index_status_and_clean(sencs, root, tmp_path):
    write(root, {"app.min.js": "let a=1"})
    assert re.fullmatch(r".*project: \d+ units in 3 files, 1 skipped\n", sencs("index")[1])
    assert "skipped app.min.js: minified" in sencs("status")[1]
    assert json.loads(sencs("status", "--json")[1])["encoded"] == 0
    assert sencs("index", "--rebuild")[0] == sencs("clean")[0] == 0
    assert json.loads(sencs("status", "--json")[1])["encoded"] > 0


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ([], "COMMAND"),
        (["search"], "QUERY"),
        (["search", "x", "nowhere"], "nowhere"),
        (["search", "x", "--fast"], "--fast"),
        (["search", "x", "-k", "0"], "1 to 1000"),
        (["search", "x" * 100_001], "100,000"),
        (["search", "x", "--model", "shop"], "shop"),
        (["index", "no\x1b[2J\nwhere"], r"no\x1b[2J\nwhere"),
        (["similar", "shop/dates.py"], "line"),
        (["similar", "shop/dates.py:0"], "line"),
        (["similar", "shop/dates.py:99"], "no line 99"),
        (["duplicates", "--threshold", "nan"], "0.7 to 1"),
        (["mcp", ".", "nowhere"], "nowhere"),
        (["graph", "shop:1"], "shop"),
        (["graph", ".git/HEAD:1"], "language"),
    ],
)
def test_a_mistake_gets_one_line(sencs, arguments, complaint):
    status, out, err = sencs(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert complaint in err


def test_a_terminal_gets_a_highlighted_snippet(on_terminal, monkeypatch):
    coloured = on_terminal("search", "sum the price of every item", "-k", "1")
    assert re.search(r"\x1b\[\d+mdef\x1b", coloured)
    monkeypatch.setenv("NO_COLOR", "1")
    plain = on_terminal("search", "sum the price of every item", "-k", "1")
    assert plain == re.sub(r"\x1b\[[\d;]*m", "", coloured)
    assert plain.splitlines()[:2] == [
        "shop/cart.py:4  Cart.total_price  method",
        "    4  def total_price(self, tax):",
    ]


def test_a_terminal_gets_a_slice_with_the_words_marked(on_terminal, root):
    write(root, {"ship.py": LONG})
    coloured = on_terminal("search", LONG_QUERY, "--lines", "4")
    assert re.findall(r"\x1b\[04m\x1b\[31m(\w+)", coloured) == LONG_QUERY.strip('"').split()
    assert re.sub(r"\x1b\[[\d;]*m", "", coloured).splitlines() == [
        "ship.py:67  ship_order  function",
        "    1  def ship_order(order, courier):",
        "    2      weight = order.weigh()",
        "  ...",
        "   35      if courier.is_open:",
        "  ...",
        '   67          courier.book("overweight parcel surcharge", weight)',
    ]


def test_escape_sequences_are_shown_as_text(sencs, on_terminal, root):
    write(root, HOSTILE)
    place = f"{next(iter(HOSTILE))}:1"
    for out in (
        sencs("search", "wipe screen")[1],
        sencs("search", "wipe screen", "--json")[1],
        *(sencs("graph", place, "--format", it)[1] for it in ("text", "json", "mermaid")),
        sencs("graph", "--slice", place)[1],
        re.sub(r"\x1b\[[\d;]*m|\r", "", on_terminal("search", "wipe screen")),
    ):
        assert "owned" in out
        assert out.replace("\n", "").isprintable()


def test_a_closed_pipe_ends_it_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*SENCS, "search", "date"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_ctrl_c_ends_it_quietly(root, tmp_path):
    write(root, {f"many/{n}.py": UNSAVED.replace("tank", f"t{n}") * 100 for n in range(1000)})
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job ignores it
    options = {"stderr": subprocess.PIPE, "process_group": 0, "preexec_fn": heed}
    with subprocess.Popen([*SENCS, "index"], **options) as process:
        while not (tmp_path / "cache").exists() and process.poll() is None:
            time.sleep(0.01)
        os.killpg(process.pid, signal.SIGINT)
        assert (process.communicate(timeout=PATIENCE)[1], process.returncode) == (b"", 130)


def test_a_search_imports_nothing_slow_that_it_can_do_without():
    command = [sys.executable, "-X", "importtime", *SENCS[1:], "search", "date", "--json"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert not re.findall(r"\| +(lsprotocol|mcp|networkx|pygments|torch|tqdm)$", imports, re.M)
