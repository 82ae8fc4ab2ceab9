from dataclasses import replace

import numpy as np
import pytest
import torch
from torch.nn import functional as F

from sencs.encoder import Encoder
from sencs.encoder.bundle import Bundle
from training import descent, fit_guesser
from training.bundles.convert import read_bundle
from training.corpus.arrays import Origin
from training.guesser import Guesser
from training.model import Int8Lookup
from training.reader import Reader
from training.recipes import TUNING


@pytest.fixture
def run(tmp_path):
    return read_bundle(Bundle(), replace(TUNING, guesser_epochs=8), tmp_path)


@pytest.fixture
def shipped(run):
    guesser = Guesser(*reversed(run.model.embedding.shape)).eval()
    guesser.load_state_dict(run.second_stage["guesser"])
    return guesser


def terms_of(text):
    return np.frombuffer(Bundle().lexicon.pack(text.encode()), np.uint32).tolist()


def test_the_server_reads_the_guess_that_torch_makes(run, shipped):
    terms = terms_of("people can keep trying passwords without being stopped")
    served = Encoder().guess(terms)
    made = shipped.guess(Int8Lookup.of(run.model.embedding), torch.tensor([terms]))
    for ours, theirs in (served.vector, made.vector), (served.meanings, made.meanings[0]):
        assert F.cosine_similarity(torch.tensor(ours).float(), theirs, -1).min() > 0.99
    assert served.shares == pytest.approx(made.meanings[0].norm(dim=1).tolist(), abs=0.03)
    assert made.log_chances[0].argmax().item() in np.argsort(-served.log_chances)[:3]


def test_padding_changes_no_guess(run, shipped):
    lookup, terms = Int8Lookup.of(run.model.embedding), terms_of("shrink large photos")
    alone, padded = (shipped.guess(lookup, torch.tensor([it])) for it in (terms, [*terms, 0, 0]))
    assert torch.allclose(alone.vector, padded.vector, atol=1e-4)
    assert torch.allclose(alone.meanings, padded.meanings[:, :-2], atol=1e-4)
    assert torch.allclose(alone.log_chances, padded.log_chances, atol=1e-3)


def test_it_learns_its_questions(run, shipped, corpus, tmp_path, monkeypatch):
    reader = shipped.reader.state_dict()
    monkeypatch.setattr(Reader, "load_pretrained", lambda it, _: it.load_state_dict(reader))
    origins = np.where(np.arange(len(corpus)) % 3, Origin.BYSTANDER, Origin.LOCATED)
    asked = replace(corpus, origin=origins.astype(np.uint8), query=corpus.query[:, :8])
    asked = replace(asked, detail=asked.query * 0, summary=asked.query * 0)
    seen = replace(asked, held_out=~asked.held_out)
    untrained = fit_guesser.new_guesser(Int8Lookup.of(run.model.embedding), asked, tmp_path).eval()
    trained = fit_guesser.train_guesser(run, asked, tmp_path)
    before, after = (fit_guesser.held_out_figures(run, seen, it) for it in (untrained, trained))
    assert after["located MRR"] > before["located MRR"] + 0.02


def test_an_interrupted_descent_ends_with_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(descent, "SECONDS_BETWEEN_SAVES", -1)

    def descend(checkpoint, most_steps=np.inf):
        torch.manual_seed(0)
        model, steps = torch.nn.Sequential(torch.nn.Dropout(), torch.nn.Linear(4, 1)), []

        def loss(target):
            if len(steps) == most_steps:
                raise KeyboardInterrupt
            steps.append(target)
            return (model(torch.ones(4)) - target).square().sum()

        descent.descend("", model, loss, range(5), 4, 0.1, checkpoint=checkpoint)
        return len(steps), model[1].weight.tolist()

    _, whole = descend(None)
    with pytest.raises(KeyboardInterrupt):
        descend(tmp_path / "cut.pt", most_steps=7)
    assert descend(tmp_path / "cut.pt") == (13, whole)
