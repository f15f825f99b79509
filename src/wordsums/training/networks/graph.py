"""Graph2Tree's encoder (Zhang et al., 2020), as Patel et al. run it."""

import torch
from pydantic import Field
from torch import Tensor, nn

from wordsums.training.networks.recurrent import RecurrentEncoder
from wordsums.training.parts import Batch, Encoded

_HEADS = 4
_LAST_WORDS = 3
_REACH = 3


class _Convolution(nn.Module):
    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.first, self.second = nn.Linear(width, width), nn.Linear(width, width // _HEADS)
        self.dropout = nn.Dropout(dropout)

    def forward(self, states: Tensor, graph: Tensor) -> Tensor:
        convolved: Tensor = self.second(graph @ self.dropout(self.first(graph @ states).relu()))
        return convolved


class GraphEncoder(RecurrentEncoder):
    """A recurrent encoder, then convolutions over two graphs of the text's quantities, with two heads for each."""

    class Settings(RecurrentEncoder.Settings):
        """Each head gives a quarter of the width."""

        width: int = Field(default=512, ge=_HEADS, multiple_of=_HEADS)
        graph_dropout: float = Field(default=0.3, ge=0, lt=1)

    def __init__(self, settings: Settings, word_width: int) -> None:
        super().__init__(settings, word_width)
        width, dropout = settings.width, settings.graph_dropout
        self.heads = nn.ModuleList(_Convolution(width, dropout) for _ in range(_HEADS))
        self.norm = nn.LayerNorm(width)
        self.feed_forward = nn.Sequential(
            nn.Linear(width, width), nn.ReLU(), nn.Dropout(dropout), nn.Linear(width, width)
        )

    def forward(self, words: Tensor, batch: Batch) -> Encoded:
        """The states after the graph block."""
        encoded = super().forward(words, batch)
        loops = torch.diag_embed(batch.mask)
        graphs = [(edges | loops).to(encoded.states.dtype) for edges in (comparisons(batch), attributes(batch))]
        heads = [head(encoded.states, graphs[place % 2]) for place, head in enumerate(self.heads)]
        states = encoded.states + self.norm(torch.cat(heads, dim=-1))
        return encoded._replace(states=states + self.feed_forward(states))


def comparisons(batch: Batch) -> Tensor:
    """An edge from each number to every number that is no larger (row, token, token)."""
    ranks = torch.zeros(batch.pooling.shape[:2])
    for row, problem in zip(ranks.numpy(), batch.problems, strict=True):
        values = [operand.value for operand in problem.operands]
        row[: len(values)] = [sum(value >= other for other in values) for value in values]
    of_tokens = ((batch.pooling > 0) * ranks.to(batch.pooling.device)[..., None]).amax(1)  # 0 for a word
    return (of_tokens[:, :, None] >= of_tokens[:, None]) & (of_tokens[:, None] > 0)


def attributes(batch: Batch) -> Tensor:
    """Edges between a number and the cell words near it, and between identical cell words (row, token, token).

    The cell words are each number with its two neighbours, and the last words of the text.
    """
    places = torch.arange(batch.ids.shape[1], device=batch.ids.device)
    distance = (places[:, None] - places).abs()
    is_number = (batch.pooling > 0).any(1)
    is_last = places >= batch.mask.sum(1, keepdim=True) - _LAST_WORDS
    is_cell = ((is_number[:, None] & (distance <= 1)).any(-1) | is_last) & batch.mask
    near = (is_number[:, :, None] | is_number[:, None]) & (distance <= _REACH)
    return is_cell[:, :, None] & is_cell[:, None] & (near | (batch.ids[:, :, None] == batch.ids[:, None]))
