import numpy as np
import psutil

from sencs.index import sealed


def test_a_released_array_is_unmapped_and_still_reads_the_same(tmp_path, monkeypatch):
    monkeypatch.setattr(sealed, "_MAP_FROM", 1)
    saved = [np.arange(101), np.arange(2_000_000), np.arange(0)]
    name = sealed.save(tmp_path, ".base", saved)
    loaded, _ = sealed.load(tmp_path / f"{name}.base")

    def resident():
        return sum(each.rss for each in psutil.Process().memory_maps() if name in each.path)

    assert loaded[1].sum() == saved[1].sum()
    assert resident() >= saved[1].nbytes
    for array in loaded:
        sealed.release(array)
    assert resident() < saved[1].nbytes / 2
    assert all(map(np.array_equal, loaded, saved))
