"""A pretrained encoder's pass over a batch, with no work spent on padding, which is a sixth of a sorted batch."""

from typing import Any

import torch
from torch import Tensor, nn

_BERT_LIKE = ("bert", "roberta")


def pretrained_states(encoder: Any, ids: Tensor, mask: Tensor | None) -> Tensor:
    """The last layer's states (row, token, width). Those of padding mean nothing.

    Only float32 on a processor leaves the padding out: the other kernels pay to set up for each new shape.
    """
    is_plain = ids.device.type == "cpu" and not torch.is_autocast_enabled("cpu")
    if mask is not None and is_plain and encoder.config.model_type in _BERT_LIKE and not mask.all():
        return _unpadded_states(encoder, ids, mask.bool())
    states: Tensor = encoder(input_ids=ids, attention_mask=mask).last_hidden_state
    return states


def _unpadded_states(encoder: Any, ids: Tensor, mask: Tensor) -> Tensor:
    """The real tokens go through each layer as one list, and are laid out in rows only for attention."""
    places = mask.flatten().nonzero()[:, 0]
    dropout = encoder.config.attention_probs_dropout_prob if encoder.training else 0

    def listed(rows: Tensor) -> Tensor:
        return rows.flatten(0, 1).index_select(0, places)

    def in_rows(tokens: Tensor) -> Tensor:
        return tokens.new_zeros(mask.numel(), tokens.shape[1]).index_copy_(0, places, tokens).view(*mask.shape, -1)

    def by_head(tokens: Tensor) -> Tensor:
        return in_rows(tokens).view(*mask.shape, encoder.config.num_attention_heads, -1).transpose(1, 2)

    states = listed(encoder.embeddings(input_ids=ids))
    for layer in encoder.encoder.layer:
        own = layer.attention.self
        queries, keys, values = (by_head(project(states)) for project in (own.query, own.key, own.value))
        read = nn.functional.scaled_dot_product_attention(queries, keys, values, mask[:, None, None], dropout)
        states = layer.attention.output(listed(read.transpose(1, 2).flatten(2)), states)
        states = layer.output(layer.intermediate(states), states)
    return in_rows(states)
