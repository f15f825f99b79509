"""MathEN's equation normalisation (Wang et al., 2018): one way to write each training label."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial, reduce

from wordsums.expression.normal import NormalForm, normal_form
from wordsums.expression.tree import Equation, Node, Number, Operation, binary, replace_numbers, rewrite, walk
from wordsums.problem import Problem


def normalise_labels(problems: Sequence[Problem]) -> list[Problem]:
    """Give each aligned problem the shortest template that equals its own, with sums and products in text order."""
    alike: defaultdict[NormalForm, list[Equation]] = defaultdict(list)
    for template in dict.fromkeys(_template(problem.equation) for problem in problems if problem.equation):
        alike[normal_form(template)].append(template)

    def normalised(equation: Equation) -> Equation:
        own = {_slot(number): number for number in equation.numbers}
        templates = alike[normal_form(_template(equation))]
        usable = [t for t in templates if all(number in own or number.index is None for number in t.numbers)]
        shortest = replace_numbers(min(usable, key=lambda t: len(t.operators)), lambda slot: own.get(slot, slot))
        return shortest.map_sides(lambda side: rewrite(side, _in_text_order))

    return [replace(problem, equation=problem.equation and normalised(problem.equation)) for problem in problems]


def _template(equation: Equation) -> Equation:
    return replace_numbers(equation, _slot)


def _slot(number: Number) -> Number:
    """A quantity as its place in the text, whatever its value."""
    return number if number.index is None else Number(Fraction(number.index), number.index)


def _in_text_order(node: Node) -> Node:
    if not isinstance(node, Operation) or node.operator not in ("+", "*"):
        return node
    return reduce(partial(binary, node.operator), sorted(_terms(node, node.operator), key=_first_place))


def _terms(node: Node, operator: str) -> list[Node]:
    if isinstance(node, Operation) and node.operator == operator:
        return [term for argument in node.arguments for term in _terms(argument, operator)]
    return [node]


def _first_place(node: Node) -> float:
    return min((n.index for n in walk(node) if isinstance(n, Number) and n.index is not None), default=math.inf)
