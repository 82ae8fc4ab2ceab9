"""Sharing an index, being killed, and being idle.

SENCS_TEST_KILLS=200 lengthens the test of random kills.
"""

import asyncio
import os
import random
import shutil
import signal
import subprocess
import time
from contextlib import suppress

import psutil
import pytest

from tests.engine.project import QUERIES, TINY_LIMITS, fresh, module, modules, search
from tests.lsp.client import PATIENCE, SENCS, daemon, eventually, write

SLOW = """
    from sencs.indexing import worker
    analyse = worker.analyse
    worker.analyse = lambda *arguments: time.sleep(0.05) or analyse(*arguments)
"""


async def under_way(client):
    async def probe():
        status = await client.status()
        return status["files"] and status["pending"]

    await eventually(probe)
    return psutil.Process(client.process.pid)


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


async def test_two_daemons_and_the_cli_share_the_work(root, cache):
    write(root, modules(40))
    async with (
        daemon(root, cache=cache, wait=False) as one,
        daemon(root, cache=cache, wait=False) as two,
    ):
        assert await asyncio.to_thread(search, root) == (*fresh(root), "")
        statuses = [await one.settled(), await two.settled()]
        assert sum(status["encoded"] for status in statuses) <= 160
        assert not any("message" in status for status in statuses)
        write(root, {"new.py": module(77)})
        (expected,) = fresh(root)

        async def both_follow():
            return all([await c.query(QUERIES[0], limit=1000) == expected for c in (one, two)])

        await eventually(both_follow)


async def test_a_kill_in_mid_index_is_told_of_once(root, cache, preamble):
    write(root, modules(120))
    async with daemon(root, cache=cache, wait=False, env=preamble(TINY_LIMITS + SLOW)) as writer:
        (await under_way(writer)).kill()
    assert "was interrupted" in search(root)[1]
    write(root, {"new.py": module(77)})
    assert search(root)[1] == ""


@pytest.mark.parametrize("fate", [signal.SIGKILL, signal.SIGSTOP])
async def test_another_carries_on_from_a_writer_killed_or_suspended(root, cache, preamble, fate):
    write(root, modules(120))
    async with daemon(root, cache=cache, wait=False, env=preamble(TINY_LIMITS + SLOW)) as writer:
        process = await under_way(writer)
        workers = process.children()
        process.send_signal(fate)
        async with daemon(root, cache=cache) as other:
            assert [await other.query(QUERIES[0], limit=1000)] == fresh(root)
            status = await other.status()
        with suppress(psutil.NoSuchProcess):
            process.kill()
    assert status["encoded"] < status["units"]
    assert ("resumes" if fate == signal.SIGKILL else "another process") in status["message"]

    async def workers_ended():
        return all(map(is_gone, workers))

    assert workers
    await eventually(workers_ended)


async def test_a_killed_worker_costs_nothing(root, cache, preamble):
    write(root, modules(60))
    async with daemon(root, cache=cache, wait=False, env=preamble(TINY_LIMITS + SLOW)) as client:
        for worker in (await under_way(client)).children():
            worker.kill()
        assert (await client.settled())["skipped"] == []
        assert [await client.query(QUERIES[0], limit=1000)] == fresh(root)


async def test_workers_end_with_a_daemon_whose_stdin_closes_mid_index(root, cache, preamble):
    write(root, modules(300))
    async with daemon(root, cache=cache, wait=False, env=preamble(TINY_LIMITS + SLOW)) as client:
        workers = (await under_way(client)).children()
    assert workers
    assert all(map(is_gone, workers))


async def test_an_idle_daemon_is_alone_and_offline_and_writes_nothing(root, cache, preamble):
    env = preamble("""
        NETWORK = ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname")
        sys.addaudithook(lambda event, _: event in NETWORK and os._exit(1))
    """)
    async with daemon(write(root, modules(5)), cache=cache, env=env) as client:
        process = psutil.Process(client.process.pid)

        async def alone():
            return not process.children()

        def stamps():
            return {path: path.stat().st_mtime_ns for path in cache.rglob("*")}

        await eventually(alone)
        before = stamps()
        for query in QUERIES[:3]:
            assert await client.names(query)
        write(root, {"build.log": "not source"})
        await asyncio.sleep(1)
        assert stamps() == before
        assert process.net_connections("inet") == []


def test_kills_at_random_moments_end_in_a_correct_index(root, cache, preamble):
    env = preamble(TINY_LIMITS)
    choose = random.Random(0)
    write(root, modules(150))

    def index(seconds):
        """Kills it some time after it first touches the store; gives how long it ran from then."""
        with subprocess.Popen([*SENCS, "index", root], env=os.environ | env) as process:
            while process.poll() is None and not any(cache.rglob("*.sqlite-wal")):
                time.sleep(0.002)
            started = time.monotonic()
            with suppress(subprocess.TimeoutExpired):
                process.wait(seconds)
            process.kill()
        return process.returncode == -signal.SIGKILL, time.monotonic() - started

    _, whole = index(PATIENCE)
    kills = 0
    while kills < int(os.environ.get("SENCS_TEST_KILLS", 3)):
        if choose.random() < 0.5:
            shutil.rmtree(cache)
        for name in choose.sample(sorted(modules(150)), 100):
            write(root, {name: module(choose.random())})
        killed, _ = index(choose.uniform(0, whole))
        if killed:
            kills += 1
            answer, said = search(root, env=env)
            assert [answer] == fresh(root)
            assert "was damaged" not in said
