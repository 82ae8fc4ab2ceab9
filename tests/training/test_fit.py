import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import torch

from sencs.encoder.bundle import Bundle
from sencs.engine import Engine, Settings
from tests.training.conftest import CODE
from training import encoders
from training.batches import Batches
from training.bundles.convert import read_bundle, write_bundle
from training.metrics import Figures, validate
from training.recipes import DEFAULT, PAPER, TUNING, narrowed
from training.run import Run

SMALL = replace(narrowed(DEFAULT, 32), teacher=None, batch=64, word_epochs=2, epochs=1)


def python(*arguments):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[2])


def new_run(folder, recipe, corpus):
    model = encoders.new_model(recipe, corpus, folder)
    return Run(folder, recipe, model, corpus.vocabulary.tolist(), corpus.field_lengths.tolist())


def test_figures():
    figures = Figures.of(torch.tensor([1, 3, 7, 15]), pool=20)
    mrr, dcg = (1 + 1 / 3 + 1 / 7 + 1 / 15) / 4, (1 + 1 / 2 + 1 / 3 + 1 / 4) / 4
    assert figures == pytest.approx((mrr, 0.25, 0.5, 0.75, dcg, 4, 20))


@pytest.mark.parametrize(
    "recipe",
    [SMALL, replace(narrowed(PAPER, 32), epochs=12, learning_rate=5e-3, word_learning_rate=5e-3)],
    ids=["default", "paper"],
)
def test_training_learns_its_pairs(tmp_path, corpus, recipe):
    run = new_run(tmp_path, recipe, corpus)
    seen = Batches(replace(corpus, held_out=~corpus.held_out), recipe, torch.device("cpu"))
    before = validate(run.model.cpu(), seen)
    encoders.train(run, corpus, tmp_path)
    assert validate(run.model.cpu(), seen).mrr > before.mrr + 0.02


def test_an_interrupted_run_ends_with_the_same_weights(tmp_path, corpus, monkeypatch):
    whole = new_run(tmp_path / "whole", SMALL, corpus)
    encoders.train(whole, corpus, tmp_path)

    def save_and_stop(run, save=Run.save):
        save(run)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Run, "save", save_and_stop)
        encoders.train(new_run(tmp_path / "cut", SMALL, corpus), corpus, tmp_path)
    resumed = Run.load(tmp_path / "cut")
    assert 0 < resumed.step < whole.step
    encoders.train(resumed, corpus, tmp_path)
    assert torch.allclose(resumed.model.embedding, whole.model.embedding, atol=1e-5)


def test_the_shipped_bundle_holds_all_of_its_weights(tmp_path):
    shipped = Bundle()
    write_bundle(read_bundle(shipped, TUNING, tmp_path), tmp_path / "again")
    assert np.array_equal(Bundle(tmp_path / "again").embedding, shipped.embedding)


def test_tune_evaluate_export_and_search(tmp_path):
    run, bundle = tmp_path / "run", tmp_path / "bundle"
    fit = python("-m", "training.fit", "--code", CODE, "--epochs", 1, "--out", run)
    assert "Held out, before: MRR" in fit.stdout, fit.stderr
    assert "Held out, after:  MRR" in fit.stdout
    assert "SR@10" in python("-m", "training.evaluate", run).stdout
    assert python("-m", "export", run, "--out", bundle).returncode == 0
    assert not np.array_equal(Bundle(bundle).embedding, Bundle().embedding)
    with Engine([CODE / "mime"], Settings(model=bundle), watch=False) as engine:
        engine.wait()
        assert engine.search("guess the type of an image").results[0].path.name == "image.py"

    again = python("-m", "training.fit", "--code", CODE, "--epochs", 2, "--out", run)
    assert (again.returncode, "holds a different run" in again.stderr) == (2, True)


def test_too_little_code_is_refused_in_a_line(tmp_path):
    (tmp_path / "a.py").write_text('def f():\n    """Returns the number one."""\n    return 1\n')
    fit = python("-m", "training.fit", "--code", tmp_path, "--out", tmp_path / "run")
    assert fit.returncode == 2
    assert "too few documented functions" in fit.stderr
    assert len(fit.stderr.splitlines()) == 1


def test_a_prepared_corpus_needs_none_of_the_servers_libraries(tmp_path, corpus):
    corpus.save(tmp_path / "corpus.npz")
    script = "import sys; sys.modules['sencs'] = None; import training.fit; training.fit.main()"
    options = "--config", "paper", "--width", 16, "--epochs", 1, "--out", tmp_path / "run"
    fit = python("-c", script, "--corpus", tmp_path / "corpus.npz", *options)
    assert "Held out: MRR" in fit.stdout, fit.stderr


def test_a_run_with_no_second_stage_ships_no_untrained_part(tmp_path):
    run = replace(read_bundle(Bundle(), TUNING, tmp_path), second_stage={}, blend=None)
    write_bundle(run, tmp_path / "bundle")
    assert not (tmp_path / "bundle/cross.onnx").exists()
    with Engine([CODE / "mime"], Settings(model=tmp_path / "bundle"), watch=False) as engine:
        engine.wait()
        best = engine.search("guess the type of an image", explain=True).results[0]
    assert (best.path.name, [name for name, _ in best.reasons]) == ("image.py", ["vector", "words"])
