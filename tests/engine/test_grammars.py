"""No grammar runs in the daemon, so whatever one does, the daemon goes on answering."""

import asyncio
import os
import subprocess
import sys
from contextlib import ExitStack

import psutil
import pytest

from tests.engine.project import function, modules, reasons, run, search
from tests.lsp.client import daemon, eventually, write

# A text with one of these words in it crashes, hangs or slows down its grammar.
FAULTY = """
    from sencs.indexing import worker
    analyse = worker.analyse
    def faulty(text, *rest):
        if "CRASH" in text:
            os.abort()
        while "HANG" in text:
            pass
        time.sleep(2 * ("SLOW" in text))
        return analyse(text, *rest)
    worker.analyse = faulty
"""
SHORT_LIMIT = "    worker._SECONDS = 1\n"
HUNG = "the python grammar crashed or hung on it, so it is searched as blocks of text"


async def ask(client, query):
    return await client.request("codeSearch/query", {"query": query})


async def test_a_file_that_breaks_its_grammar_is_searched_as_text(root, cache, preamble):
    files = {
        f"{word}.py".lower(): f"{function('target')}# {word}" for word in ("CRASH", "HANG", "OK")
    }
    async with daemon(
        write(root, files), cache=cache, env=preamble(FAULTY + SHORT_LIMIT)
    ) as client:
        assert reasons((await client.status())["degraded"]) == {"crash.py": HUNG, "hang.py": HUNG}
        assert await client.names('"target"') == ["target", "crash", "hang"]


async def test_a_buffer_that_crashes_its_grammar_is_named_and_recovers(root, cache, preamble):
    async with daemon(write(root, modules(2)), cache=cache, env=preamble(FAULTY)) as client:
        client.open(path := root / "pet.py", function("feed_axolotl") + "CRASH")
        assert (await client.names("feed axolotl"))[0] == "pet"
        assert reasons((await client.status())["degraded"]) == {"pet.py": HUNG}
        client.change(path, function("feed_axolotl"))
        assert (await client.names("feed axolotl"))[0] == "feed_axolotl"
        assert (await client.status())["degraded"] == []


async def test_a_hung_parse_gives_way_to_other_edits(root, cache, preamble):
    env = preamble(FAULTY + "    worker._SECONDS = 600\n")
    async with daemon(write(root, modules(2)), cache=cache, env=env) as client:
        client.open(path := root / "pet.py", function("walk_dog"))
        assert "walk_dog" in await client.names("walk dog")
        client.change(path, "HANG")
        answer = await ask(client, "walk dog")
        assert (answer["results"][0]["name"], answer["complete"]) == ("walk_dog", False)
        assert answer["notes"] == ["the last edit of pet.py is still being parsed"]

        async def other_is_seen():
            return "brush_cat" in str((await ask(client, "brush cat"))["results"])

        client.open(root / "other.py", function("brush_cat"))
        await eventually(other_is_seen)
        client.change(path, function("feed_axolotl"))
        assert (await client.names("feed axolotl"))[0] == "feed_axolotl"

        client.change(path, "HANG")
        await ask(client, "walk dog")
        workers = psutil.Process(client.process.pid).children()
    assert client.process.returncode == 0
    assert workers
    assert not any(worker.is_running() for worker in workers)


async def test_a_slow_parse_is_not_cut_short(root, cache, preamble):
    async with daemon(write(root, modules(1)), cache=cache, env=preamble(FAULTY)) as client:
        client.open(root / "pet.py", function("feed_axolotl") + "# SLOW")
        assert not (await ask(client, "feed axolotl"))["complete"]
        assert (await client.names("feed axolotl"))[0] == "feed_axolotl"


async def test_an_edit_during_a_query_does_not_hide_the_edit_before_it(root, cache):
    async with daemon(write(root, modules(1)), cache=cache) as client:
        client.open(path := root / "pet.py", "")
        for turn in range(10):
            client.change(path, text := function(f"feed_axolotl{turn}") * 200)
            asking = asyncio.ensure_future(ask(client, f'"feed_axolotl{turn}"'))
            await asyncio.sleep(0.003)
            client.change(path, text + "# more")
            await asyncio.sleep(0.003)
            client.change(path, text + "# and more")
            answer = await asking
            assert answer["results"] or not answer["complete"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.kt", "fun target() {}\nval x = 1\n\n@"),
        ("a.py", function("target") + "".join(f"{' ' * n}if x:\n" for n in range(600))),
    ],
    ids=["kotlin", "python"],
)
async def test_texts_that_once_broke_a_grammar(root, cache, name, text):
    async with daemon(root, cache=cache) as client:
        client.open(root / name, text)
        assert (await client.names("target"))[0] == "target"
        assert "tree_sitter" not in str(psutil.Process(client.process.pid).memory_maps())


def test_the_limit_on_a_parse_counts_processor_time(root, preamble):
    write(root, {"a.py": function("target") + "# SLOW"})
    answer, said = search(root, "target", env=preamble(FAULTY + SHORT_LIMIT))
    assert (answer["results"][0]["kind"], said) == ("function", "")


def test_a_parse_that_timed_out_is_named_and_tried_again(root, preamble):
    write(root, {"a.py": function("target") * 500})
    env = preamble("""
        from sencs.analysis import parsing
        parsing._SECONDS = parsing._SECONDS_A_BYTE = 0
    """)
    assert "a.py: parsing it as python took too long" in run("status", root, env=env).stdout
    assert search(root, "target")[0]["results"][0]["kind"] == "function"


@pytest.mark.skipif("SENCS_TEST_BUSY" not in os.environ, reason="it starves the other tests")
def test_a_first_index_beside_busy_loops_skips_nothing():
    """SENCS_TEST_BUSY names the project to index."""
    project = os.environ["SENCS_TEST_BUSY"]
    with ExitStack() as stack:
        for _ in range(4):
            loop = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"]))
            stack.callback(loop.kill)
        busy = subprocess.check_output([sys.executable, "-m", "sencs", "status", project, "--list"])
    assert run("index", "--rebuild", project).returncode == 0
    assert run("status", project, "--list").stdout == busy.decode()


async def test_a_large_buffer_does_not_hold_up_queries(root, cache):
    text = "".join(f"def step{n}(a):\n    return a + {n}\n" for n in range(45_000))
    async with daemon(write(root, modules(2)), cache=cache) as client:
        client.open(root / "large.py", text)
        answer = await asyncio.wait_for(ask(client, "parse a header"), 5)
        assert answer["results"]
        assert not answer["complete"]
