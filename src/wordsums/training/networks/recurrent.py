"""Recurrent encoders, and the attention of Luong et al. (2015)."""

from typing import Any, Literal, Self

import torch
from pydantic import Field, model_validator
from torch import Tensor, nn

from wordsums.training.parts import Batch, Encoded, Encoder, Options

_CELLS = {"gru": nn.GRU, "lstm": nn.LSTM}
_HOLDING_GATES = {"gru": [0.0, 1e4, 0.0], "lstm": [-1e4, 1e4, 0.0, 0.0]}
"""What, added to a cell's gates in torch's order, makes it keep its state."""


def recur(layer: nn.Module, inputs: Tensor, state: Any = None) -> tuple[Tensor, Any]:
    """Run a recurrent layer. CUDA's autocast would pick float16, whose small gradients vanish, so there it is off."""
    with torch.autocast("cuda", enabled=False):
        outputs, state = layer(inputs.float() if inputs.is_cuda else inputs, state)
    return outputs, state


def attend(scores: Tensor, mask: Tensor) -> Tensor:
    """Weights over the real tokens."""
    return scores.masked_fill(~mask, -torch.inf).softmax(-1)


def final_states(encoded: Encoded) -> Tensor:
    """Each layer's state after the text (row, layer, width). An encoder that has none gives the mean of its tokens."""
    if "hidden" in encoded.extras:
        return encoded.extras["hidden"]
    return (encoded.states * encoded.mask[..., None]).sum(1, keepdim=True) / encoded.mask.sum(1)[:, None, None]


class Attention(nn.Module):
    """Reads the text, and joins what it read with the query: by a dot product and tanh, or bilinearly and by ReLU."""

    def __init__(self, width: int, *, is_bilinear: bool = False) -> None:
        super().__init__()
        self.query = nn.Linear(width, width, bias=False) if is_bilinear else nn.Identity()
        self.join = nn.Sequential(nn.Linear(2 * width, width), nn.ReLU() if is_bilinear else nn.Tanh())

    def forward(self, queries: Tensor, encoded: Encoded) -> tuple[Tensor, Tensor]:
        """The joined states (row, query, width), and the weights (row, query, token)."""
        weights = attend(self.query(queries) @ encoded.states.mT, encoded.mask[:, None])
        return self.join(torch.cat([weights @ encoded.states, queries], dim=-1)), weights


class RecurrentEncoder(Encoder):
    """A stack of GRU or LSTM layers.

    Packed sequences would miss torch's fused kernels. So each layer has one more input, which marks the padding and
    sets the gates to keep the state as it is.
    """

    class Settings(Options):
        """`directions` is `forward` alone, or both: `summed`, or `joined` at half the width each."""

        cell: Literal["gru", "lstm"] = "lstm"
        directions: Literal["forward", "summed", "joined"] = "summed"
        width: int = Field(default=512, ge=1)
        layers: int = Field(default=2, ge=1)
        dropout: float = Field(default=0.5, ge=0, lt=1)
        word_dropout: bool = True
        """Whether `dropout` applies to the word vectors too, or only between layers."""
        self_attention: bool = False

        @model_validator(mode="after")
        def _check_halves(self) -> Self:
            if self.directions == "joined" and self.width % 2:
                raise ValueError("joined directions need an even width")
            return self

    def __init__(self, settings: Settings, word_width: int) -> None:
        super().__init__(settings.width)
        self.directions = 1 if settings.directions == "forward" else 2
        self.is_joined = settings.directions == "joined"
        size = settings.width // 2 if self.is_joined else settings.width
        self.layers = nn.ModuleList(
            _CELLS[settings.cell](inputs + 1, size, batch_first=True, bidirectional=self.directions == 2)
            for inputs in [word_width, *[size * self.directions] * (settings.layers - 1)]
        )
        for name, weight in self.layers.named_parameters():
            if "weight_ih" in name:
                weight.data[:, -1] = torch.tensor(_HOLDING_GATES[settings.cell]).repeat_interleave(size)
        self.dropout, self.drops_words = nn.Dropout(settings.dropout), settings.word_dropout
        self.attention = Attention(settings.width) if settings.self_attention else None

    def forward(self, words: Tensor, batch: Batch) -> Encoded:
        """The top layer's states. The extras are each layer's final `hidden` and `cell`, and the top one's `ends`."""
        rows, last = torch.arange(len(words), device=words.device), batch.mask.sum(1) - 1
        states, hidden, cells = words, [], []
        for depth, layer in enumerate(self.layers):
            inputs = self.dropout(states) if depth or self.drops_words else states
            states, final = recur(layer, torch.cat([inputs, ~batch.mask[..., None]], dim=-1))
            forward, *backward = states.chunk(self.directions, dim=-1)
            hidden.append(torch.cat([forward[rows, last], *(half[:, 0] for half in backward)], dim=-1))
            cells.append(torch.cat(final[1].unbind(), dim=-1) if isinstance(final, tuple) else hidden[-1])
        extras = {"hidden": self._merge(torch.stack(hidden, 1)), "cell": self._merge(torch.stack(cells, 1))}
        encoded = Encoded(self._merge(states), batch.mask, batch.pooling, extras | {"ends": hidden[-1]})
        return encoded._replace(states=self.attention(encoded.states, encoded)[0]) if self.attention else encoded

    def _merge(self, states: Tensor) -> Tensor:
        return states if self.is_joined else torch.unflatten(states, -1, (self.directions, -1)).sum(-2)
