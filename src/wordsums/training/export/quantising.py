"""Weights as int8 in flat files, and the way back to torch."""

from collections.abc import Mapping
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from wordsums.inference.folder import Manifest, StoredArray, StoredParameter, read_manifest
from wordsums.inference.inputs import network_input
from wordsums.synthetic import stories
from wordsums.text import read
from wordsums.training.networks.network import Model

MOST_FILE_BYTES = 48_000_000
MULTIPLIED_LEVELS = 63
"""Weights that meet uint8 activations keep to 7 bits: without VNNI, two full-range products overflow 16 bits."""
LOOKED_UP_LEVELS = 127

_ALIGNMENT = 64
_MEASURED_PROBLEMS = 32


def quantise(weight: Tensor, levels: int) -> tuple[Tensor, Tensor]:
    """Symmetric int8 values, and a scale for each row."""
    scale = weight.detach().abs().amax(dim=1).clamp(min=1e-12) / levels
    return (weight.detach() / scale[:, None]).round().to(torch.int8), scale


@torch.no_grad()
def input_scales(model: Model) -> dict[str, Tensor]:
    """For each linear layer that reads the text, what to multiply its inputs by before they are quantised.

    A few channels of a pretrained encoder are twenty times the rest, and would use up the 8 bits. As in SmoothQuant,
    half of that excess, on a log scale, moves into the weights. The channels are measured on generated problems.
    """
    peaks: dict[str, Tensor] = {}

    def note(name: str, _: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        peak = inputs[0].abs().flatten(0, -2).amax(0)
        peaks[name] = peak.maximum(peaks.get(name, peak))

    layers = [(name, layer) for name, layer in model.network.named_modules() if isinstance(layer, nn.Linear)]
    hooks = [layer.register_forward_pre_hook(partial(note, name)) for name, layer in layers]
    for story in islice(stories(seed=0), _MEASURED_PROBLEMS):
        problem = network_input(read(f"{story.text} {story.questions[0].text}"), model.tokenizer, model.manifest.input)
        most = model.manifest.most_tokens
        model.network(torch.from_numpy(problem.ids)[None, :most], torch.from_numpy(problem.pooling)[None, :, :most])
    for hook in hooks:
        hook.remove()
    return {name: (peak / peak.median().clamp(min=1e-3)).clamp(min=1).rsqrt() for name, peak in peaks.items()}


class WeightFiles:
    """Appends arrays to numbered files, starting another before one grows too large."""

    def __init__(self, folder: Path, stem: str = "weights", most_bytes: int = MOST_FILE_BYTES) -> None:
        self.names: list[str] = []
        self._folder, self._stem = folder, stem
        self._most_bytes = most_bytes
        self._size = 0

    def add(self, tensor: Tensor) -> StoredArray:
        """Store a float32 or int8 tensor."""
        array = tensor.detach().contiguous().numpy()
        content = array.astype(array.dtype.newbyteorder("<")).tobytes()
        content += bytes(-len(content) % _ALIGNMENT)
        if not self.names or self._size + len(content) > self._most_bytes:
            self.names.append(f"{self._stem}-{len(self.names) + 1}.bin")
            self._size = 0
        with (self._folder / self.names[-1]).open("ab" if self._size else "wb") as file:
            file.write(content)
        offset, self._size = self._size, self._size + len(content)
        dtype = "int8" if tensor.dtype == torch.int8 else "float32"
        return StoredArray.model_validate(
            {"file": self.names[-1], "offset": offset, "shape": list(array.shape), "dtype": dtype}
        )


class Quantised(NamedTuple):
    """A matrix as int8 values, with a scale for each row, and any scale that the layer's inputs get first."""

    values: Tensor
    scale: Tensor
    input_scale: Tensor | None = None


def read_parameters(folder: Path, manifest: Manifest) -> dict[str, Tensor]:
    """An exported folder's weights as a float32 state dict."""
    return {name: _parameter(folder, stored) for name, stored in manifest.parameters.items()}


def unchanged_from(folder: Path, weights: Mapping[str, Tensor]) -> dict[str, Quantised | None]:
    """Those of the weights that an exported folder holds too, each with its int8 form there if it has one."""
    same: dict[str, Quantised | None] = {}
    for name, stored in read_manifest(folder).parameters.items():
        if name in weights and torch.equal(weights[name], _parameter(folder, stored)):
            same[name] = _quantised(folder, stored)
    return same


def _array(folder: Path, stored: StoredArray) -> Tensor:
    dtype = np.dtype(stored.dtype)
    values = np.fromfile(
        folder / stored.file, dtype.newbyteorder("<"), int(np.prod(stored.shape)), offset=stored.offset
    )
    return torch.from_numpy(values.astype(dtype)).reshape(stored.shape)


def _quantised(folder: Path, stored: StoredParameter) -> Quantised | None:
    if stored.scale is None:
        return None
    values = _array(folder, stored.values)
    input_scale = _array(folder, stored.column_scale) if stored.column_scale else None
    return Quantised(values.T if stored.transposed else values, _array(folder, stored.scale), input_scale)


def _parameter(folder: Path, stored: StoredParameter) -> Tensor:
    if (matrix := _quantised(folder, stored)) is None:
        return _array(folder, stored.values)
    weight = matrix.values * matrix.scale[:, None]
    return weight if matrix.input_scale is None else weight * matrix.input_scale
