"""Sense checks, and the evidence by which candidate answers are ranked."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from wordsums.expression import Equation, Operation, evaluate
from wordsums.expression.numerals import decimal_places
from wordsums.expression.tree import is_known_number
from wordsums.inference.backend import Floats
from wordsums.inference.roles import roles_in
from wordsums.text import Reading
from wordsums.text.alignment import unexplained_constants
from wordsums.text.asked import Asked

Evidence = dict[str, float]

DEFAULT_WEIGHTS: Evidence = {"decoder": 1, "negative": -6, "fractional_count": -4, "endless_decimal": -1.5}
"""The ranking of a model that has not been calibrated."""

_FAULTS = {
    "negative": "The best equation gives a negative amount.",
    "fractional_count": "The best equation gives a count that is not a whole number.",
}


def sense(value: Fraction, reading: Reading, asked: Asked) -> Evidence:
    """What is odd about a value as this problem's answer: 1 for each check that it fails."""
    is_whole = value.denominator == 1
    all_whole = all(operand.value.denominator == 1 for operand in reading.operands)
    places = decimal_places(value)
    return {
        "negative": value < 0 and not asked.may_be_negative,
        "fractional_count": not is_whole and asked.is_count and all_whole,
        "fraction_from_wholes": not is_whole and all_whole and not asked.wants_fraction,
        "endless_decimal": (places is None or (asked.is_money and places > 2)) and not asked.wants_fraction,
        "zero": value == 0,
        "repeats_a_given": any(operand.value == value for operand in reading.operands),
    }


def fault(evidence: Evidence) -> str | None:
    """Why an answer with this evidence cannot be right, if it cannot."""
    return next((reason for check, reason in _FAULTS.items() if evidence[check]), None)


def structure(equation: Equation, reading: Reading, asked: Asked, roles: Floats | None) -> Evidence:
    """How an equation uses the text's numbers."""
    numbers = equation.numbers
    used = {number.value.as_integer_ratio() for number in numbers if number.index is not None}
    amounts = {quantity.value.as_integer_ratio() for quantity in reading.quantities if quantity.kind == "amount"}
    operations = [node for node in equation.nodes() if isinstance(node, Operation)]
    values = [(node.operator, evaluate(node)) for node in operations if is_known_number(node)]
    return {
        "roles": 0 if roles is None else _log_likelihood(roles, roles_in(equation, reading.operands)),
        "unused": min(len(amounts - used), 3),
        "operations": len(operations),
        "constants": sum(number.index is None for number in numbers),
        "unexplained": min(len(unexplained_constants(equation, reading.body)), 2),
        "reuses": len(numbers) - len(set(numbers)),
        "negative_step": not asked.may_be_negative and any(value < 0 for _, value in values),
        "exact_division": any(operator == "/" and value.denominator == 1 for operator, value in values),
    }


def _log_likelihood(roles: Floats, fits: NDArray[np.bool_]) -> float:
    return float(np.logaddexp.reduce(np.where(fits, roles, -np.inf), axis=1).sum())


def shares(evidence: Sequence[Evidence], weights: Mapping[str, float]) -> list[float]:
    """Each candidate's share of belief: the softmax of its weighted evidence."""
    scores = np.array([sum(weight * item.get(name, 0) for name, weight in weights.items()) for item in evidence])
    return list(map(float, np.exp(scores - np.logaddexp.reduce(scores)))) if evidence else []
