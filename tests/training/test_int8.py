"""Products in 8 bits against those in float32."""

import pytest

pytest.importorskip("torch", reason="needs the train extra")

import torch

from wordsums.training.int8 import Int8Matrix


def test_outputs_and_gradients_stay_close_for_tokens_of_any_size():
    torch.manual_seed(0)
    weight, sizes = torch.randn(48, 64), torch.tensor([[1e-9], [1.0], [1e6], [0.0]])
    inputs, gradient = (torch.randn(4, 64) * sizes).requires_grad_(), torch.randn(4, 48) * sizes
    outputs = Int8Matrix(weight, torch.rand(64) / 2 + 0.5)(inputs)
    outputs.backward(gradient)
    for rounded, exact in ((outputs, inputs @ weight.T), (inputs.grad, gradient @ weight)):
        assert ((rounded - exact).norm(dim=1) <= 0.03 * exact.norm(dim=1)).all()


def test_the_largest_values_do_not_overflow():
    assert Int8Matrix(torch.ones(16, 64), torch.ones(64))(torch.ones(2, 64)).allclose(torch.tensor(64.0))
