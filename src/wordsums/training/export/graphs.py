"""A trained folder to an int8 ONNX one."""

import logging
import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import onnx
import torch
from torch import Tensor, nn
from torch.export import Dim

from wordsums.errors import UsageError
from wordsums.inference.folder import POINTER, PRETRAINED, SHIPPED, StoredArray, StoredParameter
from wordsums.inference.onnx_backend import CONTEXT, ENCODER_GRAPH, STEP_OUTPUTS, decoder_graph, encoder_outputs
from wordsums.training.export.quantising import (
    LOOKED_UP_LEVELS,
    MULTIPLIED_LEVELS,
    Quantised,
    WeightFiles,
    input_scales,
    quantise,
    unchanged_from,
)
from wordsums.training.networks.network import Model, PointerNetwork
from wordsums.training.storage import copy_skimmer, finish_folder, load_model

_OPSET = 20
_LEAST_QUANTISED = 4096
"""Smaller matrices stay in float32."""


class _Int8Linear(nn.Module):
    """Stands in for a linear layer while exporting, as the nodes that ONNX Runtime fuses into one int8 product."""

    def __init__(self, matrix: Quantised, bias: Tensor | None) -> None:
        super().__init__()
        values, scale, input_scale = matrix
        self.input_scale: Tensor | None
        self.register_buffer("input_scale", input_scale)
        self.weight, self.scale, self.bias = nn.Buffer(values.T.contiguous()), nn.Buffer(scale), bias

    def forward(self, states: Tensor) -> Tensor:
        values, scale, zero = torch.onnx.ops.symbolic_multi_out(
            "DynamicQuantizeLinear",
            (states if self.input_scale is None else states * self.input_scale,),
            dtypes=(torch.uint8, torch.float32, torch.uint8),
            shapes=(states.shape, (), ()),
        )
        shape = (*states.shape[:-1], self.weight.shape[1])
        product = torch.onnx.ops.symbolic("MatMulInteger", (values, self.weight, zero), dtype=torch.int32, shape=shape)
        result = product.float() * (scale * self.scale)
        return result if self.bias is None else result + self.bias


class _Int8Embedding(nn.Module):
    def __init__(self, matrix: Quantised) -> None:
        super().__init__()
        self.weight, self.scale = nn.Buffer(matrix.values), nn.Buffer(matrix.scale)

    def forward(self, ids: Tensor) -> Tensor:
        rows = nn.functional.embedding(ids, self.weight).float()
        return rows * nn.functional.embedding(ids, self.scale[:, None])


class _Encoder(nn.Module):
    """The encoder, and all that the decoders work out once for a problem."""

    def __init__(self, network: PointerNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, ids: Tensor, pooling: Tensor) -> tuple[Tensor, ...]:
        tokens, operands, roles = self.network(ids, pooling)
        contexts = [self.network.decoder(order).prepare(tokens, operands) for order in self.network.traversals]
        return roles, tokens.mean(1), *(tensor for context in contexts for tensor in context)


def export(source: Path, output: Path) -> None:
    """Write the model in `source` as a new folder that runs without torch. It appears only when it is whole."""
    if output.exists() and (output.is_file() or any(output.iterdir())):
        raise UsageError(f"{output} already exists. Choose a new folder.")
    model = load_model(source)
    manifest = model.manifest
    if (
        manifest.embedding
        or manifest.mask_passes
        or (manifest.body.kind, manifest.decoder.kind) != (PRETRAINED, POINTER)
    ):
        raise UsageError(f"Only a pretrained encoder with pointer decoders can be exported. Use {source} as it is.")
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output.parent) as temporary:
        folder = Path(temporary, "model")
        folder.mkdir()
        copy_skimmer(source, folder)
        _write(model, folder)
        if output.exists():
            output.rmdir()
        folder.rename(output)


def _write(model: Model, folder: Path) -> None:
    network, settings = model.network, model.manifest.decoder
    assert isinstance(network, PointerNetwork)
    network.requires_grad_(False)
    names = list(network.state_dict())
    ids, pooling = torch.arange(5, 12)[None], torch.eye(3, 7)[None]
    context = [tensor.clone() for tensor in _Encoder(network)(ids, pooling)[2:5]]
    unchanged = unchanged_from(SHIPPED, network.state_dict())
    replaced = _replace_layers(network, input_scales(model), unchanged)

    # Layers that training left as the shipped model has them get a file of their own, which git then stores once.
    frozen, trained = WeightFiles(folder, "frozen"), WeightFiles(folder)
    changed = {name.rpartition(".")[0] for name in names if name not in unchanged}
    arrays = {
        name: (trained if name.rpartition(".")[0] in changed else frozen).add(tensor)
        for name, tensor in network.state_dict().items()
    }
    parameters = {name: StoredParameter(values=arrays[name]) for name in names}
    for name, transposed in replaced.items():
        weight = f"{name}.weight"
        parameters[weight] = StoredParameter(
            values=arrays[weight],
            scale=arrays[f"{name}.scale"],
            column_scale=arrays.get(f"{name}.input_scale"),
            transposed=transposed,
        )

    free = Dim.DYNAMIC
    inputs = {"ids": (ids, {1: free}), "pooling": (pooling, {1: free, 2: free})}
    graph = _trace(_Encoder(network), inputs, encoder_outputs(settings.traversals))
    graphs = {ENCODER_GRAPH: _share_weights(graph, {f"network.{name}": array for name, array in arrays.items()})}

    cache = torch.zeros(settings.layers, 2, 4, settings.heads, 2, settings.width // settings.heads)
    inputs = {
        "symbols": (torch.zeros(4, 5, dtype=torch.int64), {0: free, 1: free}),
        "cache": (cache, {2: free, 4: free}),
    }
    inputs |= dict(zip(CONTEXT, zip(context, ({4: free}, {1: free}, {2: free}), strict=True), strict=True))
    for place, traversal in enumerate(settings.traversals):
        own = {name.removeprefix(f"decoders.{place}."): array for name, array in arrays.items()}
        graphs[decoder_graph(traversal)] = _share_weights(_trace(network.decoder(traversal), inputs, STEP_OUTPUTS), own)

    for name, graph in graphs.items():
        (folder / name).write_bytes(graph.SerializeToString())
    manifest = model.manifest.model_copy(update={"backend": "onnx", "parameters": parameters})
    finish_folder(model, manifest, folder, [*graphs, *frozen.names, *trained.names])


def _replace_layers(
    network: PointerNetwork, scales: dict[str, Tensor], unchanged: dict[str, Quantised | None]
) -> dict[str, bool]:
    """Swap large layers for their int8 stand-ins. Returns their names, and whether each is stored transposed."""
    replaced = {}
    for name, layer in list(network.named_modules()):
        if isinstance(layer, nn.Linear | nn.Embedding) and layer.weight.numel() >= _LEAST_QUANTISED:
            matrix = unchanged.get(f"{name}.weight") or _quantised(layer, scales.get(name))
            stand_in = _Int8Linear(matrix, layer.bias) if isinstance(layer, nn.Linear) else _Int8Embedding(matrix)
            network.set_submodule(name, stand_in)
            replaced[name] = isinstance(layer, nn.Linear)
    return replaced


def _quantised(layer: nn.Linear | nn.Embedding, input_scale: Tensor | None) -> Quantised:
    levels = MULTIPLIED_LEVELS if isinstance(layer, nn.Linear) else LOOKED_UP_LEVELS
    return Quantised(*quantise(layer.weight / (1 if input_scale is None else input_scale), levels), input_scale)


def _trace(module: nn.Module, inputs: dict[str, tuple[Tensor, Any]], outputs: Sequence[str]) -> onnx.ModelProto:
    """Export a module, given an example and the free dimensions of each input."""
    for name in ("torch.onnx", "onnxscript", "onnx_ir"):
        logging.getLogger(name).setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            module.eval(),
            tuple(example for example, _ in inputs.values()),
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_shapes=tuple(free for _, free in inputs.values()),
            opset_version=_OPSET,
            verbose=False,
        )
    assert program is not None
    model: onnx.ModelProto = program.model_proto
    return model


def _share_weights(model: onnx.ModelProto, arrays: dict[str, StoredArray]) -> onnx.ModelProto:
    """Point a graph's weights at the stored arrays, and drop the exporter's notes, which name local paths."""
    graph = model.graph
    for tensor in graph.initializer:
        if array := arrays.get(tensor.name):
            length = len(tensor.raw_data)
            onnx.external_data_helper.set_external_data(tensor, array.file, array.offset, length)
            tensor.ClearField("raw_data")
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.initializer, *graph.value_info):
        part.ClearField("metadata_props")
    return model
