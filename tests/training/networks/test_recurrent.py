"""Recurrent layers under CUDA's autocast, which can be switched on without a device."""

import pytest

pytest.importorskip("torch", reason="needs the train extra")

import torch

from wordsums.training import loop


def test_recurrent_layers_never_autocast_to_float16(on_corpus, tmp_path, monkeypatch):
    forward, autocasts = torch.nn.LSTM.forward, {}

    def watched(layer, *inputs):
        autocasts[layer] = torch.is_autocast_enabled("cuda")
        return forward(layer, *inputs)

    monkeypatch.setattr(torch.nn.LSTM, "forward", watched)
    recipe = on_corpus("seq2seq", {"encoder.width": 8, "encoder.layers": 1}, samples=4)
    torch.set_autocast_enabled("cuda", True)
    try:
        loop.train(recipe, tmp_path / "model")
    finally:
        torch.set_autocast_enabled("cuda", False)
    assert list(autocasts.values()) == [False, False]
