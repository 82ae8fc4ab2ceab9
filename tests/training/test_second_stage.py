from pathlib import Path

import numpy as np
import pytest
import torch

from sencs.encoder.bundle import SHIPPED, Bundle
from sencs.search.signals import priors
from tests.engine.project import commit, git
from tests.lsp.client import write
from tests.search.test_applications import FILES
from tests.training.conftest import CODE
from training.blend import Blend, BlendConfig
from training.bundles.convert import read_bundle
from training.corpus.applications import Application
from training.descent import stack
from training.model import Int8Lookup
from training.ranking.applications import application_searches
from training.ranking.fit_blend import blend_examples, outcomes, train_blend
from training.ranking.fit_cross import cross_examples, train_cross
from training.ranking.libraries import library_searches
from training.recipes import TUNING

CONFIG = BlendConfig()


@pytest.fixture(scope="module")
def lookup():
    return Int8Lookup.of(read_bundle(Bundle(), TUNING, Path()).model.embedding)


@pytest.fixture(scope="module")
def searches():
    return list(library_searches(SHIPPED, CODE))


def test_the_cross_encoder_learns_from_searches(lookup, searches):
    examples = cross_examples(searches)
    cross = train_cross(lookup, examples, epochs=20)
    firsts = []
    for pair, answers in examples:
        inputs = (stack([array]) for array in pair._replace(places=pair.places.astype(np.int64)))
        firsts.append(answers[cross(lookup, *inputs)[0].argmax()] > 0)
    assert np.mean(firsts) > 0.4  # one in 21 by chance


def test_the_blend_learns_from_searches(lookup, searches):
    examples = blend_examples(searches, CONFIG)
    _, before = outcomes(lookup, Blend(lookup.table.shape[1], CONFIG).eval(), examples)
    _, after = outcomes(lookup, train_blend(lookup, examples, CONFIG, epochs=60), examples)
    assert np.mean(1 / after) > np.mean(1 / before)


def test_an_application_gives_pasted_text_with_its_answer(tmp_path, monkeypatch):
    mirror = commit(write(tmp_path / "mirrors/acme/shop", FILES))
    monkeypatch.setenv("SENCS_GIT_URL", str(tmp_path / "mirrors"))
    shop = Application("acme/shop", git(mirror, "rev-parse", "HEAD").strip(), "MIT", "held out")
    found = {
        evidence.query.text.lower(): {
            evidence.files[row].path for row in np.flatnonzero(answers > 0)
        }
        for style, evidence, answers in application_searches(
            SHIPPED, shop, tmp_path / "data", for_blend=True
        )
        if style == "pasted"
    }
    assert found["your purchase has been called off"] == {"locales/en.json"}


@pytest.mark.parametrize("seed", range(5))
def test_no_weights_let_a_better_match_lower_a_score(lookup, seed):
    torch.manual_seed(seed)
    blend = Blend(lookup.table.shape[1], CONFIG).eval()
    for parameter in blend.parameters():
        parameter.data.normal_(std=2)
    query, traits = torch.randint(1, 999, (1, 5)), torch.rand(1, len(CONFIG.query_traits))
    signals, definitions = torch.randn(1, 12, len(CONFIG.signals)), torch.randint(8, (1, 12))

    def score(signals):
        return blend(lookup, query, traits, signals, definitions // 3, definitions).sum(2)[0, 0]

    for column, name in enumerate(CONFIG.signals):
        better = signals.clone()
        better[0, 0, column] += 1
        assert name in priors.SIGNALS or score(better) >= score(signals) - 1e-3
