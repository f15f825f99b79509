"""The Transformer of Vaswani et al. (2017): sinusoidal positions, ReLU, and a norm after each block."""

import torch
from pydantic import Field
from torch import Tensor, nn

from wordsums.inference.vocabulary import Vocabulary
from wordsums.training.parts import Batch, Decoded, Decoder, Encoded, Encoder, Options, Placeholders


class TransformerSettings(Options):
    """Left out, `width` is that of the part before, and `feed_forward` is four times the width."""

    width: int | None = Field(default=None, ge=1)
    layers: int = Field(default=1, ge=1)
    heads: int = Field(default=8, ge=1)
    feed_forward: int | None = Field(default=None, ge=1)
    dropout: float = Field(default=0.1, ge=0, lt=1)

    def sizes(self, width_before: int) -> tuple[int, int, int, float]:
        """A layer's width, heads, feed-forward width and dropout."""
        width = self.width or width_before
        if width % self.heads:
            raise ValueError(f"a Transformer's width ({width}) must be a multiple of its heads ({self.heads})")
        return width, self.heads, self.feed_forward or 4 * width, self.dropout


def with_positions(vectors: Tensor) -> Tensor:
    """Add sinusoidal positions to vectors (row, step, width)."""
    steps, width = vectors.shape[1:]
    channels = torch.arange(width, device=vectors.device)
    angles = torch.arange(steps, device=vectors.device)[:, None] * 10_000 ** (-(channels // 2 * 2) / width)
    return vectors + torch.where(channels % 2 == 0, angles.sin(), angles.cos())


def _bridge(width_before: int, width: int) -> nn.Module:
    return nn.Identity() if width == width_before else nn.Linear(width_before, width)


class TransformerEncoder(Encoder):
    """Layers of self-attention over the words."""

    Settings = TransformerSettings

    def __init__(self, settings: TransformerSettings, word_width: int) -> None:
        sizes = settings.sizes(word_width)
        super().__init__(sizes[0])
        self.bridge, self.dropout = _bridge(word_width, self.width), nn.Dropout(settings.dropout)
        self.layers = nn.ModuleList(
            nn.TransformerEncoderLayer(*sizes, batch_first=True) for _ in range(settings.layers)
        )

    def forward(self, words: Tensor, batch: Batch) -> Encoded:
        """Encode word vectors."""
        states = self.dropout(with_positions(self.bridge(words)))
        for layer in self.layers:
            states = layer(states, src_key_padding_mask=~batch.mask)
        return Encoded(states, batch.mask, batch.pooling)


class _DecoderLayer(nn.Module):
    """Torch's own decoder layer does not give out its attention."""

    def __init__(self, width: int, heads: int, feed_forward: int, dropout: float) -> None:
        super().__init__()
        self.own, self.text = (nn.MultiheadAttention(width, heads, dropout, batch_first=True) for _ in range(2))
        self.feed_forward = nn.Sequential(
            nn.Linear(width, feed_forward), nn.ReLU(), nn.Dropout(dropout), nn.Linear(feed_forward, width)
        )
        self.norms, self.dropout = nn.ModuleList(nn.LayerNorm(width) for _ in range(3)), nn.Dropout(dropout)

    def forward(self, states: Tensor, text: Tensor, future: Tensor, padding: Tensor) -> tuple[Tensor, Tensor]:
        states = self.norms[0](states + self.dropout(self.own(states, states, states, attn_mask=future)[0]))
        read, attention = self.text(states, text, text, key_padding_mask=padding, average_attn_weights=False)
        states = self.norms[1](states + self.dropout(read))
        return self.norms[2](states + self.dropout(self.feed_forward(states))), attention.transpose(1, 2)


class TransformerDecoder(Decoder):
    """Writes operators, constants and placeholders."""

    Settings = TransformerSettings

    def __init__(self, settings: TransformerSettings, text_width: int, vocabulary: Vocabulary) -> None:
        super().__init__()
        sizes = settings.sizes(text_width)
        self.bridge, self.dropout = _bridge(text_width, sizes[0]), nn.Dropout(settings.dropout)
        self.symbols = Placeholders(vocabulary, sizes[0], sizes[0])
        self.layers = nn.ModuleList(_DecoderLayer(*sizes) for _ in range(settings.layers))

    def forward(self, encoded: Encoded, symbols: Tensor) -> Decoded:
        """Score what follows each symbol. The attention is the last layer's, head by head."""
        states, text = self.dropout(with_positions(self.symbols.embed(symbols))), self.bridge(encoded.states)
        future = symbols.new_ones(symbols.shape[1], symbols.shape[1], dtype=torch.bool).triu(1)
        for layer in self.layers:
            states, attention = layer(states, text, future, ~encoded.mask)
        return Decoded(self.symbols.score(states, encoded), attention)
