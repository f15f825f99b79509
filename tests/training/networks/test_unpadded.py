"""Leaving out the padding changes nothing else."""

import pytest

pytest.importorskip("torch", reason="needs the train extra")

import torch
from transformers import AutoModel

from wordsums.training.networks.unpadded import pretrained_states


@pytest.mark.parametrize("model_type", ["bert", "roberta"])
def test_real_tokens_get_the_states_and_gradients_that_transformers_gives(save_pretrained, model_type):
    encoder = AutoModel.from_pretrained(save_pretrained(model_type, num_hidden_layers=2, initializer_range=0.2))
    ids = torch.tensor([[0, 7, 8, 9, 2], [0, 9, 2, 1, 1]])
    mask, query = ids != 1, encoder.encoder.layer[0].attention.self.query.weight
    ours, theirs = pretrained_states(encoder, ids, mask.long())[mask], encoder(ids, mask).last_hidden_state[mask]
    assert ours.allclose(theirs, atol=1e-4)
    gradients = [torch.autograd.grad(states[:, 0].sum(), query)[0] for states in (ours, theirs)]
    assert torch.allclose(*gradients, atol=1e-4)
