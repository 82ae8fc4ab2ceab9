import shutil

from tests.engine.project import QUERIES, commit, fresh, function, git, module, modules, search
from tests.lsp.client import daemon, eventually, write


async def follows(client, root):
    """Waits until the daemon answers as a fresh index does; gives how many units it encoded."""
    (expected,) = fresh(root)

    async def same():
        return await client.query(QUERIES[0], limit=1000) == expected

    await eventually(same)
    return (await client.status())["encoded"]


async def test_saves_moves_and_branches_encode_only_what_is_new(root, cache, tmp_path):
    commit(write(root, modules(10)))
    git(root, "switch", "-qc", "feature")
    commit(write(root, {"part0/file0.py": function("parse_on_branch")}))
    git(root, "switch", "-q", "main")
    (root / "empty").mkdir()
    async with daemon(root, cache=cache) as client:
        encoded = await follows(client, root)

        write(root, {"save.tmp": function("parse_saved") + module(1)})
        (root / "save.tmp").replace(root / "part1/file1.py")
        assert await follows(client, root) == encoded + 1

        (root / "part2").rename(tmp_path / "away")
        assert await follows(client, root) == encoded + 1
        (tmp_path / "away").rename(root / "中文 back")
        assert await follows(client, root) == encoded + 1

        for branch in ("feature", "main", "feature"):
            git(root, "switch", "-q", branch)
            assert await follows(client, root) == encoded + 2

        write(root, {"中文 back/new.py": function("parse_moved")})
        assert await follows(client, root) == encoded + 3
        write(root, {"empty/new.py": function("parse_first")})
        assert await follows(client, root) == encoded + 4

        for rules in ("empty/", ""):
            write(root, {".git/info/exclude": rules})
            assert await follows(client, root) == encoded + 4


async def test_a_thousand_deletions_and_then_the_root_itself(root, cache):
    write(root, {f"many/{n}.py": function(f"parse{n}") for n in range(1000)} | modules(2))
    async with daemon(root, cache=cache) as client:
        assert (await client.status())["files"] == 1002
        shutil.rmtree(root / "many")
        await follows(client, root)
        assert (await client.status())["files"] == 2

        async def failed():
            return "not a folder" in (await client.status()).get("message", "")

        async def recovered():
            return (await client.status())["state"] == "ready"

        shutil.rmtree(root)
        await eventually(failed)
        write(root, modules(3))
        await eventually(recovered)
        await follows(client, root)


async def test_a_first_scan_answers_early_and_misses_no_edit(root, cache, preamble, tmp_path):
    gate = tmp_path / "gate"
    env = preamble(f"""
        from sencs.indexing import backlog, pipeline, sync
        backlog._BATCH_FILES, sync._COMMIT_SECONDS, read = 1, 0.001, pipeline.read
        def held(source):
            while source.text is None and source.name >= "y" and not os.path.exists({str(gate)!r}):
                time.sleep(0.01)
            return read(source)
        pipeline.read = held
    """)
    write(root, {"a.py": function("parse_early"), "y.py": module(1), "z.py": module(2)})
    async with daemon(root, cache=cache, env=env, wait=False) as client:
        await eventually(lambda: client.names("parse early"))
        assert not (await client.query("parse early"))["complete"]
        assert (await client.status())["pending"] == 2
        client.open(root / "z.py", function("parse_open"))
        assert "parse_open" in await client.names("parse open")
        client.close(root / "z.py")
        write(root, {"a.py": function("parse_edited")})
        (root / "y.py").unlink()
        gate.touch()
        await follows(client, root)
        assert (await client.status())["skipped"] == []


def test_changes_while_nothing_runs(root):
    search(write(root, modules(6)))
    write(root, {"part0/file0.py": module(99), "new.py": module(98)})
    (root / "part1/file1.py").unlink()
    assert search(root) == (*fresh(root), "")


async def test_it_polls_when_the_system_has_no_watches_left(root, cache, preamble):
    env = preamble("""
        import watchfiles.main
        def refuse(*_):
            raise OSError("OS file watch limit reached")
        watchfiles.main.RustNotify = refuse
    """)
    async with daemon(write(root, modules(1)), cache=cache, env=env) as client:

        async def says_so():
            return "polling" in (await client.status()).get("message", "")

        await eventually(says_so)
        write(root, {"new.py": function("parse_polled")})
        await follows(client, root)
