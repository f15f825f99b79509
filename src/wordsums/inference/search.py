"""Beam search under a grammar, and the scoring of given sequences. NumPy alone."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from wordsums.expression import Number, Traversal
from wordsums.inference.backend import Backend, Floats
from wordsums.inference.grammar import Grammar, Place
from wordsums.inference.vocabulary import START, Written

BEAM_WIDTH = 10
HOPELESS = 6.0
"""A sequence this far below the best finished one, in nats, is given up."""


class Hypothesis(NamedTuple):
    """A finished sequence."""

    symbols: list[Written]
    log_probability: float


class Search:
    """Runs a back end's decoders over one problem's symbols.

    With `pools`, symbols of equal value, such as two 5s in the text, share their probability and one place in the beam.
    """

    def __init__(self, backend: Backend, symbols: Sequence[Written], most_symbols: int, *, pools: bool = True) -> None:
        self._backend = backend
        self._most_symbols = most_symbols
        self._symbols = symbols
        self._ids = {symbol: place for place, symbol in enumerate(symbols)}
        alike: dict[tuple[int, int, bool], list[int]] = {}
        for place, symbol in enumerate(symbols):
            if isinstance(symbol, Number):
                alike.setdefault((*symbol.value.as_integer_ratio(), symbol.is_time), []).append(place)
        self._alike = [places for places in alike.values() if pools and len(places) > 1]

    def beam(self, state: Any, traversal: Traversal, width: int = BEAM_WIDTH) -> list[Hypothesis]:
        """The likeliest well-formed sequences, best first."""
        grammar = Grammar(traversal, self._symbols)
        alive: list[tuple[list[int], Place]] = [([self._ids[START]], Place())]
        totals, parents = np.zeros(1), np.zeros(1, dtype=np.int64)
        finished: list[Hypothesis] = []
        floor = -np.inf
        for _ in range(self._most_symbols):
            step = self._backend.step(state, parents, np.array([ids[-1:] for ids, _ in alive], dtype=np.int64))
            allowed = grammar.allowed([place for _, place in alive])
            scores = np.where(allowed, totals[:, None] + self._pooled(step.log_probabilities[:, 0], -np.inf), -np.inf)
            going_on: list[tuple[int, float, list[int], Place]] = []
            for choice in np.argsort(-scores, axis=None, kind="stable")[:width].tolist():
                parent, symbol = divmod(choice, len(self._symbols))
                if (score := float(scores[parent, symbol])) <= floor:
                    break
                ids, place = [*alive[parent][0], symbol], grammar.advance(alive[parent][1], symbol)
                if place.is_finished:
                    finished.append(Hypothesis([self._symbols[i] for i in ids[1:]], score))
                    floor = max(floor, score - HOPELESS)
                else:
                    going_on.append((parent, score, ids, place))
            finished.sort(key=lambda hypothesis: -hypothesis.log_probability)
            floor = max([floor, *(hypothesis.log_probability for hypothesis in finished[width - 1 :])])
            if not (going_on := [entry for entry in going_on if entry[1] > floor]):
                break
            state, alive = step.state, [(ids, place) for _, _, ids, place in going_on]
            parents, totals = np.array([e[0] for e in going_on], dtype=np.int64), np.array([e[1] for e in going_on])
        return [hypothesis for hypothesis in finished[:width] if hypothesis.log_probability >= floor]

    def score(self, state: Any, sequences: Sequence[Sequence[Written]]) -> list[float]:
        """The log-probability of each sequence, in one pass. Symbols past a decoder's limit are not scored."""
        sequences = [sequence[: self._most_symbols] for sequence in sequences]
        ids = np.full((len(sequences), 1 + max(map(len, sequences))), self._ids[START], dtype=np.int64)
        for row, sequence in zip(ids, sequences, strict=True):
            row[1 : 1 + len(sequence)] = [self._ids[symbol] for symbol in sequence]
        step = self._backend.step(state, np.zeros(len(ids), dtype=np.int64), ids[:, :-1])
        chosen = np.take_along_axis(self._pooled(step.log_probabilities), ids[:, 1:, None], axis=-1)[..., 0]
        return [float(row[: len(sequence)].sum()) for row, sequence in zip(chosen, sequences, strict=True)]

    def _pooled(self, log_probabilities: Floats, for_others: float | None = None) -> Floats:
        """Give symbols of equal value their total; with `for_others`, only the likeliest of them gets it."""
        pooled = log_probabilities.copy()
        for places in self._alike:
            own = log_probabilities[..., places]
            total = np.logaddexp.reduce(own, axis=-1, keepdims=True)
            is_likeliest = np.arange(len(places)) == own.argmax(axis=-1, keepdims=True)
            pooled[..., places] = total if for_others is None else np.where(is_likeliest, total, for_others)
        return pooled
