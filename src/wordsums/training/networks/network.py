"""One encoder, shared by a decoder for each traversal."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, cast

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from wordsums.expression import Traversal
from wordsums.inference.backend import Start, empty_cache
from wordsums.inference.folder import POINTER, Manifest
from wordsums.inference.roles import ROLES
from wordsums.training.networks.kinds import decoder_class, encoder_class
from wordsums.training.networks.mask_decoder import MaskDecoder
from wordsums.training.networks.pointer import NEVER, PointerDecoder
from wordsums.training.networks.pretrained import blank_encoder
from wordsums.training.networks.unpadded import pretrained_states
from wordsums.training.parts import Batch, Encoded

Decode = Callable[[Traversal, Tensor, Tensor], Tensor]
"""From the batch's row for each sequence, and the symbols fed (sequence, step), to log-probabilities."""


class Network(nn.Module, ABC):
    """Reads a problem: `encoder` is a pretrained model or a table of embeddings, and `body` is the kind above it."""

    def __init__(self, encoder: Any, manifest: Manifest) -> None:
        super().__init__()
        self.encoder = encoder
        self.is_pretrained = not manifest.embedding
        self.pad_id = (encoder.config.pad_token_id or 0) if self.is_pretrained else 0
        self.mask_decoder = MaskDecoder(encoder.config, manifest.mask_passes) if manifest.mask_passes else None
        kind = encoder_class(manifest.body.kind)
        self.body = kind(kind.Settings(**manifest.body.options), manifest.embedding or encoder.config.hidden_size)
        self.traversals = tuple(manifest.decoder.traversals)
        self.fixed_symbols = len(manifest.vocabulary.fixed)
        self.points_at_words = manifest.input.words_and_times

    def words(self, ids: Tensor, mask: Tensor | None) -> Tensor:
        """The word vectors (row, token, width)."""
        if self.mask_decoder:
            states = self.mask_decoder(self.encoder, ids, mask)
        elif self.is_pretrained:
            states = pretrained_states(self.encoder, ids, mask)
        else:
            states = self.encoder(ids)
        return cast(Tensor, states)

    def encode(self, batch: Batch) -> Encoded:
        """Run the whole encoder."""
        encoded: Encoded = self.body(self.words(batch.ids, batch.mask.long()), batch)
        return encoded

    def symbol_padding(self, encoded: Encoded) -> Tensor:
        """What rules out the operands and words that a row lacks (row, 1, symbol)."""
        lacking = encoded.pooling.sum(-1) == 0
        if self.points_at_words:
            lacking = torch.cat([lacking, ~encoded.mask], dim=1)
        return nn.functional.pad(lacking * NEVER, (self.fixed_symbols, 0))[:, None]

    @abstractmethod
    def decoding(self, encoded: Encoded) -> tuple[Decode, Tensor | None]:
        """For training: a way to run the decoders over a batch, and the log-probabilities of any roles."""

    @abstractmethod
    def start(self, encoded: Encoded) -> Start:
        """For the search: each decoder's state for a batch of one."""

    @abstractmethod
    def step(self, state: Any, parents: Tensor, symbols: Tensor) -> tuple[Tensor, Any, Tensor | None]:
        """Continue the state's sequences `parents`. Returns log-probabilities, the new state, and the attention."""


class PointerNetwork(Network):
    """Our own network, whose decoders point at operands, and which tags each operand's role."""

    def __init__(self, encoder: Any, manifest: Manifest) -> None:
        super().__init__(encoder, manifest)
        hidden, settings = self.body.width, manifest.decoder
        self.settings = settings
        self.tokens = nn.Sequential(nn.Linear(hidden, settings.width), nn.LayerNorm(settings.width))
        self.operands = nn.Sequential(nn.Linear(hidden, settings.width), nn.LayerNorm(settings.width))
        self.roles = nn.Linear(settings.width, len(ROLES))
        self.decoders = nn.ModuleList(
            PointerDecoder(settings, self.fixed_symbols, self.points_at_words) for _ in settings.traversals
        )

    def decoder(self, traversal: str) -> PointerDecoder:
        """The decoder that writes this traversal."""
        decoder = self.decoders[self.traversals.index(traversal)]
        assert isinstance(decoder, PointerDecoder)
        return decoder

    def forward(self, ids: Tensor, pooling: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """For export, which takes no `body`: `project` from a problem's ids."""
        return self.project(self.words(ids, None), pooling)

    def project(self, states: Tensor, pooling: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Token states, operand states, and the log-probability of each operand's roles."""
        operands = self.operands(pooling @ states)  # (batch, operand, width)
        tokens = self.tokens(states) + (pooling > 0).transpose(1, 2).to(operands.dtype) @ operands
        return tokens, operands, self.roles(operands).float().log_softmax(-1)

    def decoding(self, encoded: Encoded) -> tuple[Decode, Tensor]:
        """Each decoder's context is worked out once for a problem, however many forms its label has."""
        tokens, operands, roles = self.project(encoded.states, encoded.pooling)
        token_padding, symbol_padding = (~encoded.mask * NEVER)[:, None, None], self.symbol_padding(encoded)

        def decode(traversal: Traversal, rows: Tensor, symbols: Tensor) -> Tensor:
            decoder = self.decoder(traversal)
            memory, inputs, outputs = decoder.prepare(tokens, operands)
            cache = torch.from_numpy(empty_cache(self.settings, len(rows))).to(symbols.device)
            context = memory.index_select(2, rows), inputs.index_select(0, rows), outputs.index_select(0, rows)
            log_probabilities: Tensor = decoder(symbols, cache, *context, token_padding[rows], symbol_padding[rows])[0]
            return log_probabilities

        return decode, roles

    def start(self, encoded: Encoded) -> Start:
        """A state is a decoder, its context, its cache and the symbols so far."""
        tokens, operands, roles = self.project(encoded.states, encoded.pooling)
        empty = torch.from_numpy(empty_cache(self.settings, 1)), torch.zeros(1, 0, dtype=torch.int64)
        decoders = {order: self.decoder(order) for order in self.traversals}
        states = {order: (decoder, decoder.prepare(tokens, operands), *empty) for order, decoder in decoders.items()}
        return Start(states, roles[0].numpy(), tokens[0].mean(0).numpy())

    def step(self, state: Any, parents: Tensor, symbols: Tensor) -> tuple[Tensor, Any, Tensor]:
        """Go on from the cache."""
        decoder, context, cache, before = state
        whole = torch.cat([before[parents], symbols], dim=1)
        fed = whole if self.settings.coverage else symbols
        log_probabilities, cache, attention = decoder(fed, cache[:, :, parents], *context)
        return log_probabilities, (decoder, context, cache, whole), attention


class AssembledNetwork(Network):
    """A network with decoders of any other kind. With a task token, one decoder writes every traversal."""

    def __init__(self, encoder: Any, manifest: Manifest) -> None:
        super().__init__(encoder, manifest)
        kind = decoder_class(manifest.decoder.kind)
        self.decoders = nn.ModuleDict(
            {
                order: kind(kind.Settings(**manifest.decoder.options), self.body.width, manifest.vocabulary)
                for order in self.traversals[: 1 if manifest.input.task_token else None]
            }
        )

    def _decode(self, traversal: Traversal, encoded: Encoded, symbols: Tensor) -> tuple[Tensor, Tensor | None]:
        scores, attention = self.decoders[traversal if traversal in self.decoders else self.traversals[0]](
            encoded, symbols
        )
        return (scores.float() + self.symbol_padding(encoded)).log_softmax(-1), attention

    def decoding(self, encoded: Encoded) -> tuple[Decode, None]:
        """There are no roles."""
        return lambda traversal, rows, symbols: self._decode(traversal, encoded.rows(rows), symbols)[0], None

    def start(self, encoded: Encoded) -> Start:
        """A state is a traversal, the encoded text, and the symbols so far."""
        nothing = torch.zeros(1, 0, dtype=torch.int64)
        states = {order: (order, encoded, nothing) for order in self.traversals if order in self.decoders}
        return Start(states, meaning=encoded.states[0].mean(0).numpy())

    def step(self, state: Any, parents: Tensor, symbols: Tensor) -> tuple[Tensor, Any, Tensor | None]:
        """Equations are short, so each is fed again from its start, and a decoder needs no second code path."""
        traversal, encoded, before = state
        whole, new = torch.cat([before[parents], symbols], dim=1), slice(before.shape[1], None)
        log_probabilities, attention = self._decode(traversal, encoded.rows(torch.zeros_like(parents)), whole)
        return log_probabilities[:, new], (traversal, encoded, whole), None if attention is None else attention[:, new]


def make_network(manifest: Manifest, encoder: Any = None) -> Network:
    """The network that a manifest describes. Its weights are random, but for those of a given `encoder`."""
    if encoder is None and manifest.embedding:
        encoder = nn.Embedding(manifest.words, manifest.embedding)
    encoder = blank_encoder(manifest.encoder) if encoder is None else encoder
    return (PointerNetwork if manifest.decoder.kind == POINTER else AssembledNetwork)(encoder, manifest)


@dataclass(frozen=True)
class Model:
    """A network with all that a model folder holds beside it."""

    network: Network
    tokenizer: Tokenizer
    manifest: Manifest
    trained_on: set[int]
