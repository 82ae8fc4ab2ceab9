"""Making projects, and running sencs on them as a user would."""

import json
import os
import random
import subprocess
import tempfile
import time
from pathlib import Path
from textwrap import dedent
from unittest import mock

from sencs.engine import Engine
from sencs.lsp.shapes import answer_json
from tests.lsp.client import PATIENCE, SENCS

WORDS = "parse header retry cache socket token render invoice merge queue sort image".split()  # noqa: SIM905
QUERIES = (
    "parse a header",
    "merge the sorted queue",
    "render an invoice image",
    "zorb",
    '"zorblax"',
)

# With these a few dozen functions go through every stage that a large project does.
TINY_LIMITS = """
    if "-c" not in sys.orig_argv:
        from sencs.index import catalog
        catalog._LARGE_UNITS, catalog._FULL_UNITS, catalog._SMALL_SEGMENTS = 8, 40, 2
        from sencs.indexing import backlog, sync
        backlog._BATCH_FILES, sync._BULK_BYTES, sync._COMMIT_SECONDS = 3, 4_000, 0.002
        from sencs.index import sealed
        sealed._MAP_FROM = 20_000
"""


def function(name):
    return f"def {name}(value):\n    return value.{name}()\n\n\n"


def module(seed, functions=4):
    """Python source that depends on the seed alone."""
    choose = random.Random(seed)
    return "".join(
        f'def {a}_{b}({c}):\n    """{a} the {b}."""\n    if {c}:\n        return {c}.{d}()\n\n\n'
        for a, b, c, d in (choose.sample(WORDS, 4) for _ in range(functions))
    )


def rare_module(seed):
    """Has a long function, and a rare word that may be in a name, or else only in the code."""
    choose = random.Random(seed)
    rare, other = choose.sample(["zorblax", "zorbulon", "zorbleq"], 2)
    body = "".join(
        f"    {a} = {b}({other})\n" for a, b in (choose.sample(WORDS, 2) for _ in range(40))
    )
    return f"LIMIT = {seed}\n\n\ndef parse_{rare}(header):\n{body}"


def modules(count):
    return {f"part{n % 5}/file{n}.py": module(n) for n in range(count)}


def git(root, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    command = ["git", "-C", root, *identity, "-c", "protocol.file.allow=always", *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def commit(root):
    if not (root / ".git").exists():
        git(root, "init", "-q", "-b", "main")
    git(root, "add", "-A")
    git(root, "commit", "-q", "--allow-empty", "-m", "work")
    return root


def run(*arguments, env=None, **options):
    environment = os.environ | (env or {})
    command = [*SENCS, *map(str, arguments)]
    return subprocess.run(
        command, env=environment, capture_output=True, text=True, timeout=PATIENCE, **options
    )


def search(root, query=QUERIES[0], **options):
    """Every result from the command line, and what it said on stderr."""
    done = run("search", query, root, "--json", "-k", 1000, **options)
    assert done.returncode in (0, 1), done.stderr
    return json.loads(done.stdout), done.stderr


def fresh(root, queries=QUERIES[:1], buffers=None):
    """What a new index of the root answers."""
    with (
        tempfile.TemporaryDirectory() as cache,
        mock.patch.dict(os.environ, SENCS_CACHE_DIR=cache),
        Engine([root], watch=False) as engine,
    ):
        assert engine.wait(PATIENCE)
        for path, text in (buffers or {}).items():
            engine.set_buffer(path, text)
        while not engine.search("").complete:  # a busy machine has made a buffer late
            time.sleep(0.05)
        return [answer_json(engine.search(query, 1000)) for query in queries]


def reasons(remarks):
    return {Path(remark["uri"]).name: remark["reason"] for remark in remarks}


def preamble(folder, code):
    """An environment in which each Python process first runs some code, to stage a fault."""
    folder.mkdir(exist_ok=True)
    (folder / "sitecustomize.py").write_text(f"import os, sys, time\n{dedent(code)}")
    return {"PYTHONPATH": os.pathsep.join(filter(None, [str(folder), os.getenv("PYTHONPATH")]))}
