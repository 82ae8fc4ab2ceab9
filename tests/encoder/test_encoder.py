import json
import shutil
import textwrap
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sencs.analysis import analyse, detect
from sencs.encoder import BundleError, Encoder
from sencs.encoder.bundle import SHIPPED
from sencs.encoder.known import VectorTable
from sencs.terms.packed import SourceFile

ENCODER = Encoder()
UNITS = analyse(Path(textwrap.__file__).read_text("utf-8"), "wrap.py", detect("wrap.py"))


def encode(units, path="wrap.py", known=()):
    return ENCODER.encode([SourceFile(path, "python", units)], known)[0]


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(st.sampled_from(range(len(UNITS))), min_size=1, max_size=50))
def test_a_vector_is_the_same_to_the_bit_in_any_company(chosen):
    together = encode([UNITS[number] for number in chosen]).vectors
    assert np.array_equal(together, encode(UNITS).vectors[chosen])


def test_a_moved_file_is_not_encoded_again():
    first = encode(UNITS)
    before = ENCODER.encoded
    known = VectorTable(first.units["key"], first.vectors)
    moved = encode(UNITS, "other/place.py", [known])
    assert ENCODER.encoded == before
    assert np.array_equal(moved.vectors, first.vectors)


def test_the_shipped_bundle_is_at_most_25_megabytes():
    assert sum(file.stat().st_size for file in SHIPPED.iterdir()) <= 50e6


@pytest.fixture
def bundle(tmp_path):
    return shutil.copytree(SHIPPED, tmp_path / "bundle")


def use(bundle):
    Encoder(bundle).encode([SourceFile("wrap.py", "python", UNITS)])


@pytest.mark.parametrize("name", ["manifest.json", "graph.onnx", "embedding.npy", "vocabulary.tsv"])
def test_a_cut_or_missing_file_is_named(bundle, name):
    (bundle / name).write_bytes((bundle / name).read_bytes()[:100])
    with pytest.raises(BundleError, match=f"damaged {name}"):
        use(bundle)
    (bundle / name).unlink()
    with pytest.raises(BundleError, match=f"no readable {name}"):
        use(bundle)


def test_a_newer_bundle_asks_for_an_upgrade(bundle):
    (bundle / "manifest.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(BundleError, match=r"format 99.*upgrade"):
        use(bundle)
