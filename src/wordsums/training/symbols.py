"""The symbols that a new model gets, and what a trained one gains: symbols for new labels, and coverage."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import torch

from wordsums.errors import RecipeError
from wordsums.expression import Name, Number
from wordsums.expression.operators import OPERATORS
from wordsums.inference.folder import POINTER, InputSettings
from wordsums.inference.notation import label_symbols
from wordsums.inference.vocabulary import END, START, SYMBOLS
from wordsums.problem import Problem
from wordsums.text.alignment import CONSTANTS
from wordsums.training.networks.network import Model, make_network

_ALWAYS_WRITTEN = {START, END, *"+-*/()"}
_NEW_SYMBOL_SCALE = {"symbol_inputs": 0.5, "symbol_outputs": 0.1}
"""A new symbol starts from the mean of the old ones and this much noise, so that at first it is seldom written."""


def output_symbols(decoder_kind: str, rows: Sequence[Problem]) -> dict[str, Any]:
    """A pointer decoder can write everything. As in the papers, any other writes the arithmetic that its labels use."""
    used = {*SYMBOLS, *map(Number, CONSTANTS)}
    if decoder_kind != POINTER:
        used = _ALWAYS_WRITTEN | _used([row for row in rows if not row.equation or row.equation.is_arithmetic])
        used -= {name for name, operator in OPERATORS.items() if operator.rest}
    return {
        "symbols": [symbol for symbol in SYMBOLS if symbol in used],
        "constants": [str(constant) for constant in CONSTANTS if Number(constant) in used],
    }


def input_for(settings: InputSettings, decoder_kind: str, rows: Sequence[Problem]) -> InputSettings:
    """The settings, with pointers at words and clock times if the labels need them and the decoder can have them."""
    is_needed = any(isinstance(s, Name) or (isinstance(s, Number) and s.is_time) for s in _used(rows))
    is_pointed = settings.words_and_times or is_needed
    return settings.model_copy(
        update={"words_and_times": is_pointed and decoder_kind == POINTER and not settings.placeholder}
    )


def grown(model: Model, rows: Sequence[Problem]) -> Model:
    """A pointer model with every symbol, if these rows need one that it lacks. All that it knows is kept."""
    old = model.manifest
    settings = input_for(old.input, old.decoder.kind, rows)
    fixed = {s for s in _used(rows) if isinstance(s, str) or (isinstance(s, Number) and s.index is None)}
    if old.decoder.kind != POINTER or (fixed <= set(old.vocabulary.fixed) and settings == old.input):
        return model
    manifest = old.model_copy(update={"input": settings, **output_symbols(POINTER, rows)})
    network = make_network(manifest, model.network.encoder)
    places = [manifest.vocabulary.fixed.index(symbol) for symbol in old.vocabulary.fixed]
    weights = network.state_dict()
    for name, known in model.network.state_dict().items():
        if scale := _NEW_SYMBOL_SCALE.get(name.rpartition(".")[2]):
            weights[name] = known.mean(0) + scale * torch.randn_like(weights[name])
            weights[name][places] = known
        else:
            weights[name] = known
    network.load_state_dict(weights)
    return replace(model, network=network, manifest=manifest)


def with_coverage(model: Model) -> Model:
    """The model with decoders that know which operands they have written. Until it is trained, it answers as before."""
    old = model.manifest
    if old.decoder.kind != POINTER:
        raise RecipeError("coverage needs pointer decoders.")
    manifest = old.model_copy(update={"decoder": old.decoder.model_copy(update={"coverage": True})})
    network = make_network(manifest, model.network.encoder)
    network.load_state_dict(network.state_dict() | model.network.state_dict())
    return replace(model, network=network, manifest=manifest)


def _used(rows: Sequence[Problem]) -> set[Any]:
    labels = (label_symbols(row.equation, "in") if row.equation else [f"?{row.refusal}"] for row in rows)
    return {symbol for label in labels for symbol in label}
