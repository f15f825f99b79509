"""A network run by torch, without export."""

from pathlib import Path
from typing import Any

import torch

from wordsums.inference.backend import Ids, Start, Step
from wordsums.inference.folder import Manifest
from wordsums.inference.inputs import NetworkInput
from wordsums.training.data.batches import encoder_batch
from wordsums.training.networks.network import Network
from wordsums.training.storage import load_model


class NetworkBackend:
    """Runs on the processor, with the threads that torch is set to use."""

    def __init__(self, network: Network) -> None:
        self._network = network

    @torch.inference_mode()
    def start(self, problem: NetworkInput) -> Start:
        """Encode a problem."""
        return self._network.start(self._network.encode(encoder_batch([problem], self._network.pad_id, "cpu")))

    @torch.inference_mode()
    def step(self, state: Any, parents: Ids, symbols: Ids, *, attention: bool = False) -> Step:
        """Continue the state's sequences `parents` with the rows of `symbols`."""
        scores, state, weights = self._network.step(state, torch.from_numpy(parents), torch.from_numpy(symbols))
        if not attention or weights is None:
            return Step(scores.numpy(), state)
        if weights.dim() == scores.dim():
            return Step(scores.numpy(), state, weights.numpy())
        return Step(scores.numpy(), state, weights.mean(-2).numpy(), weights.numpy())


class TorchBackend(NetworkBackend):
    """The network of a trained folder."""

    def __init__(self, folder: Path, manifest: Manifest, threads: int) -> None:
        super().__init__(load_model(folder).network)
