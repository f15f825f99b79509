"""The exact value of a tree."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from wordsums.errors import EquationError
from wordsums.expression.operators import LIST, NUMBER, OPERATORS
from wordsums.expression.tree import Name, Node, Number, Operation, Unknown, sort_of

BY_ZERO = "The equation divides by zero."

Unknowns = Mapping[str, Fraction]


def evaluate(node: Node, x: Fraction | None = None) -> Fraction:
    """A node's exact value as one number, with `x` in place of the unknown."""
    value = value_of(node, {} if x is None else {"x": x})
    if not isinstance(value, Fraction):
        raise EquationError("The answer is not one number.")
    return value


def value_of(node: Node, unknowns: Unknowns) -> Any:
    """What a node of any sort comes to: a `Fraction`, a tuple of them, an `Answer`, a name, an entry or a test."""
    if isinstance(node, Number):
        return node.value
    if isinstance(node, Name):
        return node.text
    if isinstance(node, Unknown):
        if node.letter not in unknowns:
            raise EquationError(f"The expression has no value until {node.letter} has one.")
        return unknowns[node.letter]
    operator = OPERATORS[node.operator]
    arguments = [value_of(argument, unknowns) for argument in node.arguments[: len(operator.takes)]]
    if operator.rest:
        arguments.append(_items(node, unknowns))
    try:
        value = operator.apply(*arguments)
    except ZeroDivisionError:
        raise EquationError(BY_ZERO) from None
    return Fraction(value) if operator.gives is NUMBER and isinstance(value, int) else value


def _items(node: Operation, unknowns: Unknowns) -> tuple[Any, ...]:
    items: list[Any] = []
    for argument in node.arguments[len(OPERATORS[node.operator].takes) :]:
        value = value_of(argument, unknowns)
        items += value if sort_of(argument) == LIST else [value]
    if not items and node.operator != "count":
        raise EquationError("The equation has an empty list.")
    return tuple(items)
