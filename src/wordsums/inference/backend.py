"""What the search needs of a network, whatever runs it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from wordsums.errors import ModelError
from wordsums.expression import Traversal
from wordsums.inference.folder import DecoderSettings, Manifest
from wordsums.inference.inputs import NetworkInput

Floats = NDArray[np.float32]
Ids = NDArray[np.int64]


class Start(NamedTuple):
    """An encoded problem."""

    states: dict[Traversal, Any]
    """Each decoder's opaque state, holding one empty sequence. The first decoder is the one to search with."""
    roles: Floats | None = None
    """For each operand, the log-probability of each of `ROLES`."""
    meaning: Floats | None = None
    """A vector that points the same way for texts of like meaning."""


class Step(NamedTuple):
    """What a decoder makes of the symbols fed to it."""

    log_probabilities: Floats  # (sequence, step, symbol)
    state: Any
    attention: Floats | None = None  # (sequence, step, token)
    heads: Floats | None = None  # (sequence, step, head, token)
    """The attention before it was averaged, if the back end keeps it."""


class Backend(Protocol):
    """A network. Both calls are safe from several threads at once."""

    def start(self, problem: NetworkInput) -> Start:
        """Encode a problem."""

    def step(self, state: Any, parents: Ids, symbols: Ids, *, attention: bool = False) -> Step:
        """Continue the state's sequences `parents` with the rows of `symbols` (sequence, step)."""


def empty_cache(settings: DecoderSettings, sequences: int) -> Floats:
    """A Transformer decoder's keys and values before the first symbol."""
    return np.zeros((settings.layers, 2, sequences, settings.heads, 0, settings.width // settings.heads), np.float32)


def open_backend(folder: Path, manifest: Manifest, threads: int) -> Backend:
    """The back end that the manifest names: ONNX, or one that an installed package registers."""
    if manifest.backend == "onnx":
        from wordsums.inference.onnx_backend import OnnxBackend

        return OnnxBackend(folder, manifest, threads)

    from importlib.metadata import entry_points

    for entry in entry_points(group="wordsums.backends", name=manifest.backend):
        make: Callable[[Path, Manifest, int], Backend] = entry.load()
        return make(folder, manifest, threads)
    raise ModelError(f"The model folder {folder} needs the back end {manifest.backend!r}, which is not installed.")
