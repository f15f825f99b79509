"""DeBERTa's Enhanced Mask Decoder (He et al. 2021), which transformers leaves out."""

from typing import Any

import torch
from torch import Tensor, nn


class MaskDecoder(nn.Module):
    """In place of the last layer's one pass, several: the first query carries absolute positions, learned here."""

    def __init__(self, config: Any, passes: int) -> None:
        super().__init__()
        if not config.model_type.startswith("deberta") or config.position_biased_input or not config.relative_attention:
            raise ValueError("encoder.mask_passes needs a DeBERTa with relative positions alone: set it to 0")
        self.passes = passes
        self.positions = nn.Parameter(torch.zeros(config.max_position_embeddings, config.hidden_size))

    def forward(self, deberta: Any, ids: Tensor, mask: Tensor) -> Tensor:
        """The last pass's states. Every pass takes its keys and values from the layer before the last.

        The `query_states` argument of transformers' DeBERTa layer fails on a batch. So the queries follow the keys in
        one sequence of twice the length, at the same positions, and nothing may attend to that second half.
        """
        keys = deberta(input_ids=ids, attention_mask=mask, output_hidden_states=True).hidden_states[-2]
        stack, length = deberta.encoder, ids.shape[1]
        pairs = nn.functional.pad(stack.get_attention_mask(mask), (0, length)).tile(2, 1)
        relative = {"relative_pos": stack.get_rel_pos(keys).tile(2, 2), "rel_embeddings": stack.get_rel_embedding()}
        queries: Tensor = keys + self.positions[:length]
        for _ in range(self.passes):
            queries = stack.layer[-1](torch.cat([keys, queries], dim=1), pairs, **relative)[0][:, length:]
        return queries
