"""What release 0.1.0 stored still opens, and ranks as well as it did then."""

import io
import json
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from sencs.engine import Engine, Settings
from tests.search.sample import QUESTIONS, copy_library, mean_reciprocal_rank
from training.bundles.convert import write_bundle
from training.run import Run

RELEASE = "776a3d1"
WRITE_AND_SEARCH = """
import json, sys
from pathlib import Path
from export.bundle import read_bundle
from sencs.encoder.bundle import Bundle
from sencs.engine import Engine
from training.recipes import TUNING

read_bundle(Bundle(), TUNING, Path("run")).save()
with Engine([Path("library")], watch=False) as engine:
    engine.wait()
    print(json.dumps([[it.name for it in engine.search(q).results] for q in json.load(sys.stdin)]))
"""


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """A folder with that release and a run that it wrote, and the MRR of its own engine."""
    folder = tmp_path_factory.mktemp("release")
    command = ["git", "archive", RELEASE, "server", "export", "training", ":!training/data"]
    archive = subprocess.check_output(command, cwd=Path(__file__).parents[2])
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    copy_library(folder / "library")
    found = subprocess.check_output(
        [sys.executable, "-c", WRITE_AND_SEARCH],
        input=json.dumps(list(QUESTIONS)).encode(),
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(folder / "server")},
    )
    return folder, mean_reciprocal_rank(json.loads(found))


def mrr_with(bundle, folder):
    with Engine([folder / "library"], Settings(bundle), watch=False) as engine:
        engine.wait()
        answers = (engine.search(question) for question in QUESTIONS)
        return mean_reciprocal_rank([[it.name for it in answer.results] for answer in answers])


def test_a_bundle_of_format_1(release):
    folder, before = release
    bundle = folder / "server/sencs/encoder/model"
    assert json.loads((bundle / "manifest.json").read_text())["format"] == 1
    assert mrr_with(bundle, folder) >= before - 0.03 > 0.5


def test_a_run_of_format_1(release):
    folder, before = release
    write_bundle(Run.load(folder / "run"), folder / "exported")
    assert mrr_with(folder / "exported", folder) >= before - 0.03
