import time

import pytest

from sencs.engine import Engine
from sencs.errors import EngineError
from sencs.results import Filters
from tests.engine.project import QUERIES, WORDS, commit, fresh, function, module, modules
from tests.lsp.client import PATIENCE, daemon, eventually, write


@pytest.fixture
def engine(root):
    commit(write(root, modules(3) | {".gitignore": "ignored/"}))
    with Engine([root], watch=False) as engine:
        assert engine.wait(PATIENCE)
        yield engine


def answer(engine, query, **options):
    while not (found := engine.search(query, **options)).complete:  # a buffer is late
        time.sleep(0.05)
    return found


def names(engine, query, **options):
    return [result.name for result in answer(engine, query, **options).results]


async def test_typing_is_seen_at_once_and_never_reaches_the_cache(root, cache):
    path = write(root, modules(3)) / "part0/file0.py"
    async with daemon(root, cache=cache) as client:
        encoded = (await client.status())["encoded"]
        client.open(path, module(0))
        client.change(path, function("feed_axolotl") + module(0))
        assert (await client.names("feed axolotl"))[0] == "feed_axolotl"
        assert (await client.status())["encoded"] == encoded + 1  # and not its neighbours

        write(root, {"other.py": module(7)})
        await client.request("codeSearch/rebuild", {})
        await client.settled()
        assert not any(b"axolotl" in f.read_bytes() for f in cache.rglob("*") if f.is_file())
        client.close(path)
        assert "feed_axolotl" not in await client.names("feed axolotl")


async def test_an_edit_builds_only_the_graphs_that_changed(root, cache, preamble, tmp_path):
    log = tmp_path / "graphs"
    env = preamble(f"""
        from sencs.analysis import memo
        def logged(function, source, sequence=memo.sequence):
            with open({str(log)!r}, "ab") as log:
                log.write(source.data[slice(*function.names[0])] + b" ")
            return sequence(function, source)
        memo.sequence = logged
    """)
    path = write(root, {"pets.py": module(0)}) / "pets.py"
    async with daemon(root, cache=cache, env=env) as client:
        client.open(path, function("walk_dog") + module(0))
        assert "walk_dog" in await client.names("walk dog")
        log.unlink()
        client.change(path, text := function("feed_axolotl") + function("walk_dog") + module(0))
        assert "feed_axolotl" in await client.names("feed axolotl")
        write(root, {"pets.py": text})

        async def saved():
            return (await client.status())["units"] == 6

        await eventually(saved)
        assert log.read_text().split() == ["feed_axolotl"]


def test_an_edit_of_a_long_function_encodes_only_the_passage_that_changed(engine, root):
    lines = [f"    step_{word}({number})\n" for number, word in enumerate(WORDS * 12)]
    engine.set_buffer(root / "long.py", "def run():\n" + "".join(lines))
    answer(engine, "run")
    before = engine.status().encoded
    lines[100] = "    feed_the_axolotl(1)\n"
    engine.set_buffer(root / "long.py", "def run():\n" + "".join(lines))
    best = answer(engine, "feed the axolotl").results[0]
    assert (best.name, best.focus.line) == ("run", 101)
    assert engine.status().encoded - before <= 2  # the passage, and the function's own row


def test_a_rebuild_keeps_no_vector(engine, root):
    engine.set_buffer(root / "part0/file0.py", function("feed_axolotl") + module(0))
    answer(engine, "feed axolotl")
    before = engine.status()
    engine.rebuild()
    assert engine.wait(PATIENCE)
    assert engine.status().encoded == before.encoded + before.units


def test_a_buffer_answers_as_it_will_once_saved(engine, root):
    texts = {"part0/file0.py": module(50), "part1/file1.py": "", "new/unsaved.py": module(51)}
    typed = fresh(root, QUERIES, {root / name: text for name, text in texts.items()})
    assert typed == fresh(write(root, texts), QUERIES)


def test_saving_a_buffer_encodes_nothing(engine, root):
    engine.set_buffer(root / "new.py", function("feed_axolotl"))
    before, encoded = answer(engine, "feed axolotl"), engine.status().encoded
    write(root, {"new.py": function("feed_axolotl")})
    engine.refresh()
    assert engine.wait(PATIENCE)
    assert (answer(engine, "feed axolotl"), engine.status().encoded) == (before, encoded)


def test_a_buffer_outlasts_a_change_on_disk(engine, root):
    engine.set_buffer(root / "part0/file0.py", module(0))
    before = answer(engine, QUERIES[0])
    write(root, {"part0/file0.py": function("parse_header_on_disk")})
    engine.refresh()
    assert engine.wait(PATIENCE)
    assert answer(engine, QUERIES[0]) == before


@pytest.mark.parametrize("name", ["ignored/a.py", "../outside.py", "notes.unknown", "a.min.js"])
def test_a_buffer_counts_only_if_its_file_would(engine, root, name):
    engine.set_buffer(root / name, function("feed_axolotl"))
    assert "feed_axolotl" not in names(engine, "feed axolotl")
    assert not engine.why(root / name).searched


def test_filters_apply_to_buffers(engine, root):
    engine.set_buffer(root / "web/pet.js", "class Axolotl { feed() { return '\ud83d'; } }")
    for filters in (Filters(languages=("JavaScript",)), Filters(paths=("!*.py",))):
        assert set(names(engine, "feed axolotl", filters=filters)) == {"Axolotl", "feed"}
    assert names(engine, "axolotl", filters=Filters(kinds=("class",))) == ["Axolotl"]
    assert "feed" not in names(engine, "feed axolotl", filters=Filters(folder=root / "part0"))


def test_similar_starts_from_the_innermost_unit(engine, root):
    path = root / "pet.py"
    engine.set_buffer(path, "class Pet:\n    def feed(self):\n        return self.food\n")
    answer(engine, "pet")
    near = [result.name for result in engine.similar(path, 2, limit=100).results]
    assert "Pet" in near
    assert "feed" not in near
    with pytest.raises(EngineError, match="no code at line 10"):
        engine.similar(path, 9)
