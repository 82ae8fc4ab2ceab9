import pytest
import torch
from torch.nn import functional as F

from training.model import BRANCHES, Sencs
from training.recipes import DEFAULT, PAPER, narrowed


@pytest.fixture(params=[DEFAULT, PAPER], ids=["default", "paper"])
def model(request):
    torch.manual_seed(0)
    model = Sencs(narrowed(request.param, 32).model, vocabulary=50).eval()
    for parameter in model.parameters():  # or the layers that start at zero would hide a leak
        parameter.data.normal_(std=0.3)
    return model


def encode(model, *inputs):
    return model.code(model.lookup(*inputs), *inputs)


def test_a_vector_depends_on_neither_batch_mates_nor_padding(model):
    alone = [torch.randint(1, 50, (1, length)) for length in (2, 7, 9)]
    crowd = [
        torch.cat([torch.randint(1, 50, (6, 30)), F.pad(x, (0, 30 - x.shape[1]))]) for x in alone
    ]
    assert torch.allclose(encode(model, *alone)[0], encode(model, *crowd)[-1], atol=1e-5)


@pytest.mark.parametrize("branch", BRANCHES)
def test_every_branch_counts_and_only_tokens_ignore_order(model, branch):
    inputs = {name: torch.arange(3, 9)[None] for name in BRANCHES}
    usual = encode(model, *inputs.values())
    changed = encode(model, *(inputs | {branch: inputs[branch] + 10}).values())
    reordered = encode(model, *(inputs | {branch: inputs[branch].flip(1)}).values())
    assert not torch.allclose(usual, changed, atol=1e-5)
    assert torch.allclose(usual, reordered, atol=1e-5) == (branch == "tokens")
