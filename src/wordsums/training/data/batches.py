"""Aligned problems to tensors."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from wordsums.errors import EquationError
from wordsums.expression import Number, Traversal
from wordsums.expression.forms import equivalent_forms
from wordsums.expression.operators import THROUGH
from wordsums.hashing import fingerprint
from wordsums.inference.folder import POINTER
from wordsums.inference.inputs import NetworkInput, network_input, reader
from wordsums.inference.notation import Notation
from wordsums.inference.roles import ROLES, roles_in
from wordsums.inference.vocabulary import START, SYMBOLS, Written
from wordsums.problem import Problem
from wordsums.training.networks.network import Model
from wordsums.training.parts import Batch

_ALSO_AS_CONSTANT = (Fraction(1), Fraction(2), Fraction(100))
"""An equation's 100 may be the percent's even when the text has a 100 of its own."""

log = logging.getLogger(__name__)

Label = list[list[int]]
"""For each step, the ids of the symbols that are right. The first is the one to feed back."""


@dataclass(frozen=True)
class Example:
    """A problem as the encoder takes it, with every way to write its label that counts as right."""

    problem: Problem
    fingerprint: int
    operands: list[Number]
    inputs: dict[Traversal, NetworkInput]
    """All the same, unless a task token names the traversal."""
    forms: list[dict[Traversal, Label]]


class Examples:
    """Prepares aligned problems for one model."""

    def __init__(self, model: Model, most_forms: int) -> None:
        self._manifest, self._tokenizer, self._most_forms = model.manifest, model.tokenizer, most_forms
        self._vocabulary = model.manifest.vocabulary
        self._kept: dict[int, tuple[Problem, Example | None]] = {}
        self._has_warned = False

    def keep(self, problems: Sequence[Problem]) -> None:
        """Prepare these very objects once, for all later calls."""
        self._kept |= {id(problem): (problem, self._make(problem)) for problem in problems}

    def of(self, problems: Sequence[Problem]) -> list[Example]:
        """Examples of the problems that the model can read, and whose labels it can write."""
        made = (self._kept[id(p)][1] if id(p) in self._kept else self._make(p) for p in problems)
        return [example for example in made if example]

    def _make(self, problem: Problem) -> Example | None:
        manifest, traversals = self._manifest, self._manifest.decoder.traversals
        reading = reader(manifest.input)(problem.text)
        first = network_input(reading, self._tokenizer, manifest.input, traversals[0])
        inputs = dict.fromkeys(traversals, first)
        if manifest.input.task_token:
            inputs = {order: network_input(reading, self._tokenizer, manifest.input, order) for order in traversals}
        forms = list(self._forms(problem, Notation(self._vocabulary, first, reading), first.operands))
        if not forms or manifest.too_large(len(first.ids), len(first.operands)):
            if not self._has_warned:
                log.warning(
                    "Rows that are too long, or that the model has no symbols for, are left out: %r",
                    problem.text,
                )
            self._has_warned = True
            return None
        return Example(problem, fingerprint(problem.text), first.operands, inputs, forms)

    def _forms(self, problem: Problem, notation: Notation, operands: list[Number]) -> Iterator[dict[Traversal, Label]]:
        decoder = self._manifest.decoder
        if problem.equation is None:
            if (refusal := notation.ids.get(f"?{problem.refusal}")) is not None:
                yield {order: [[refusal]] for order in decoder.traversals}
            return
        for form in equivalent_forms(problem.equation, self._most_forms):
            try:
                written = {order: notation.write(form, order) for order in decoder.traversals}
            except EquationError:
                continue
            if all(len(symbols) <= decoder.most_symbols for symbols in written.values()):
                yield {order: self._label(symbols, notation, operands) for order, symbols in written.items()}

    def _label(self, symbols: list[Written], notation: Notation, operands: list[Number]) -> Label:
        """Where the text repeats a value, a pointer is right at any of its occurrences, unless it ends a run."""
        is_exact = THROUGH in symbols or self._manifest.decoder.kind != POINTER
        alike = [[symbol] if is_exact else _alike(symbol, operands) for symbol in symbols]
        return [[notation.ids[symbol] for symbol in right if symbol in notation.ids] for right in alike]


def _alike(symbol: Written, operands: list[Number]) -> list[Written]:
    if not isinstance(symbol, Number):
        return [symbol]
    equal = [operand for operand in operands if (operand.value, operand.is_time) == (symbol.value, symbol.is_time)]
    constant = [Number(symbol.value)] if symbol.value in _ALSO_AS_CONSTANT and not symbol.is_time else []
    return [symbol, *equal, *constant]


def encoder_batch(problems: Sequence[NetworkInput], pad_id: int, device: torch.device | str) -> Batch:
    """Problems side by side."""
    lengths = np.array([len(problem.ids) for problem in problems])
    mask = np.arange(lengths.max()) < lengths[:, None]
    ids = np.full(mask.shape, pad_id, dtype=np.int64)
    ids[mask] = np.concatenate([problem.ids for problem in problems])
    pooling = np.zeros((len(problems), max(len(problem.operands) for problem in problems), lengths.max()), np.float32)
    for weights, problem in zip(pooling, problems, strict=True):
        weights[: len(problem.operands), : len(problem.ids)] = problem.pooling
    tensors = [torch.from_numpy(array).to(device) for array in (ids, mask, pooling)]
    return Batch(tensors[0], tensors[1], tensors[2], problems)


def padded(label: Label, first_word: int, padding: int) -> Label:
    """A label's ids in a batch, where the pointers at words come after `padding` more operands."""
    return [[symbol + padding if symbol >= first_word else symbol for symbol in right] for right in label]


def decoder_batch(labels: Sequence[Label], symbols: int) -> tuple[Tensor, Tensor]:
    """The symbols fed (row, step), and those that are right next (row, step, symbol). Padding has nothing right."""
    fed = np.full((len(labels), max(map(len, labels))), SYMBOLS.index(START), dtype=np.int64)
    for row, label in zip(fed, labels, strict=True):
        row[1 : len(label)] = [ids[0] for ids in label[:-1]]
    places = [(row, step, i) for row, label in enumerate(labels) for step, ids in enumerate(label) for i in ids]
    right = np.zeros((*fed.shape, symbols), dtype=np.bool_)
    right[tuple(zip(*places, strict=True))] = True
    return torch.from_numpy(fed), torch.from_numpy(right)


def role_batch(examples: Sequence[Example]) -> Tensor:
    """The roles that are right (batch, operand, role). For padding and refusals, all of them are."""
    rows = [
        torch.from_numpy(roles_in(example.problem.equation, example.operands))
        if example.problem.equation
        else torch.ones(len(example.operands), len(ROLES), dtype=torch.bool)
        for example in examples
    ]
    return pad_sequence(rows, batch_first=True, padding_value=True)
