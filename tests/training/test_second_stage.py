from pathlib import Path

import pytest
import torch

from export.bundle import read_bundle
from export.graphs import Int8Lookup
from sencs.encoder import Encoder
from sencs.search.signals import QUERY_TRAITS, SIGNALS
from tests.training.conftest import CODE
from training import second_stage
from training.paraphrase import Paraphraser
from training.recipes import TUNING
from training.reranker import Blend
from training.searches import searches

ENCODER = Encoder()


@pytest.fixture(scope="module")
def lookup():
    return Int8Lookup.of(read_bundle(ENCODER.bundle, TUNING, Path()).model.embedding)


def test_the_second_stage_learns_from_searches_of_a_project(corpus, lookup):
    found = list(searches(ENCODER, Paraphraser(corpus), CODE))
    cross = second_stage.train_cross(lookup, second_stage.cross_examples(found), epochs=15)
    examples = second_stage.blend_examples(ENCODER.bundle.lexicon, lookup, cross, found)
    blend = second_stage.train_blend(lookup, examples, epochs=30)
    report = second_stage.report(lookup, blend, examples)
    [row] = [line.split() for line in report.splitlines() if line.startswith("doc")]
    first, *_, blended = map(float, row[3:])
    assert blended > first


@pytest.mark.parametrize("seed", range(5))
def test_no_weights_let_a_better_match_lower_a_score(lookup, seed):
    torch.manual_seed(seed)
    blend = Blend(lookup.table.shape[1])
    for parameter in blend.parameters():
        parameter.data.normal_(std=2)
    query, traits = torch.randint(1, 999, (1, 5)), torch.rand(1, QUERY_TRAITS)
    signals, files = torch.randn(1, 12, len(SIGNALS)), torch.randint(3, (1, 12))
    before = blend(lookup, query, traits, signals, files).sum(2)[0, 0]
    for signal in range(len(SIGNALS)):
        better = signals.clone()
        better[0, 0, signal] += 1
        assert blend(lookup, query, traits, better, files).sum(2)[0, 0] >= before - 1e-4
