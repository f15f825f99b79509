"""A frozen encoder's states, worked out once for each text, so that further epochs cost only the decoders' time."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from wordsums.inference.inputs import NetworkInput
from wordsums.training.data.batches import encoder_batch
from wordsums.training.networks.network import Network
from wordsums.training.parts import Encoded

MOST_BYTES = 4 * 2**30
"""Room for about 60,000 problems of 45 tokens, 768 wide. Any more are encoded each time that they are drawn."""


class StoredStates:
    """Word vectors in half precision. Each text is encoded alone, so a resumed run makes the very same ones."""

    def __init__(self, network: Network, device: str) -> None:
        self._network, self._device = network, device
        self._states: dict[bytes, Tensor] = {}
        self._bytes = 0

    def encode(self, problems: Sequence[NetworkInput]) -> Encoded:
        """As `Network.encode`, with no way back to the word vectors' weights."""
        batch = encoder_batch(problems, self._network.pad_id, self._device)
        words = pad_sequence([self._words(problem) for problem in problems], batch_first=True)
        encoded: Encoded = self._network.body(words.to(self._device).float(), batch)
        return encoded

    def clear(self) -> None:
        """Forget the states, as the encoder has changed."""
        self._states.clear()
        self._bytes = 0

    @torch.no_grad()
    def _words(self, problem: NetworkInput) -> Tensor:
        key = problem.ids.tobytes()
        if key in self._states:
            return self._states[key]
        ids = torch.from_numpy(problem.ids)[None].to(self._device)
        states = self._network.words(ids, torch.ones_like(ids))[0].half().cpu()
        if self._bytes + states.nbytes <= MOST_BYTES:
            self._states[key] = states
            self._bytes += states.nbytes
        return states
