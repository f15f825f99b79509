"""Where a decoder looked in the text while it wrote an equation."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from wordsums.errors import UsageError
from wordsums.expression import Equation
from wordsums.expression.printing import format_symbol
from wordsums.inference.backend import Floats, Step
from wordsums.inference.notation import Notation
from wordsums.inference.vocabulary import END, START, Word
from wordsums.solving.proposer import Proposer
from wordsums.text import Reading

_WORD = re.compile(r"[<\[]\w+[>\]]|\w+(?:['’]\w+|[.,/]\d+)*|\S")


@dataclass(frozen=True)
class HeatMap:
    """The words as the network read them, the symbols as it wrote them, and each symbol's attention to each word."""

    words: list[str]
    symbols: list[str]
    weights: Floats  # (symbol, word)

    @property
    def shades(self) -> Floats:
        """The weights, as shares of the largest in their row."""
        shades: Floats = self.weights / self.weights.max(axis=1, keepdims=True).clip(1e-9)
        return shades

    def to_json(self) -> dict[str, Any]:
        """Its JSON form."""
        return {"words": self.words, "symbols": self.symbols, "weights": self.weights.astype(float).round(4).tolist()}


def heat_map(proposer: Proposer, reading: Reading, equation: Equation, top_heads: int | None = None) -> HeatMap | None:
    """Feed an equation to the decoder that searches. A decoder without attention has no map."""
    problem = proposer.input(reading)
    traversal, state = next(iter(proposer.backend.start(problem).states.items()))
    notation = Notation(proposer.manifest.vocabulary, problem, reading)
    symbols = [symbol for symbol in notation.write(equation, traversal) if symbol != END]
    fed = [[notation.ids[START], *(notation.ids[symbol] for symbol in symbols[:-1])]]
    step = proposer.backend.step(state, np.zeros(1, dtype=np.int64), np.array(fed, dtype=np.int64), attention=True)
    if step.attention is None:
        return None
    words, membership = _words(problem.ids.tolist(), proposer.tokenizer)
    names = [reading.plain[slice(*s.span or (0, 0))] if isinstance(s, Word) else format_symbol(s) for s in symbols]
    weights = _of_top_heads(step, top_heads) if top_heads else step.attention[0]
    return HeatMap(words, names, weights @ membership)


def _of_top_heads(step: Step, count: int) -> Floats:
    if step.heads is None:
        raise UsageError("Top heads need a model with a `transformer` decoder. This one gives only a single map.")
    weights: Floats = np.sort(step.heads[0], axis=1)[:, -count:].mean(axis=1)
    return weights


def _words(ids: list[int], tokenizer: Tokenizer) -> tuple[list[str], Floats]:
    """The words, and which of them each token is part of (token, word). Start and end marks are part of none."""
    marks = tokenizer.encode("").ids
    places = [place for place, token in enumerate(ids) if token not in marks]
    texts = [
        tokenizer.decode([ids[place] for place in places[: count + 1]], skip_special_tokens=False)
        for count in range(len(places))
    ]
    words = list(_WORD.finditer(texts[-1]))
    owners = np.searchsorted([word.start() for word in words], [len(text) for text in texts]) - 1
    membership = np.zeros((len(ids), len(words)), dtype=np.float32)
    membership[places, owners.clip(0)] = 1
    return [word[0] for word in words], membership
