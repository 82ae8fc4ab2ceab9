import os
import resource
import shutil
import stat

import pytest

from sencs.encoder.bundle import SHIPPED
from sencs.engine import Engine
from sencs.index.cache import clean as clean_cache
from tests.engine.project import QUERIES, TINY_LIMITS, fresh, module, modules, run, search
from tests.lsp.client import PATIENCE, daemon, eventually, write

DAMAGE = {
    "truncated": lambda path: os.truncate(path, path.stat().st_size // 2),
    "zeroed": lambda path: path.write_bytes(bytes(path.stat().st_size)),
    "deleted": lambda path: path.unlink(),
}


def indexed(root):
    with Engine([root], watch=False) as engine:
        assert engine.wait(PATIENCE)
        return engine.status()


@pytest.mark.parametrize("pattern", ["*.sqlite", "*.segment"])
def test_a_damaged_file_is_rebuilt_and_told_of_once(root, cache, preamble, pattern):
    env = preamble(TINY_LIMITS)
    expected, _ = search(write(root, modules(12)), env=env)
    for damage in DAMAGE.values():
        damage(next(cache.rglob(pattern)))
        answer, said = search(root, env=env)
        assert answer == expected
        assert said.count("was damaged") == 1
    assert search(root, env=env) == (expected, "")


async def test_the_cache_may_be_deleted_under_a_daemon(root, cache):
    async with daemon(write(root, modules(5)), cache=cache) as client:
        shutil.rmtree(cache)
        write(root, {"new.py": module(9)})
        (expected,) = fresh(root)

        async def same():
            return await client.query(QUERIES[0], limit=1000) == expected

        await eventually(same)
    status = indexed(root)
    assert (status.files, status.encoded, status.message) == (6, 0, None)


def test_a_full_disk(root):
    def small_files_only():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    answer, said = search(write(root, modules(100)), preexec_fn=small_files_only)
    assert [answer] == fresh(root)
    assert "kept in memory" in said
    assert search(root) == (answer, "")


def test_a_cache_that_cannot_be_made(root, cache):
    cache.write_text("a file where the folder should be")
    answer, said = search(write(root, modules(3)))
    assert [answer] == fresh(root)
    assert str(cache) in said
    assert "kept in memory" in said


def test_the_cache_is_private_and_a_warm_start_encodes_nothing(root, cache):
    assert indexed(write(root, modules(3))).encoded > 0
    assert indexed(root).encoded == 0
    for folder in (cache, *cache.rglob("*/")):
        assert stat.S_IMODE(folder.stat().st_mode) == 0o700


def test_indexes_of_folders_gone_or_long_unused_are_removed(tmp_path, cache):
    for name in ("gone", "unused", "kept"):
        indexed(write(tmp_path / name, modules(1)))
    shutil.rmtree(tmp_path / "gone")
    os.utime(next(cache.glob("*/unused-*")), (0, 0))
    indexed(write(tmp_path / "new", modules(1)))
    assert sorted(path.name.split("-")[0] for path in cache.glob("*/*")) == ["kept", "new"]


async def test_clean_spares_what_is_in_use_and_what_is_not_an_index(root, cache):
    write(cache, {"indexes/mine/notes.txt": "mine"})
    async with daemon(write(root, modules(1)), cache=cache):
        assert clean_cache() == 0
    assert clean_cache() > 0
    assert [path.name for path in cache.glob("*/*")] == ["mine"]


@pytest.mark.parametrize("count", [1, 20])
def test_a_missing_model_file_is_an_error(root, tmp_path, preamble, count):
    """With one file the parent runs the model; with more, the workers do."""
    model = shutil.copytree(SHIPPED, tmp_path / "model", ignore=lambda *_: ["graph.onnx"])
    write(root, modules(count))
    done = run("search", "parse", root, "--model", model, env=preamble(TINY_LIMITS))
    assert (done.returncode, done.stdout) == (2, "")
    assert "graph.onnx" in done.stderr
