"""A vocabulary of whole words, and their embeddings."""

from collections import Counter
from collections.abc import Iterable

import torch
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers
from torch import Tensor, nn

from wordsums.errors import RecipeError
from wordsums.training.networks.pretrained import pretrained_encoder
from wordsums.training.recipe import EncoderSettings

_PADDING, _UNKNOWN = "<pad>", "<unknown>"


def word_encoder(
    settings: EncoderSettings, texts: Iterable[str], *, as_published: bool = False
) -> tuple[nn.Embedding, Tokenizer]:
    """Embeddings for the words of the texts, random or from a pretrained model's, and their tokenizer."""
    splitter = pre_tokenizers.WhitespaceSplit() if as_published else pre_tokenizers.Whitespace()
    normaliser = normalizers.Sequence([] if as_published else [normalizers.Lowercase()])
    counts = Counter(word for text in texts for word, _ in splitter.pre_tokenize_str(normaliser.normalize_str(text)))
    words = [_PADDING, _UNKNOWN, *sorted(word for word, count in counts.items() if count >= settings.least_count)]
    tokenizer = Tokenizer(models.WordLevel({word: place for place, word in enumerate(words)}, _UNKNOWN))
    tokenizer.normalizer, tokenizer.pre_tokenizer = normaliser, splitter
    embedding = nn.Embedding(len(words), settings.embedding)
    if settings.embedding_range:
        nn.init.uniform_(embedding.weight, -settings.embedding_range, settings.embedding_range)
    if settings.name:
        embedding.weight.data = principal_components(_pretrained_vectors(settings, words), settings.embedding)
    return embedding, tokenizer


def _pretrained_vectors(settings: EncoderSettings, words: list[str]) -> Tensor:
    """Each word's vector is the mean of the embeddings of its pieces."""
    encoder, tokenizer = pretrained_encoder(EncoderSettings(name=settings.name, layers=1), ())
    table = encoder.get_input_embeddings().weight.detach()
    if settings.embedding > table.shape[1]:
        raise RecipeError(f"encoder.embedding is more than {table.shape[1]}, the width of {settings.name}'s.")
    return torch.stack([table[tokenizer.encode(f" {word}", add_special_tokens=False).ids].mean(0) for word in words])


def principal_components(vectors: Tensor, width: int) -> Tensor:
    """The vectors along the directions in which they vary most, scaled to the spread of random embeddings."""
    centred = vectors - vectors.mean(0)
    reduced: Tensor = centred @ torch.linalg.eigh(centred.T @ centred).eigenvectors.flip(1)[:, :width]
    return reduced / reduced.std()
