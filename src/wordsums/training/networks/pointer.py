"""A Transformer decoder that writes symbols and points at operands.

The same code runs whole sequences in training and one symbol at a time, from a cache, in search.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from wordsums.inference.folder import DecoderSettings

NEVER = -1e4
"""Added to the score of what must not be attended to or written."""
_TRAITS = 32
"""How many traits of each operand are tallied for coverage."""


class Context(NamedTuple):
    """What a decoder works out once for a problem. A batch of one serves any number of sequences."""

    memory: Tensor  # (layer, 2, batch, head, token, head width): the text's keys and values
    inputs: Tensor  # (batch, symbol, width): what writing a symbol feeds to the next step, then any traits
    outputs: Tensor  # (batch, width, symbol): what a state is scored against


class _Layer(nn.Module):
    def __init__(self, settings: DecoderSettings) -> None:
        super().__init__()
        width = settings.width
        self.heads, self.head_width = settings.heads, width // settings.heads
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(3))
        self.own_in, self.own_out = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.text_memory = nn.Linear(width, 2 * width)
        self.text_in, self.text_out = nn.Linear(width, width), nn.Linear(width, width)
        self.widen, self.narrow = nn.Linear(width, settings.feed_forward), nn.Linear(settings.feed_forward, width)

    def split(self, states: Tensor, parts: int) -> Tensor:
        """(batch, step, parts * width) to (part, batch, head, step, head width)."""
        return torch.unflatten(states, -1, (parts, self.heads, self.head_width)).permute(2, 0, 3, 1, 4)

    def attend(self, queries: Tensor, memory: Tensor, mask: Tensor | None) -> tuple[Tensor, Tensor]:
        scores = queries @ memory[0].transpose(-1, -2) * self.head_width**-0.5
        weights = (scores if mask is None else scores + mask).softmax(-1)
        return (weights @ memory[1]).transpose(1, 2).flatten(2), weights

    def forward(
        self, states: Tensor, cache: Tensor, memory: Tensor, future: Tensor, padding: Tensor | None
    ) -> tuple[Tensor, Tensor, Tensor]:
        own = self.split(self.own_in(self.norms[0](states)), 3)
        cache = torch.cat([cache, own[1:]], dim=3)
        states = states + self.own_out(self.attend(own[0], cache, future)[0])
        read, weights = self.attend(self.split(self.text_in(self.norms[1](states)), 1)[0], memory, padding)
        states = states + self.text_out(read)
        return states + self.narrow(nn.functional.gelu(self.widen(self.norms[2](states)))), cache, weights


class _Coverage(nn.Module):
    """Tells a decoder what the operands that it has not written are like, and lets it shun or favour a repeat.

    Untrained, it changes nothing, so a trained decoder can gain it.
    """

    def __init__(self, width: int, fixed_symbols: int) -> None:
        super().__init__()
        self.fixed_symbols = fixed_symbols
        self.traits, self.left = nn.Linear(width, _TRAITS), nn.Linear(_TRAITS, width, bias=False)
        self.repeat = nn.Linear(width, 2)
        for parameter in (self.left.weight, *self.repeat.parameters()):
            nn.init.zeros_(parameter)

    def of_symbols(self, operands: Tensor, words: int) -> Tensor:
        """The traits (batch, symbol, trait), each from 0 to 1. Only operands have any."""
        return nn.functional.pad(self.traits(operands).sigmoid(), (0, 0, self.fixed_symbols, words))

    def remaining(self, is_unwritten: Tensor, traits: Tensor) -> Tensor:
        """What to add to each step's input."""
        summary: Tensor = self.left((is_unwritten.to(traits.dtype) @ traits + 1).log())
        return summary

    def repeating(self, states: Tensor, times: Tensor) -> Tensor:
        """What to add to the score of each symbol that has been written so many times."""
        fixed, pointed = self.repeat(states).float().chunk(2, dim=-1)
        is_fixed = torch.arange(times.shape[-1], device=times.device) < self.fixed_symbols
        return torch.where(is_fixed, fixed, pointed) * times.clamp(max=2)


class PointerDecoder(nn.Module):
    """Scores the fixed symbols, the text's operands and any words in one softmax."""

    def __init__(self, settings: DecoderSettings, fixed_symbols: int, points_at_words: bool) -> None:
        super().__init__()
        width = settings.width
        self.settings = settings
        self.symbol_inputs = nn.Parameter(torch.randn(fixed_symbols, width) * 0.5)
        self.symbol_outputs = nn.Parameter(torch.randn(fixed_symbols, width) * 0.5)
        self.positions = nn.Parameter(torch.randn(settings.most_symbols + 1, width) * 0.3)
        self.operand = nn.Linear(width, 2 * width)
        self.layers = nn.ModuleList(_Layer(settings) for _ in range(settings.layers))
        self.norm = nn.LayerNorm(width)
        self.word = nn.Linear(width, 2 * width) if points_at_words else None
        self.coverage = _Coverage(width, fixed_symbols) if settings.coverage else None

    def prepare(self, tokens: Tensor, operands: Tensor) -> Context:
        """The context for encoded tokens (batch, token, width) and operands (batch, operand, width)."""
        layers = [layer for layer in self.layers if isinstance(layer, _Layer)]
        memory = torch.stack([layer.split(layer.text_memory(tokens), 2) for layer in layers])
        fixed = torch.cat([self.symbol_inputs, self.symbol_outputs], dim=-1).expand(tokens.shape[0], -1, -1)
        pointed = [self.operand(operands), self.word(tokens)] if self.word else [self.operand(operands)]
        inputs, outputs = torch.cat([fixed, *pointed], dim=1).chunk(2, dim=-1)
        if self.coverage:
            traits = self.coverage.of_symbols(operands, tokens.shape[1] if self.word else 0)
            inputs = torch.cat([inputs, traits.to(inputs.dtype)], dim=-1)
        return Context(memory, inputs, outputs.transpose(1, 2) * self.settings.width**-0.5)

    def forward(
        self,
        symbols: Tensor,
        cache: Tensor,
        memory: Tensor,
        inputs: Tensor,
        outputs: Tensor,
        token_padding: Tensor | None = None,
        symbol_padding: Tensor | None = None,
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Feed symbols (batch, step) after those in the cache (layer, 2, batch, head, past, head width).

        With coverage, the symbols are the whole sequence, those in the cache included. Returns the log-probabilities
        of what follows each new one (batch, step, symbol), the longer cache, and the last layer's attention over the
        text (batch, step, token).
        """
        past, width = cache.shape[4], self.settings.width
        places = torch.arange(symbols.shape[1] + (0 if self.coverage else past), device=symbols.device)
        new_places = places[past:]
        future = (places > new_places[:, None]) * NEVER
        chosen = symbols[..., None] == torch.arange(inputs.shape[1], device=symbols.device)
        states = nn.functional.embedding(new_places, self.positions)
        if self.coverage:
            times, chosen = chosen.float().cumsum(1)[:, past:], chosen[:, past:]
            is_unwritten = times == 0 if symbol_padding is None else (times == 0) & (symbol_padding == 0)
            inputs, traits = inputs.split([width, _TRAITS], dim=-1)
            states = states + self.coverage.remaining(is_unwritten, traits)
        states = states + chosen.to(inputs.dtype) @ inputs
        caches = []
        for place, layer in enumerate(self.layers):
            states, layer_cache, attention = layer(states, cache[place], memory[place], future, token_padding)
            caches.append(layer_cache)
        states = self.norm(states)
        scores = (states @ outputs).float()
        if self.coverage:
            scores = scores + self.coverage.repeating(states, times)
        scores = scores if symbol_padding is None else scores + symbol_padding
        return scores.log_softmax(-1), torch.stack(caches), attention.mean(1)
