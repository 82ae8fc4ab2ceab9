"""The store, the segments and the catalog together, at limits small enough to reach."""

import random
from functools import cache
from pathlib import Path

import pytest

from sencs.encoder import Encoder
from sencs.index import catalog, sealed
from sencs.index.persistent import PersistentIndex
from sencs.index.records import Entry
from sencs.indexing import reading, worker
from tests.engine.project import module

encoder = cache(Encoder)


@pytest.fixture(autouse=True)
def tiny_limits(monkeypatch, tmp_path):
    monkeypatch.setenv("SENCS_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(catalog, "_LARGE_UNITS", 8)
    monkeypatch.setattr(catalog, "_FULL_UNITS", 30)
    monkeypatch.setattr(sealed, "_MAP_FROM", 12_000)


@cache
def entry(name, seed):
    record, job = reading.read(reading.Source(Path(), name, text=module(seed, functions=seed % 4)))
    (file,) = encoder().encode_packed([worker.parse(job, encoder().bundle.lexicon).file])
    return Entry(record._replace(fingerprint=(seed,)), file)


def content(file):
    return {
        key: getattr(value, "tobytes", lambda v=value: v)() for key, value in file._asdict().items()
    }


def live(index):
    files = [
        segment.extract(number)
        for segment, mask in index.catalog.view.live.items()
        for number in mask.nonzero()[0]
    ]
    return [content(file) for file in sorted(files, key=lambda file: file.info.path)]


def opened(root):
    index = PersistentIndex(root, encoder().bundle)
    index.catch_up()
    return index


@pytest.mark.parametrize("seed", range(4))
def test_two_writers_and_a_newcomer_hold_what_was_put(tmp_path, seed):
    choose = random.Random(seed)
    indexes, truth = [opened(tmp_path), opened(tmp_path)], {}
    for _ in range(60):
        index = choose.choice(indexes)
        names = [f"{n}.py" for n in choose.sample(range(40), choose.choice([1, 1, 2, 25]))]
        changed = {name: entry(name, choose.randrange(6)) for name in names[1:]}
        truth = {name: kept for name, kept in truth.items() if name != names[0]} | changed
        assert index.claim()
        index.catch_up()
        index.update(list(changed.values()), index.catalog.records.keys() - truth.keys(), 0)
        if choose.random() < 0.7:
            index.compact()
            assert index.is_compact
            assert len(index.catalog.view.live) < 20
        index.release()
        expected = [content(truth[name].file) for name in sorted(truth)]
        newcomer = opened(tmp_path)
        assert live(index) == live(newcomer) == expected
        assert (index.notice, index.problem, newcomer.notice) == (None, None, None)
        newcomer.close()
    for index in indexes:
        index.close()


def test_what_could_not_be_written_is_written_later(tmp_path):
    holder, other = opened(tmp_path), opened(tmp_path)
    assert holder.claim()
    other.update([entry("a.py", 3)], [], 0)
    assert live(other)
    assert "kept in memory" in other.problem
    holder.close()
    other.compact()
    other.close()
    assert other.problem is None
    assert live(opened(tmp_path)) == live(other)


def test_any_damaged_byte_is_noticed_or_harmless(tmp_path):
    index = opened(tmp_path)
    index.update([entry(f"{n}.py", n) for n in range(12)], [], 0)
    index.compact()
    index.update([entry("late.py", 3)], [], 0)
    index.close()
    files = {p: p.read_bytes() for p in tmp_path.rglob("*") if p.suffix in (".sqlite", ".segment")}
    choose = random.Random(0)
    for _ in range(150):
        for path in tmp_path.rglob("index.sqlite-*"):
            path.unlink()
        for path, original in files.items():
            damaged = bytearray(original)
            used = [place for place in choose.sample(range(len(damaged)), 200) if damaged[place]]
            for place in used[: choose.choice([0, 1, 5])]:
                damaged[place] ^= choose.randrange(1, 256)
            path.unlink(missing_ok=True)
            path.write_bytes(damaged)
        reader = opened(tmp_path)
        assert all(file in live(index) for file in live(reader))
        assert reader.problem is None
        reader.close()
