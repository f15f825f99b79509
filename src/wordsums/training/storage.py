"""Models to and from folders. Nothing is pickled."""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file

from wordsums.errors import ModelError, RecipeError
from wordsums.expression import TRAVERSALS
from wordsums.inference import folder as folders
from wordsums.inference.folder import FORMAT_VERSION, InputSettings, Manifest
from wordsums.inference.inputs import encoder_text, reader
from wordsums.problem import Problem
from wordsums.text.quantities import MAX_CHARACTERS
from wordsums.training.export.quantising import read_parameters
from wordsums.training.networks.kinds import check_trust, decoder_settings, encoder_part
from wordsums.training.networks.network import Model, make_network
from wordsums.training.networks.pretrained import pretrained_encoder
from wordsums.training.networks.words import word_encoder
from wordsums.training.recipe import EncoderSettings, Recipe
from wordsums.training.symbols import grown, input_for, output_symbols, with_coverage

WEIGHTS = "model.safetensors"


def initial_model(recipe: Recipe, rows: Sequence[Problem]) -> Model:
    """The model that a recipe starts from, given the rows that it will train on."""
    torch.manual_seed(recipe.seed)
    model = _new_model(recipe, recipe.encoder, rows) if recipe.encoder else _trained_model(recipe, rows)
    return with_coverage(model) if recipe.coverage else model


def initial_input(recipe: Recipe) -> InputSettings:
    """How the model that a recipe starts from takes its texts."""
    return recipe.input if recipe.encoder else folders.read_manifest(start_folder(recipe)).input


def start_folder(recipe: Recipe) -> Path:
    """The folder that `start_from` names."""
    return folders.SHIPPED if recipe.start_from == "shipped" else Path(recipe.start_from or "")


def _trained_model(recipe: Recipe, rows: Sequence[Problem]) -> Model:
    model = load_model(start_folder(recipe))
    fresh = {"format_version": FORMAT_VERSION, "name": recipe.name, "backend": "torch", "parameters": {}}
    return grown(replace(model, manifest=model.manifest.model_copy(update=fresh)), rows)


def _new_model(recipe: Recipe, settings: EncoderSettings, rows: Sequence[Problem]) -> Model:
    sizes: dict[str, Any]
    if settings.embedding:
        orders = TRAVERSALS if recipe.input.task_token else TRAVERSALS[:1]
        read = reader(recipe.input)
        texts = (encoder_text(read(row.text), recipe.input, orders[n % len(orders)]).text for n, row in enumerate(rows))
        encoder, tokenizer = word_encoder(settings, texts, as_published=recipe.input.as_published)
        sizes = {"embedding": encoder.embedding_dim, "words": encoder.num_embeddings}
        sizes |= {"encoder": {}, "most_tokens": MAX_CHARACTERS}
    else:
        encoder, tokenizer = pretrained_encoder(settings, (row.text for row in rows))
        most_tokens = encoder.config.max_position_embeddings - 2  # RoBERTa reserves two positions
        sizes = {"encoder": encoder.config.to_diff_dict(), "most_tokens": most_tokens}
    manifest = Manifest(
        name=recipe.name,
        backend="torch",
        mask_passes=settings.mask_passes,
        body=encoder_part(recipe),
        decoder=decoder_settings(recipe),
        input=input_for(recipe.input, recipe.decoder.kind, rows),
        decoding=recipe.decoding,
        **output_symbols(recipe.decoder.kind, rows),
        **sizes,
    )
    try:
        return Model(make_network(manifest, encoder), tokenizer, manifest, set())
    except ValueError as error:
        raise RecipeError(f"The recipe's network cannot be made: {str(error).rstrip('.')}.") from None


def load_model(folder: Path) -> Model:
    """The torch model in a trained or an exported folder."""
    manifest = folders.read_manifest(folder)
    folders.verify_files(folder, manifest)
    check_trust(manifest)
    try:
        network = make_network(manifest)
        network.load_state_dict(
            read_parameters(folder, manifest) if manifest.parameters else load_file(folder / WEIGHTS)
        )
    except RecipeError as error:
        raise ModelError(f"The model folder {folder} cannot be used. {error}") from None
    except (OSError, ValueError, TypeError, RuntimeError, SafetensorError) as error:
        raise folders.damaged(folder, error) from None
    return Model(network.eval(), folders.read_tokenizer(folder), manifest, folders.read_trained_on(folder))


def save_model(model: Model, folder: Path) -> None:
    """Write a folder that the torch back end runs."""
    save_file(model.network.state_dict(), folder / WEIGHTS)
    finish_folder(model, model.manifest, folder, [WEIGHTS])


def finish_folder(model: Model, manifest: Manifest, folder: Path, files: list[str]) -> None:
    """Write what every model folder holds beside its weights. The manifest comes last."""
    model.tokenizer.save(str(folder / folders.TOKENIZER), pretty=False)
    folders.write_trained_on(folder, model.trained_on)
    skimmer = [folders.SKIMMER] if (folder / folders.SKIMMER).is_file() else []
    folders.write_manifest(folder, manifest, [*files, *skimmer, folders.TOKENIZER])


def copy_skimmer(source: Path, folder: Path) -> None:
    """Give a folder that is not yet finished the skimmer of the model that it comes from, if that has one."""
    if folders.SKIMMER in folders.read_manifest(source).files:
        shutil.copyfile(source / folders.SKIMMER, folder / folders.SKIMMER)
