"""Pretrained encoders from Hugging Face, cut down to size."""

import json
import re
from collections.abc import Iterable
from typing import Any

from tokenizers import Tokenizer
from torch import nn
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.utils import logging

from wordsums.errors import RecipeError
from wordsums.inference.folder import PRETRAINED
from wordsums.training.recipe import EncoderSettings

_EVERYDAY_TOKEN = re.compile(r"Ġ?(?:[A-Z]?[a-z]+|\d{1,3})")


def pretrained_encoder(settings: EncoderSettings, texts: Iterable[str]) -> tuple[Any, Tokenizer]:
    """The encoder and its tokenizer. A trimmed vocabulary keeps every token of `texts`."""
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        config = AutoConfig.from_pretrained(settings.name)
        if settings.layers and settings.kind == PRETRAINED:
            config.num_hidden_layers = min(settings.layers, config.num_hidden_layers)
        if getattr(config, "layer_types", None):
            config.layer_types = config.layer_types[: config.num_hidden_layers]
        if not settings.pretrained_dropout:
            config.update({key: 0.0 for key, value in config.to_dict().items() if "dropout" in key and value})
        encoder = AutoModel.from_pretrained(settings.name, config=config, attn_implementation="eager", dtype="float32")
        tokenizer = Tokenizer.from_str(AutoTokenizer.from_pretrained(settings.name).backend_tokenizer.to_str())
    except (OSError, ValueError) as error:
        raise RecipeError(f"The encoder {settings.name} cannot be loaded: {str(error).splitlines()[0]}") from None
    tokenizer.no_padding()
    tokenizer.no_truncation()
    if settings.vocabulary:
        tokenizer, kept = trim_vocabulary(tokenizer, settings.vocabulary, texts)
        rows = encoder.get_input_embeddings().weight.detach()[kept]
        encoder.set_input_embeddings(nn.Embedding.from_pretrained(rows))
        encoder.config.vocab_size = len(kept)
    return _without_pooler(encoder), tokenizer


def blank_encoder(config: dict[str, Any]) -> Any:
    """An encoder of this configuration with random weights. Only architectures built into transformers are made."""
    return _without_pooler(AutoModel.from_config(AutoConfig.for_model(**config), attn_implementation="eager"))


def freeze(encoder: nn.Module, layers: int, words: bool) -> None:
    """Fix so many of the lowest layers, if any, with all the embeddings. With `words`, fix the words' in any case."""
    for name, parameter in encoder.named_parameters():
        layer = re.search(r"\.(\d+)\.", name)
        is_below = int(layer[1]) < layers if layer else layers > 0 and name.startswith("embeddings")
        parameter.requires_grad_(not is_below)
    if words:
        encoder.get_input_embeddings().requires_grad_(False)  # type: ignore[operator]


def _without_pooler(encoder: Any) -> Any:
    if hasattr(encoder, "pooler"):
        encoder.pooler = None
    return encoder


def trim_vocabulary(tokenizer: Tokenizer, size: int, texts: Iterable[str]) -> tuple[Tokenizer, list[int]]:
    """A byte-level BPE tokenizer of about `size` tokens, and their old ids.

    Every byte stays, so any text still tokenises. The tokens of `texts` stay, then the commonest words and numbers.
    """
    spec = json.loads(tokenizer.to_str())
    model = spec["model"]
    if model["type"] != "BPE" or spec["post_processor"]["type"] not in ("RobertaProcessing", "TemplateProcessing"):
        raise RecipeError("encoder.vocabulary can only trim a byte-level BPE tokenizer, such as RoBERTa's.")
    old_ids: dict[str, int] = model["vocab"]
    parts = {left + right: (left, right) for left, right in model["merges"]}
    kept: set[str] = set()

    def keep(token: str) -> None:
        if token not in kept:
            kept.add(token)
            for part in parts.get(token, ()):
                keep(part)

    used = {token for encoding in tokenizer.encode_batch(list(texts)) for token in encoding.tokens}
    for token in used | (old_ids.keys() - parts.keys()):
        keep(token)
    for token in sorted(old_ids, key=old_ids.__getitem__):
        if len(kept) < size and _EVERYDAY_TOKEN.fullmatch(token):
            keep(token)

    new_ids = {token: place for place, token in enumerate(sorted(kept, key=old_ids.__getitem__))}
    marks = tokenizer.encode("").tokens
    if any(new_ids[mark] != old_ids[mark] for mark in marks):
        raise RecipeError("encoder.vocabulary needs a tokenizer whose special tokens come first, as RoBERTa's do.")
    model["vocab"] = new_ids
    model["merges"] = [merge for merge in model["merges"] if "".join(merge) in kept]
    spec["added_tokens"] = []
    return Tokenizer.from_str(json.dumps(spec)), [old_ids[token] for token in new_ids]
