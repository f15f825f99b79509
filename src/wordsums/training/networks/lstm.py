"""The sequence models' decoder."""

from typing import Literal

import torch
from pydantic import Field
from torch import Tensor, nn

from wordsums.inference.vocabulary import Vocabulary
from wordsums.training.networks.recurrent import Attention, final_states, recur
from wordsums.training.parts import Decoded, Decoder, Encoded, Options, Placeholders

_State = tuple[Tensor, Tensor]


class LstmDecoder(Decoder):
    """An LSTM as wide as the encoder, which starts from the encoder's final states or from zeros."""

    class Settings(Options):
        """`teacher_forcing` is the share of training batches that are fed their labels, not the decoder's guesses."""

        embedding: int = Field(default=128, ge=1)
        embedding_range: float = Field(default=0, ge=0)
        start: Literal["encoder", "zeros"] = "encoder"
        layers: int = Field(default=2, ge=1)
        attention: Literal["none", "dot", "bilinear"] = "dot"
        latent: int = Field(default=0, ge=0)
        dropout: float = Field(default=0.5, ge=0, lt=1)
        teacher_forcing: float = Field(default=0.9, ge=0, le=1)

    def __init__(self, settings: Settings, text_width: int, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.teacher_forcing, self.starts_from_zeros = settings.teacher_forcing, settings.start == "zeros"
        self.placeholders = Placeholders(vocabulary, settings.embedding, text_width)
        if settings.embedding_range:
            nn.init.uniform_(self.placeholders.inputs.weight, -settings.embedding_range, settings.embedding_range)
        self.dropout = nn.Dropout(settings.dropout)
        self.latent = nn.Linear(2 * text_width, 2 * settings.latent) if settings.latent else None
        between = settings.dropout if settings.layers > 1 else 0
        inputs = settings.embedding + settings.latent
        self.lstm = nn.LSTM(inputs, text_width, settings.layers, batch_first=True, dropout=between)
        is_bilinear = settings.attention == "bilinear"
        self.attention = None if settings.attention == "none" else Attention(text_width, is_bilinear=is_bilinear)

    def forward(self, encoded: Encoded, symbols: Tensor) -> Decoded:
        """Score what follows each symbol."""
        state, latent = self._start(encoded), self._draw_latent(encoded)
        if not self.training or torch.rand(()) < self.teacher_forcing:
            return self._feed(encoded, symbols, state, latent)[0]
        steps, guess = [], symbols[:, :1]
        for _ in range(symbols.shape[1]):
            decoded, state = self._feed(encoded, guess, state, latent)
            steps.append(decoded.scores)
            guess = decoded.scores.argmax(-1)
        return Decoded(torch.cat(steps, dim=1))

    def _start(self, encoded: Encoded) -> _State | None:
        """Layers pair up from the top, and any that the encoder lacks start from its lowest."""
        if self.starts_from_zeros:
            return None
        hidden = final_states(encoded)
        layers = [max(layer, -hidden.shape[1]) for layer in range(-self.lstm.num_layers, 0)]
        cell = encoded.extras.get("cell", hidden)
        return hidden.transpose(0, 1)[layers].float(), cell.transpose(0, 1)[layers].float()

    def _draw_latent(self, encoded: Encoded) -> Tensor:
        """A sample in training and the mean afterwards (row, latent)."""
        ends = encoded.extras.get("ends", final_states(encoded)[:, -1])
        if self.latent is None:
            return ends[:, :0]
        ends = nn.functional.pad(ends, (0, self.latent.in_features - ends.shape[1]))
        mean, log_variance = torch.chunk(self.latent(ends), 2, dim=-1)
        return mean + torch.randn_like(mean) * (log_variance / 2).exp() if self.training else mean

    def _feed(self, encoded: Encoded, symbols: Tensor, state: _State | None, latent: Tensor) -> tuple[Decoded, _State]:
        inputs = [self.dropout(self.placeholders.embed(symbols)), latent[:, None].expand(-1, symbols.shape[1], -1)]
        states, state = recur(self.lstm, torch.cat(inputs, dim=-1), state)
        states, weights = self.attention(states, encoded) if self.attention else (states, None)
        return Decoded(self.placeholders.score(states, encoded), weights), state
