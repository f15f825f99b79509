"""Encoders and decoders by kind: ours by name, and anyone else's by import path."""

import os
import pkgutil
from collections.abc import Container
from typing import Any

from pydantic import ValidationError

from wordsums.errors import ModelError, RecipeError
from wordsums.inference.folder import POINTER, PRETRAINED, DecoderSettings, Manifest, Part, describe
from wordsums.training.parts import Decoder, Encoder
from wordsums.training.recipe import Recipe

TRUST = "WORDSUMS_TRUST"

ENCODERS = {
    PRETRAINED: "wordsums.training.parts:Unchanged",
    "transformer": "wordsums.training.networks.transformer:TransformerEncoder",
    "recurrent": "wordsums.training.networks.recurrent:RecurrentEncoder",
    "group-attention": "wordsums.training.networks.group_attention:GroupAttentionEncoder",
    "graph": "wordsums.training.networks.graph:GraphEncoder",
}
DECODERS = {
    "transformer": "wordsums.training.networks.transformer:TransformerDecoder",
    "lstm": "wordsums.training.networks.lstm:LstmDecoder",
    "tree": "wordsums.training.networks.tree:TreeDecoder",
}


def imported(path: str) -> Any:
    """What a path such as `my.package:Name` names."""
    try:
        return pkgutil.resolve_name(path)
    except (ImportError, AttributeError, ValueError) as error:
        raise RecipeError(f"{path} cannot be imported: {error}.") from None


def encoder_class(kind: str) -> Any:
    """The class of an encoder kind."""
    return _class_of(kind, ENCODERS, Encoder, list(ENCODERS))


def decoder_class(kind: str) -> Any:
    """The class of a decoder kind, other than the pointer."""
    return _class_of(kind, DECODERS, Decoder, [POINTER, *DECODERS])


def _class_of(kind: str, ours: dict[str, str], base: type, names: list[str]) -> Any:
    table = base.__name__.lower()
    if kind not in ours and ":" not in kind:
        raise RecipeError(f"{table}.kind must be {', '.join(names)} or a path like my.package:Name, not {kind!r}.")
    found = imported(ours.get(kind, kind))
    if not (isinstance(found, type) and issubclass(found, base)):
        raise RecipeError(f"{table}.kind: {kind} is not a subclass of wordsums.training.parts.{base.__name__}.")
    return found


def check_trust(manifest: Manifest, asked_for: Container[str] = ()) -> None:
    """Refuse a stored model that would import code, unless the user trusts its package or asked for that very kind."""
    trusted = [name.strip() for name in os.environ.get(TRUST, "").split(",")]
    for kind in (manifest.body.kind, manifest.decoder.kind):
        package = kind.partition(":")[0].partition(".")[0]
        if ":" in kind and kind not in asked_for and not (package and package in trusted):
            raise ModelError(
                f"The model {manifest.name} needs to import {kind!r}, which would run that code. "
                f"If you trust it, set the environment variable {TRUST}={package}."
            )


def encoder_part(recipe: Recipe) -> Part:
    """The recipe's encoder kind, with its options checked and completed."""
    if recipe.encoder is None:
        return Part()
    kind = recipe.encoder.kind
    options = _valid(encoder_class(kind).Settings, recipe.encoder.options, "encoder")
    return Part(kind=kind, options=options.model_dump(mode="json"))


def decoder_settings(recipe: Recipe) -> DecoderSettings:
    """The recipe's decoders, with their options checked and completed."""
    choice = recipe.decoder
    fields = choice.model_dump(include=set(type(choice).model_fields))
    if choice.kind == POINTER:
        settings: DecoderSettings = _valid(DecoderSettings, fields | choice.options, "decoder")
        if settings.width % settings.heads:
            raise RecipeError("decoder.width must be a multiple of decoder.heads.")
        return settings
    kind = decoder_class(choice.kind)
    if unwritten := set(choice.traversals) - set(kind.traversals):
        raise RecipeError(f"decoder.traversals: a {choice.kind} decoder cannot write {min(unwritten)}-order.")
    return DecoderSettings(**fields, options=_valid(kind.Settings, choice.options, "decoder").model_dump(mode="json"))


def _valid(settings: Any, fields: dict[str, Any], table: str) -> Any:
    try:
        return settings.model_validate(fields)
    except ValidationError as error:
        raise RecipeError(f"The recipe's [{table}] is invalid. {describe(error)}") from None
