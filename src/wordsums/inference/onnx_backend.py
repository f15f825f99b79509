"""An exported network, run by ONNX Runtime."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnxruntime

from wordsums.expression import Traversal
from wordsums.inference.backend import Floats, Ids, Start, Step, empty_cache
from wordsums.inference.folder import Manifest, damaged
from wordsums.inference.inputs import NetworkInput

ENCODER_GRAPH = "encoder.onnx"
CONTEXT = ("memory", "inputs", "outputs")
STEP_OUTPUTS = ("log_probabilities", "longer_cache", "attention")

_SLOWER_FUSIONS = ["SkipLayerNormFusion"]
"""On a processor, this fused kernel takes several times as long as the two that it replaces."""


def decoder_graph(traversal: Traversal) -> str:
    """The name of a decoder's file."""
    return f"decoder-{traversal}.onnx"


def encoder_outputs(traversals: list[Traversal]) -> list[str]:
    """The names of the encoder graph's outputs, in order."""
    return ["roles", "meaning", *(f"{traversal}_{name}" for traversal in traversals for name in CONTEXT)]


class _State(NamedTuple):
    decoder: Any
    context: dict[str, Floats]
    cache: Floats
    symbols: Ids


class OnnxBackend:
    """Encodes one problem at a time: int8 activations are scaled over a batch, so neighbours would change a result."""

    def __init__(self, folder: Path, manifest: Manifest, threads: int) -> None:
        self._settings = manifest.decoder
        self._encoder = _session(folder, ENCODER_GRAPH, threads)
        self._decoders = {order: _session(folder, decoder_graph(order), 1) for order in self._settings.traversals}
        self._outputs = encoder_outputs(self._settings.traversals)

    def start(self, problem: NetworkInput) -> Start:
        """Encode a problem."""
        results = self._encoder.run(self._outputs, {"ids": problem.ids[None], "pooling": problem.pooling[None]})
        named = dict(zip(self._outputs, results, strict=True))
        empty = empty_cache(self._settings, 1), np.zeros((1, 0), np.int64)
        states = {
            order: _State(decoder, {name: named[f"{order}_{name}"] for name in CONTEXT}, *empty)
            for order, decoder in self._decoders.items()
        }
        return Start(states, named["roles"][0], named["meaning"][0])

    def step(self, state: _State, parents: Ids, symbols: Ids, *, attention: bool = False) -> Step:
        """Continue the state's sequences `parents` with the rows of `symbols`."""
        whole = np.concatenate([state.symbols[parents], symbols], axis=1)
        fed = whole if self._settings.coverage else symbols.copy()
        feeds = {"symbols": fed, "cache": state.cache.take(parents, axis=2), **state.context}
        log_probabilities, cache, *rest = state.decoder.run(STEP_OUTPUTS[: 2 + attention], feeds)
        return Step(log_probabilities, state._replace(cache=cache, symbols=whole), *rest)


def _session(folder: Path, name: str, threads: int) -> Any:
    onnxruntime.disable_telemetry_events()  # a program may have imported it before wordsums could set the variable
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.inter_op_num_threads = 1
    options.log_severity_level = 4
    options.enable_mem_pattern = False  # it would keep a plan for every shape seen
    try:
        return onnxruntime.InferenceSession(
            str(folder / name), options, providers=["CPUExecutionProvider"], disabled_optimizers=_SLOWER_FUSIONS
        )
    except Exception as error:  # ONNX Runtime's errors share no narrower base
        raise damaged(folder, f"{name} cannot be loaded ({error})") from None
