"""The engine under faults of its surroundings."""

import gc
import json
import shutil
import subprocess
import time
import weakref

import pytest

from sencs import mounts
from sencs.encoder.bundle import SHIPPED
from sencs.engine import Engine
from tests.engine.project import (
    QUERIES,
    TINY_LIMITS,
    commit,
    fresh,
    function,
    git,
    modules,
    run,
    search,
)
from tests.lsp.client import PATIENCE, daemon, eventually, write


async def test_git_is_asked_once_about_a_flood_of_ignored_files(root, cache, preamble, tmp_path):
    env = preamble(f"""
        def count(event, arguments):
            if event == "subprocess.Popen" and str(arguments[1][0]).endswith("git"):
                open({str(tmp_path / "calls")!r}, "a").write(".")
        sys.addaudithook(count)
    """)
    commit(write(root, {".gitignore": "*.js", "src/a.ts": "function first() {}"}))
    async with daemon(root, cache=cache, env=env) as client:
        write(root, {f"src/{n}.js": "function built() {}" for n in range(2_000)})
        write(root, {"src/a.ts": "function feedAxolotl() {}"})

        async def saved():
            return "feedAxolotl" in await client.names("feedAxolotl")

        await eventually(saved)
    assert len((tmp_path / "calls").read_text()) < 60


async def test_one_error_in_a_pass_leaves_the_last_good_view(root, cache, preamble, tmp_path):
    env = preamble(f"""
        from sencs.workspace import discovery
        def failing(root, scan=discovery.scan):
            if os.path.exists({str(broken := tmp_path / "broken")!r}):
                raise OSError("the disk hiccuped")
            return scan(root)
        discovery.scan = failing
    """)
    async with daemon(write(root, modules(3)), cache=cache, env=env) as client:
        before = await client.results(QUERIES[0])
        broken.touch()
        write(root, {"new.py": function("feed_axolotl")})

        async def message():
            return (await client.status()).get("message")

        async def recovered():
            return "feed_axolotl" in await client.names("feed axolotl") and not await message()

        assert "hiccuped" in await eventually(message)
        answer = await client.query(QUERIES[0])
        assert (answer["results"], answer["complete"]) == (before, False)
        broken.unlink()
        await eventually(recovered)


def test_a_failure_reaches_the_log(root, preamble):
    env = preamble("""
        from sencs.indexing import worker
        worker.analyse = lambda *_: 1 / 0
    """)
    write(root, modules(1))
    assert "Traceback" not in run("index", root, env=env).stderr
    assert "ZeroDivisionError: division" in run("index", root, "--verbose", env=env).stderr


async def test_a_word_is_not_completed_from_a_file_that_has_gone(root, cache):
    user = "def other():\n    return zorblax\n"
    write(root, {"a.py": function("zorblax"), "b.py": user} | modules(3))
    async with daemon(root, cache=cache) as client:
        (root / "a.py").unlink()
        expected = fresh(root, ["zorb"])

        async def same():
            return [await client.query("zorb", limit=1000)] == expected

        await eventually(same)


def test_a_root_that_is_removed_is_freed(root):
    with Engine([write(root, modules(3))]) as engine:
        assert engine.wait(PATIENCE)
        with engine.searching() as (_, scope):
            segment = weakref.ref(scope.snapshot()[0].segments[0].segment)
        del scope
        engine.set_roots([])
        deadline = time.monotonic() + PATIENCE
        while gc.collect() >= 0 and segment():
            assert time.monotonic() < deadline
            time.sleep(0.05)


async def test_a_daemon_follows_a_rebuild_by_the_command(root, cache, preamble):
    """The daemon's own index is wrong, as only a rebuild can mend."""
    env = preamble("""
        from sencs.indexing import root, worker
        root._RESCAN_SECONDS, analyse = 600, worker.analyse
        worker.analyse = lambda text, *rest: analyse(text.replace("axolotl", "mistake"), *rest)
    """)
    write(root, {"pet.py": function("feed_axolotl")})
    time.sleep(0.1)  # or the file would be too fresh to trust, and be read again
    async with daemon(root, cache=cache, env=env) as client:
        assert await client.names("feed") == ["feed_mistake"]
        (root.parent / "preamble/sitecustomize.py").write_text("")
        assert run("index", "--rebuild", root).returncode == 0

        async def mended():
            return await client.names("feed") == ["feed_axolotl"]

        await eventually(mended)


async def test_a_repair_is_told_of_and_then_forgotten(root, cache, preamble):
    search(write(root, modules(12)), env=preamble(TINY_LIMITS))
    next(cache.rglob("*.sqlite")).write_bytes(b"damaged")
    env = preamble("from sencs.indexing import root; root._NOTICE_SECONDS = 1")
    async with daemon(root, cache=cache, env=env) as client:

        async def told_and_forgotten():
            return client.messages and "message" not in await client.status()

        await eventually(told_and_forgotten)
        assert ["was damaged" in it.message for it in client.messages] == [True]


def test_hosts_that_share_a_network_drive_share_no_index(root, cache, tmp_path, monkeypatch):
    table = write(tmp_path, {"mounts": f"server:/home {cache} nfs4 rw 0 0\n"}) / "mounts"
    monkeypatch.setattr(mounts, "_MOUNTS", table)
    for host in ("one", "two"):
        monkeypatch.setattr("socket.gethostname", lambda host=host: host)
        with Engine([write(root, modules(1))], watch=False) as engine:
            assert engine.wait(PATIENCE)
    assert len(list(cache.rglob("index.sqlite"))) == 2


def test_a_bundle_works_after_git_has_changed_its_line_ends(root, tmp_path):
    commit(shutil.copytree(SHIPPED, tmp_path / "kept"))
    git(tmp_path, "clone", "-q", "-c", "core.autocrlf=true", "kept", "clone")
    assert b"\r\n" in (tmp_path / "clone/vocabulary.tsv").read_bytes()
    done = run("search", QUERIES[0], write(root, modules(2)), "--model", tmp_path / "clone")
    assert (done.returncode, done.stderr) == (0, "")


def test_cuda_that_fails_leaves_the_json_clean(root, preamble):
    env = preamble("""
        import onnxruntime
        onnxruntime.get_available_providers = lambda: ["CUDAExecutionProvider"]
        real = onnxruntime.InferenceSession._create_inference_session
        def create(self, providers, *rest):
            self._fallback_providers = ["CPUExecutionProvider"]
            if "CUDAExecutionProvider" in providers:
                raise RuntimeError("CUDA failure 100: no CUDA-capable device is detected")
            return real(self, providers, *rest)
        onnxruntime.InferenceSession._create_inference_session = create
    """)
    answer, _ = search(write(root, modules(2)), env=env)
    assert answer["results"] == fresh(root)[0]["results"]
    assert "runs on the CPU" in answer["notes"][0]


@pytest.mark.parametrize(
    ("module", "command", "cause"),
    [("onnxruntime", "index", "Visual C++"), ("mcp.server.mcpserver", "mcp", "mcp>=2.4")],
)
def test_a_library_that_does_not_load_gets_one_line(root, preamble, module, command, cause):
    env = preamble(f"sys.modules[{module!r}] = None")
    done = run(command, write(root, modules(1)), env=env, stdin=subprocess.DEVNULL)
    assert (done.returncode, done.stderr.count("\n"), cause in done.stderr) == (2, 1, True)


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("signals", ["vector", "phase of the moon"], "phase of the moon"),
        ("field_widths", [1], "[1]"),
    ],
)
def test_a_bundle_with_other_inputs_is_refused(root, tmp_path, field, value, cause):
    bundle = shutil.copytree(SHIPPED, tmp_path / "bundle")
    manifest = json.loads((bundle / "manifest.json").read_text())
    (bundle / "manifest.json").write_text(json.dumps(manifest | {field: value}))
    done = run("index", root, "--model", bundle)
    assert (done.returncode, cause in done.stderr) == (2, True)
