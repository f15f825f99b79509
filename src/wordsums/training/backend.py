"""A trained folder run by torch, without export."""

from pathlib import Path
from typing import Any

import torch

from wordsums.inference.backend import Ids, Start, Step
from wordsums.inference.folder import Manifest
from wordsums.inference.inputs import NetworkInput
from wordsums.training.data.batches import encoder_batch
from wordsums.training.storage import load_model


class TorchBackend:
    """Runs on the processor, with the threads that torch is set to use."""

    def __init__(self, folder: Path, manifest: Manifest, threads: int) -> None:
        self._network = load_model(folder).network

    @torch.inference_mode()
    def start(self, problem: NetworkInput) -> Start:
        """Encode a problem."""
        return self._network.start(self._network.encode(encoder_batch([problem], self._network.pad_id, "cpu")))

    @torch.inference_mode()
    def step(self, state: Any, parents: Ids, symbols: Ids, *, attention: bool = False) -> Step:
        """Continue the state's sequences `parents` with the rows of `symbols`."""
        scores, state, weights = self._network.step(state, torch.from_numpy(parents), torch.from_numpy(symbols))
        return Step(scores.numpy(), state, weights.numpy() if attention and weights is not None else None)
