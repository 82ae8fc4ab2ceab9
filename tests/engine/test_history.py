"""Whatever happened before, the daemon and the command line answer as a fresh index does.

SENCS_TEST_MINUTES=15 goes on with further seeds for that long.
"""

import asyncio
import itertools
import os
import shutil
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from tests.engine import project
from tests.engine.project import (
    QUERIES,
    TINY_LIMITS,
    commit,
    fresh,
    git,
    module,
    rare_module,
    search,
)
from tests.lsp.client import daemon, eventually, write

FOLDERS = st.sampled_from(["a", "b", "a/deep", "中 #"])
NAMES = st.builds("{}/{}.py".format, FOLDERS, st.sampled_from("xyz"))
TEXTS = st.builds(module, st.integers(0, 9), st.integers(0, 6)) | st.builds(
    rare_module, st.integers(0, 9)
)


class History(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.home = Path(tempfile.mkdtemp()).resolve()
        self.root, self.cache = self.home / "project", self.home / "cache"
        self.env = project.preamble(self.home / "preamble", TINY_LIMITS)
        self.env["SENCS_CACHE_DIR"] = str(self.cache)
        files = {f"{a}/{b}.py": module(a + b) for a in "ab" for b in "xyz"}
        git(commit(write(self.root, files)), "branch", "other")
        self.buffers = {}
        self.runner = asyncio.Runner()
        self.stack = AsyncExitStack()
        self.start()

    def start(self):
        async def start():
            starting = daemon(self.root, cache=self.cache, env=self.env, wait=False)
            self.client = await self.stack.enter_async_context(starting)
            for path, text in self.buffers.items():
                self.client.open(path, text)

        self.runner.run(start())

    def notify(self, send, *arguments):
        async def notify():
            send(*arguments)
            await self.client.status()

        self.runner.run(notify())

    def teardown(self):
        try:
            self.compare()
        finally:
            self.runner.run(self.stack.aclose())
            self.runner.close()
            shutil.rmtree(self.home)

    @rule(name=NAMES, text=TEXTS)
    def type(self, name, text):
        path = self.root / name
        self.notify(self.client.change if path in self.buffers else self.client.open, path, text)
        self.buffers[path] = text

    @rule(save=st.booleans())
    def close(self, save):
        if self.buffers:
            path, text = self.buffers.popitem()
            if save:
                write(path.parent, {path.name: text})
            self.notify(self.client.close, path)

    @rule(files=st.dictionaries(NAMES, TEXTS, min_size=1, max_size=8))
    def save(self, files):
        write(self.root, files)

    @rule(move=st.tuples(NAMES, NAMES) | st.tuples(FOLDERS, FOLDERS))
    def rename(self, move):
        old, new = (self.root / name for name in move)
        if old.exists() and not new.is_dir() and not new.is_relative_to(old):
            new.parent.mkdir(parents=True, exist_ok=True)
            old.replace(new)

    @rule(name=NAMES | FOLDERS)
    def delete(self, name):
        shutil.rmtree(self.root / name, ignore_errors=True)
        (self.root / name).unlink(missing_ok=True)

    @rule(
        file=st.sampled_from([".gitignore", ".sencsignore", ".git/info/exclude"]),
        rules=st.sampled_from(["", "b/", "x.py", "deep/", "!b/", "!x.py"]),
    )
    def ignore(self, file, rules):
        write(self.root, {file: rules})

    @rule(branch=st.sampled_from(["main", "other"]))
    def checkout(self, branch):
        git(commit(self.root), "switch", "-q", branch)

    @rule(kill=st.booleans())
    def restart(self, kill):
        if kill:
            self.client.process.kill()
        self.runner.run(self.stack.aclose())
        self.start()

    @rule(rules=st.sampled_from(["", "x.py linguist-generated", "b/* linguist-language=Ruby"]))
    def attributes(self, rules):
        write(self.root, {".gitattributes": rules})

    @rule()
    def second_process(self):
        assert [search(self.root, env=self.env)[0]] == fresh(self.root)

    @rule()
    def compare(self):
        expected = fresh(self.root, QUERIES, self.buffers)

        async def same():
            return [await self.client.query(query, limit=1000) for query in QUERIES] == expected

        self.runner.run(eventually(same))


def test_no_history_differs_from_a_fresh_index():
    end = time.monotonic() + 60 * float(os.environ.get("SENCS_TEST_MINUTES", 0))
    for number in itertools.count():
        run_state_machine_as_test(
            seed(number)(lambda: History()),
            settings=settings(
                max_examples=3,
                stateful_step_count=20,
                deadline=None,
                database=None,
                phases=[Phase.generate],  # each step takes too long for shrinking
                suppress_health_check=list(HealthCheck),
            ),
        )
        if time.monotonic() > end:
            break
