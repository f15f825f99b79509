"""Aligned problems to tensors."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from wordsums.expression import Number, Symbol, Traversal, to_symbols
from wordsums.expression.forms import equivalent_forms
from wordsums.hashing import fingerprint
from wordsums.inference.folder import POINTER
from wordsums.inference.inputs import NetworkInput, network_input
from wordsums.inference.roles import ROLES, roles_in
from wordsums.inference.vocabulary import START, SYMBOLS, finished
from wordsums.problem import Problem
from wordsums.text import read
from wordsums.training.networks.network import Model
from wordsums.training.parts import Batch

_ALSO_AS_CONSTANT = (Fraction(1), Fraction(2), Fraction(100))
"""An equation's 100 may be the percent's even when the text has a 100 of its own."""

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


def written(problem: Problem, traversals: Sequence[Traversal], most_forms: int) -> list[dict[Traversal, list[Symbol]]]:
    """The forms of a problem's label, each in every traversal."""
    if problem.equation is None:
        return [{order: [f"?{problem.refusal}"] for order in traversals}]
    return [
        {order: finished(to_symbols(form, order), order) for order in traversals}
        for form in equivalent_forms(problem.equation, most_forms)
    ]


class Examples:
    """Prepares aligned problems for one model."""

    def __init__(self, model: Model, most_forms: int) -> None:
        self._manifest, self._tokenizer, self._most_forms = model.manifest, model.tokenizer, most_forms
        self._vocabulary = model.manifest.vocabulary
        self._kept: dict[int, tuple[Problem, Example | None]] = {}

    def keep(self, problems: Sequence[Problem]) -> None:
        """Prepare these very objects once, for all later calls."""
        self._kept |= {id(problem): (problem, self._make(problem)) for problem in problems}

    def of(self, problems: Sequence[Problem]) -> list[Example]:
        """Examples of the problems that the model can read, and whose labels it can write."""
        made = (self._kept[id(p)][1] if id(p) in self._kept else self._make(p) for p in problems)
        return [example for example in made if example]

    def _make(self, problem: Problem) -> Example | None:
        reading, manifest, traversals = read(problem.text), self._manifest, self._manifest.decoder.traversals
        first = network_input(reading, self._tokenizer, manifest.input, traversals[0])
        inputs = dict.fromkeys(traversals, first)
        if manifest.input.task_token:
            inputs = {order: network_input(reading, self._tokenizer, manifest.input, order) for order in traversals}
        ids = {symbol: place for place, symbol in enumerate(self._vocabulary.symbols(first.operands))}
        right = {symbol: [ids[other] for other in self._alike(symbol, first.operands)] for symbol in ids}
        forms = [
            {order: [right[symbol] for symbol in symbols] for order, symbols in form.items()}
            for form in written(problem, traversals, self._most_forms)
            if all(len(s) <= manifest.decoder.most_symbols and ids.keys() >= set(s) for s in form.values())
        ]
        if not forms or len(first.ids) > manifest.most_tokens:
            return None
        return Example(problem, fingerprint(problem.text), first.operands, inputs, forms)

    def _alike(self, symbol: Symbol, operands: list[Number]) -> list[Symbol]:
        """Where the text repeats a value, a pointer is right at any of its occurrences."""
        if not isinstance(symbol, Number) or self._manifest.decoder.kind != POINTER:
            return [symbol]
        constant = [Number(symbol.value)] * (symbol.value in _ALSO_AS_CONSTANT)
        return [symbol, *(operand for operand in operands if operand.value == symbol.value), *constant]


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
