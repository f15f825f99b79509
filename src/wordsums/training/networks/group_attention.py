"""GroupATT's encoder (Li et al., 2019)."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Self

import torch
from pydantic import Field, model_validator
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from wordsums.training.networks.recurrent import RecurrentEncoder
from wordsums.training.parts import Batch, Encoded

_GROUPS = 4


class GroupAttentionEncoder(RecurrentEncoder):
    """A recurrent encoder, then a Transformer layer whose heads see different spans of the text."""

    class Settings(RecurrentEncoder.Settings):
        """The heads are shared equally between the four groups."""

        heads: int = Field(default=8, ge=_GROUPS, multiple_of=_GROUPS)
        feed_forward: int = Field(default=2048, ge=1)

        @model_validator(mode="after")
        def _check_heads(self) -> Self:
            if self.width % self.heads:
                raise ValueError("the width must be a multiple of the heads")
            return self

    def __init__(self, settings: Settings, word_width: int) -> None:
        super().__init__(settings, word_width)
        self.heads_a_group = settings.heads // _GROUPS
        self.groups = nn.TransformerEncoderLayer(
            settings.width, settings.heads, settings.feed_forward, settings.dropout, batch_first=True, norm_first=True
        )
        self.norm = nn.LayerNorm(settings.width)

    def forward(self, words: Tensor, batch: Batch) -> Encoded:
        """The states after group attention."""
        encoded = super().forward(words, batch)
        seen = group_masks([problem.tokens for problem in batch.problems]).to(words.device)
        hidden = ~seen.repeat_interleave(self.heads_a_group, dim=1).flatten(0, 1)
        return encoded._replace(states=self.norm(self.groups(encoded.states, hidden)))


def group_masks(texts: Sequence[Sequence[str]]) -> Tensor:
    """What each token sees (row, group, token, token). One that would see nothing sees itself.

    The groups are: everything; its own span; the other spans of the story; the question from the story and back.
    """
    spans = pad_sequence([_spans(tokens) for tokens in texts], batch_first=True, padding_value=-1)
    is_question = spans == spans.amax(1, keepdim=True)
    same = spans[:, :, None] == spans[:, None]
    across = is_question[:, :, None] != is_question[:, None]
    seen = torch.stack([torch.ones_like(same), same, ~same & ~across, across], dim=1) & (spans >= 0)[:, None, None]
    return seen | torch.diag_embed(~seen.any(-1))


def _spans(tokens: Sequence[str]) -> Tensor:
    """Each token's span. A comma or a full stop ends one, and the last with a word in it is the question."""
    spans = list(accumulate((token.lstrip("Ġ▁") in (",", ".") for token in tokens[:-1]), initial=0))
    return torch.tensor(spans).clamp(max=max((s for s, t in zip(spans, tokens, strict=True) if t.isalnum()), default=0))
