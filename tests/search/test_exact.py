"""A quoted query, against a plain scan of the files."""

import json
import random
import re
import shutil

import pytest

from sencs.engine import Engine
from sencs.search.texts import split_lines
from tests.analysis.check import FIXTURES
from tests.lsp.client import write

WORD = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+")
FILES = {
    "feeds.go": (
        '// Licensed under the Teapot Licence.\npackage feeds\n\nimport "net/smtp"\n\n'
        "func schedule() { doRefreshFeedNow() }\n\n"
        "// Pulls a feed in earnest.\nfunc RefreshFeed() {}\n\n"
        'func shout() { log("REFRESHFEED") }\n\n'
        "func other() { refreshFeeds(); refresh(feed); prerefreshfeed() }\n"
    ),
    "Zoo.java": (
        "class Zoo {\r\n  // A stray otter.\r\n\r\n  /**\r\n   * Feeds the walrus.\r\n"
        "   * @param herring how many\r\n   */\r\n  void dine(int n) {\r\n    gulp();\r\n"
        "    burp();\r\n  }\r\n\r\n  /** Burp. */\r\n  void rest() {}\r\n}\r\n"
    ),
    "wide.py": f"def wide():\n    return [{'zq,' * 30_000}]\n" + "# to be no minified file\n" * 500,
    "plot.ipynb": json.dumps(
        {
            "cells": [
                {
                    "cell_type": "code",
                    "source": ["def sketch():\n", '    draw("crème")\n'],
                    "outputs": [{"text": "zebra"}],
                }
            ]
        },
        indent=1,
    ),
    "ko.py": "def greet():\n    return '안녕하세요 Änderung'\n",
}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("exact")
    shutil.copytree(FIXTURES, root / "samples", ignore=shutil.ignore_patterns("*.ipynb"))
    return write(root, FILES)


@pytest.fixture(scope="module")
def search(root):
    with Engine([root], watch=False) as engine:
        engine.wait()
        yield lambda query, limit=1000: engine.search(query, limit).results


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ('"RefreshFeed"', ["RefreshFeed", "schedule", "shout"]),
        ('"refreshfeed"', ["RefreshFeed", "schedule", "shout"]),
        ('"RefreshFeed" kind:class', []),
        ('"efreshFeed"', []),
        ('"refresh(feed)"', ["other"]),
        ('"in earnest"', ["RefreshFeed"]),
        ('"Teapot Licence"', ["feeds"]),
        ('lang:go "net/smtp"', ["feeds"]),
        ('"log("REFRESHFEED")"', ["shout"]),
        ('"the walrus"', ["dine"]),
        ('"herring"', ["dine"]),
        ('"stray otter"', ["Zoo"]),
        ('"burp"', ["dine", "rest"]),
        ('"gulp();\n    burp();"', ["dine"]),
        ('"gulp();\r\n    burp();"', ["dine"]),
        ('"zq"', ["wide"]),
        pytest.param(f'"{"zq," * 20_000}"', ["wide"], id="long"),
        pytest.param(f'"{"zq," * 20_000};"', [], id="long and absent"),
        ('"draw("crème")"', ["sketch"]),
        ('"sketch():\n    draw"', ["sketch"]),
        ('"zebra"', []),
        ('"하세"', ["greet"]),
        ('"änderung"', ["greet"]),
    ],
)
def test_it_lists_the_holders_and_no_other(search, query, names):
    assert [result.name for result in search(query)] == names


def test_the_limit_holds(search):
    assert [result.name for result in search('"RefreshFeed"', 1)] == ["RefreshFeed"]


def test_any_stretch_of_any_file_is_found_wherever_it_stands(search, root):
    files = {p: split_lines(p.read_text("utf-8")) for p in sorted(root.rglob("*.*")) if p.is_file()}
    del files[root / "plot.ipynb"], files[root / "wide.py"]
    lines = [(p, n, line) for p in files for n, line in enumerate(files[p]) if line.isascii()]
    rng = random.Random(0)
    for _, _, line in rng.sample([it for it in lines if WORD.search(it[2])], 150):
        words = list(WORD.finditer(line))
        first = rng.randrange(len(words))
        text = line[words[first].start() : rng.choice(words[first : first + 3]).end()]
        if '"' in text:
            continue
        results = search(f'"{rng.choice([text, text.upper(), text.lower()])}"')
        for result in results:
            assert text.lower() in result.lines[result.focus.line].lower()
        for path, number, other in lines:
            if holds(other, text):
                near = [it for it in results if it.path == path and number <= it.range.end_line]
                assert near, f"{text!r} in {path.name}:{number + 1}"


def holds(line, text):
    if text.lower() not in line.lower():
        return False
    inside = {
        place for word in WORD.finditer(line) for place in range(word.start() + 1, word.end())
    }
    found = re.finditer(re.escape(text), line, re.IGNORECASE)
    return any(inside.isdisjoint(it.span()) for it in found)
