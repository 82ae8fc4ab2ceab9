from urllib.parse import unquote

from tests.engine.project import commit, function, git, reasons, run, search
from tests.lsp.client import daemon, eventually, write


def found(root, **options):
    answer, _ = search(root, '"target"', **options)
    return sorted(unquote(r["uri"]).removeprefix(f"file://{root}/") for r in answer["results"])


def targets(*names):
    return dict.fromkeys(names, function("target"))


def test_exactly_what_git_counts(tmp_path):
    root = tmp_path / ".hidden/build/project"
    kept = ["build/a.py", "out/b.py", "plugins/app/c.py", "src/d.py", "tracked.py"]
    commit(write(root, targets("tracked.py")))
    write(root, targets(*kept, "plugins/other/e.py", ".dot/f.py", "src/g.py", "private.py"))
    write(
        root,
        {
            ".gitignore": "plugins/*\n!plugins/app\n.*/\ntracked.py\n",
            "src/.gitignore": "g.py\n",
            ".git/info/exclude": "private.py\n",
            ".dockerignore": "*\n",
            ".ignore": "*\n",
        },
    )
    assert found(root) == kept


def test_without_git_dependencies_are_left_out(root):
    write(root, targets("a.py", "node_modules/x/b.py", "env/lib/c.py") | {"env/pyvenv.cfg": ""})
    write(root, {"tool": f"#!/usr/bin/env python3\n{function('target')}", "LICENSE": "target"})
    assert set(found(root)) == {"a.py", "tool"}


def test_a_submodule_is_searched_and_a_worktree_is_not(root, tmp_path):
    library = commit(write(tmp_path / "library", targets("inner.py")))
    commit(write(root, targets("a.py")))
    git(root, "submodule", "add", "-q", library, "vendor/library")
    git(root, "worktree", "add", "-q", "trees/second")
    write(root, targets("vendor/library/untracked.py"))
    assert found(root) == ["a.py", "vendor/library/inner.py", "vendor/library/untracked.py"]
    assert found(root / "trees/second") == ["a.py"]


async def test_sencsignore_is_obeyed_without_a_restart(root, cache):
    files = {"ignored/a.py": function("revived"), "tracked/b.py": function("excluded")}
    commit(write(root, files | {".gitignore": "ignored/"}))
    async with daemon(root, cache=cache) as client:

        async def holds(*names):
            return sorted(await client.names("revived excluded later lang:py")) == sorted(names)

        assert await holds("excluded")
        write(root, {".sencsignore": "!ignored/\ntracked/\n"})
        await eventually(lambda: holds("revived"))
        write(root, {"ignored/c.py": function("later")})
        await eventually(lambda: holds("revived", "later"))
    assert [r["name"] for r in search(root, "revived excluded")[0]["results"]][:1] == ["revived"]


async def test_bundles_and_lock_files_are_skipped_with_a_reason(root, cache):
    packed = "function target(a){return a+1};" * 200
    files = {
        "app.min.js": "function target() {}",
        "packed.js": packed,
        "compiled.js": "function target() {}\n//# sourceMappingURL=compiled.js.map\n",
        "package-lock.json": "{}",
        "photo.png": b"\x89PNG",
    }
    async with daemon(write(root, files | targets("a.py")), cache=cache) as client:
        status = await client.status()
        assert (status["files"], status["units"], status["pending"]) == (1, 1, 0)
        assert {name: why.split()[:3] for name, why in reasons(status["skipped"]).items()} == {
            "app.min.js": ["minified;", "search", "its"],
            "packed.js": ["minified:", "nearly", "all"],
            "compiled.js": ["a", "generated", "bundle;"],
            "package-lock.json": ["a", "lock", "file"],
        }


def test_names_that_only_resemble_those_are_searched(root):
    script = f"#!/usr/bin/env python3\n{function('target')}"
    write(root, {"array-min.js": "function target() {}", "screen-lock": script})
    assert set(found(root)) == {"array-min.js", "screen-lock"}


async def test_a_linked_folder_has_a_reason_for_as_long_as_it_is_there(root, cache, tmp_path):
    outside = write(tmp_path / "outside", targets("b.py"))
    async with daemon(commit(write(root, targets("a.py"))), cache=cache) as client:

        async def skipped():
            return reasons((await client.status())["skipped"])

        async def nothing_is_skipped():
            return not await skipped()

        (root / "shared").symlink_to(outside)
        assert "a link to a folder" in (await eventually(skipped))["shared"]
        assert await client.names("target") == ["target"]
        (root / "shared").unlink()
        await eventually(nothing_is_skipped)


async def test_a_save_is_found_after_a_flood_of_ignored_files(root, cache):
    commit(write(root, {".gitignore": "*.js", "src/a.ts": "function before() {}"}))
    async with daemon(root, cache=cache) as client:
        write(root, {f"src/{n}.js": "function saved() {}" for n in range(2_000)})
        write(root, {"src/a.ts": "function saved() {}"})

        async def is_found():
            return await client.names('"saved"') == ["saved"]

        await eventually(is_found)


def test_a_subfolder_without_git_shares_the_projects_index(root, cache):
    write(root, targets("a.py", "src/b.py") | {"go.mod": ""})
    assert found(root) == ["a.py", "src/b.py"]
    assert found(root / "src") == ["b.py"]
    assert len(list(cache.rglob("index.sqlite"))) == 1


def test_a_home_folder_is_refused_until_it_says_what_to_index(root, cache):
    write(root, targets("notes/a.py", "code/b.py"))
    done = run("search", "target", root, env={"HOME": str(root)})
    assert (done.returncode, done.stdout) == (2, "")
    assert "home folder" in done.stderr
    assert not cache.exists()
    write(root, {".sencsignore": "/*\n!/code"})
    assert found(root, env={"HOME": str(root)}) == ["code/b.py"]


def test_nothing_from_the_project_runs_and_nothing_is_written_there(root, tmp_path):
    trap = f"open({str(tmp_path / 'ran')!r}, 'w')\n"
    write(root, dict.fromkeys(["sencs.py", "pickle.py", "numpy.py", "sitecustomize.py"], trap))
    commit(write(root, targets("a.py") | {"hook": f"#!/bin/sh\ntouch {tmp_path / 'ran'}\n"}))
    (root / "hook").chmod(0o755)
    git(root, "config", "core.fsmonitor", str(root / "hook"))
    before = {path: path.stat().st_mtime_ns for path in root.rglob("*")}
    assert "a.py" in found(root, cwd=root)
    assert not (tmp_path / "ran").exists()
    assert {path: path.stat().st_mtime_ns for path in root.rglob("*")} == before
