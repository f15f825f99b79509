"""Low-rank adapters (LoRA; Hu et al. 2021): a pretrained encoder learns while its matrices stay fixed."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch import Tensor, nn

from wordsums.errors import RecipeError
from wordsums.inference.folder import POINTER, PRETRAINED
from wordsums.training.export.quantising import input_scales
from wordsums.training.int8 import Int8Matrix
from wordsums.training.networks.network import Model, Network
from wordsums.training.networks.pretrained import freeze
from wordsums.training.recipe import Recipe

_ALPHA = 32
"""An adapter's product is multiplied by this over its rank, so that one rate suits all ranks."""


class AdaptedLinear(nn.Module):
    """A linear layer whose weight is fixed, but for the product of two thin matrices. A frozen one has rank 0."""

    weight: Tensor
    input_scale: Tensor

    def __init__(self, layer: nn.Linear, rank: int, input_scale: Tensor) -> None:
        super().__init__()
        self.rank, self.bias = rank, layer.bias
        self.register_buffer("weight", layer.weight.detach())
        self.register_buffer("input_scale", input_scale)
        self.int8: Int8Matrix | None = None
        if rank:
            bound = layer.in_features**-0.5
            self.down = nn.Parameter(torch.empty(rank, layer.in_features).uniform_(-bound, bound))
            self.up = nn.Parameter(torch.zeros(layer.out_features, rank))

    def forward(self, inputs: Tensor) -> Tensor:
        """The fixed product, the adapter's and the bias."""
        tokens = inputs.flatten(0, -2)
        outputs = self.int8(tokens) if self.int8 else nn.functional.linear(tokens, self.weight)
        if self.bias is not None:
            outputs += self.bias
        if self.rank:
            outputs.addmm_(tokens @ self.down.T, self.up.T.to(outputs.dtype), alpha=_ALPHA / self.rank)
        return outputs.view(*inputs.shape[:-1], -1)

    @torch.no_grad()
    def merged(self) -> nn.Linear:
        """An ordinary layer that does the same. An adapter joins the weight that it learnt beside, rounded or not."""
        weight = self.weight
        if self.rank:
            weight = torch.addmm(
                self.int8.weight if self.int8 else weight, self.up, self.down, alpha=_ALPHA / self.rank
            )
        layer = nn.Linear(weight.shape[1], weight.shape[0], device="meta")
        layer.weight, layer.bias = nn.Parameter(weight), self.bias
        return layer


def add_adapters(model: Model, recipe: Recipe, *, measure: bool = True) -> None:
    """Adapt each linear layer of the pretrained encoder, if the recipe has adapters.

    Without `measure`, the scales for 8-bit inputs are left for a checkpoint to fill.
    """
    if not recipe.adapter_rank:
        return
    encoder, manifest = model.network.encoder, model.manifest
    if manifest.embedding or manifest.body.kind != PRETRAINED or manifest.decoder.kind != POINTER:
        raise RecipeError("adapter_rank needs a pretrained encoder with pointer decoders directly above it.")
    if any(isinstance(layer, nn.Dropout) and layer.p for layer in encoder.modules()):
        raise RecipeError("adapter_rank cannot go with encoder.pretrained_dropout: the run could not be repeated.")
    freeze(encoder, recipe.frozen_layers, recipe.frozen_embeddings)
    scales = input_scales(model) if measure else {}
    for name, layer in list(encoder.named_modules()):
        if isinstance(layer, nn.Linear):
            rank = recipe.adapter_rank if layer.weight.requires_grad else 0
            scale = scales.get(f"encoder.{name}", torch.ones(layer.in_features))
            encoder.set_submodule(name, AdaptedLinear(layer, rank, scale))


def use_int8(network: Network) -> None:
    """From now on, multiply by the fixed matrices in 8 bits."""
    for layer in _adapted(network).values():
        layer.int8 = Int8Matrix(layer.weight, layer.input_scale)


@contextmanager
def adapters_merged(network: Network) -> Iterator[None]:
    """For a while the network has ordinary layers, as a model folder stores them."""
    adapted = _adapted(network)
    try:
        for name, layer in adapted.items():
            network.set_submodule(name, layer.merged())
        yield
    finally:
        for name, layer in adapted.items():
            network.set_submodule(name, layer)


def _adapted(network: Network) -> dict[str, AdaptedLinear]:
    return {name: layer for name, layer in network.named_modules() if isinstance(layer, AdaptedLinear)}
