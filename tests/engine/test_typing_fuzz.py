"""Types prefixes and mutations of every language's fixture into a real daemon.

SENCS_FUZZ_SECONDS makes the run last that long, and SENCS_FUZZ_SEED picks other texts.
"""

import itertools
import os
import random
import time

from tests.analysis.check import FIXTURES
from tests.analysis.test_fuzz import mutate
from tests.engine.project import function
from tests.lsp.client import daemon, write

LONGEST_WAIT = 1.0
KEYSTROKES = 4  # in each fixture, each time round


async def test_an_unrelated_query_never_waits_over_a_second(root, cache):
    fixtures = sorted(path for path in FIXTURES.rglob("*") if path.is_file())
    rng = random.Random(os.environ.get("SENCS_FUZZ_SEED", "0"))
    end = time.monotonic() + float(os.environ.get("SENCS_FUZZ_SECONDS", "0"))
    waits, late = [], 0
    async with daemon(write(root, {"pet.py": function("feed_axolotl")}), cache=cache) as client:
        for number, fixture in enumerate(itertools.cycle(fixtures)):
            if number >= len(fixtures) and time.monotonic() > end:
                break
            path, whole = root / fixture.relative_to(FIXTURES), fixture.read_text("utf-8")
            client.open(path, "")
            for _ in range(KEYSTROKES):
                text = rng.choice([whole[: rng.randint(0, len(whole))], mutate(whole, rng)])
                client.change(path, text.encode(errors="replace").decode())
                started = time.monotonic()
                answer = await client.request("codeSearch/query", {"query": "feed_axolotl"})
                waits.append(time.monotonic() - started)
                late += not answer["complete"]
                assert answer["results"][0]["name"] == "feed_axolotl"
                assert waits[-1] < LONGEST_WAIT, f"{fixture.name}: {text!r}"
            client.close(path)
    print(f"{len(waits):,} edits; the longest wait was {max(waits):.2f} s; {late} were late")
