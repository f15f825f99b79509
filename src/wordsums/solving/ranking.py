"""The evidence by which candidate answers are ranked."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from wordsums.expression import Equation, Number, Operation, evaluate
from wordsums.expression.numerals import decimal_places
from wordsums.expression.shapes import shape_of
from wordsums.expression.tree import is_known_number
from wordsums.inference.backend import Floats
from wordsums.inference.roles import roles_in
from wordsums.inference.skimmer import RARE
from wordsums.solving.sense import Evidence
from wordsums.text import Reading
from wordsums.text.alignment import unexplained_constants
from wordsums.text.asked import Asked

DEFAULT_WEIGHTS: Evidence = {
    "decoder": 1,
    "negative": -6,
    "fractional_count": -4,
    "endless_decimal": -1.5,
    "wrong_kind": -4,
    "unlike_units": -3,
    "wrong_dimension": -3,
    "not_rounded": -2,
    "no_option_fits": -3,
}
"""The ranking of a model that has not been calibrated, and the weight of any check that is newer than a calibration."""

USUAL_SHAPE, USUAL_REFUSAL = -1.5, 0.01
"""A model with no skimmer starts its calibration from the shipped one's, and is then as if all were as usual."""


def structure(
    equation: Equation, reading: Reading, asked: Asked, operands: Sequence[Number], roles: Floats | None
) -> Evidence:
    """How an equation uses the text's numbers. `roles` are the encoder's tags for the operands."""
    numbers = equation.numbers
    operations = [node for node in equation.nodes() if isinstance(node, Operation) and node.operator != ":"]
    values = {node: evaluate(node) for node in operations if is_known_number(node)}
    steps = [value for node, value in values.items() if node is not equation.right]
    return {
        "roles": 0 if roles is None else _log_likelihood(roles, roles_in(equation, operands)),
        **_left_out(numbers, reading, asked),
        "operations": len(operations),
        "constants": sum(number.index is None for number in numbers),
        "unexplained": min(len(unexplained_constants(equation, reading.body)), 2),
        "reuses": len(numbers) - len(set(numbers)),
        "idle_step": any(_is_idle(node, value) for node, value in values.items()),
        "negative_step": not asked.may_be_negative and any(value < 0 for value in values.values()),
        "endless_step": not asked.wants_fraction and any(decimal_places(value) is None for value in steps),
        "exact_division": any(node.operator == "/" and value.denominator == 1 for node, value in values.items()),
        "not_arithmetic": not equation.is_arithmetic,
        "has_unknown": not equation.is_isolated,
        "time_as_amount": any(n.is_time for n in numbers) and {"clock", "until"}.isdisjoint(equation.operators),
    }


def expectedness(equations: Sequence[Equation], expected: Mapping[str, float]) -> Evidence:
    """How far the skimmer expects the shapes of the equations that give one answer. 0 is usual for a right one."""
    if not expected:
        return {}
    common = expected.keys() & set(map(shape_of, equations))
    log_probability = np.logaddexp.reduce([expected[shape] for shape in sorted(common) or [RARE]])
    return {"shape": float(log_probability) - USUAL_SHAPE, "rare_shape": not common}


def expected_refusal(expected: Mapping[str, float]) -> float:
    """The skimmer's chance that a problem has no answer."""
    refusals = [math.exp(log_probability) for shape, log_probability in expected.items() if shape.startswith("?")]
    return sum(refusals) or USUAL_REFUSAL


def _left_out(numbers: Sequence[Number], reading: Reading, asked: Asked) -> Evidence:
    """The amounts that an equation does not use. Those in the question, or like a used one, are seldom unneeded."""
    values = {number.value.as_integer_ratio() for number in numbers if number.index is not None}
    amounts = [quantity for quantity in reading.quantities if quantity.kind == "amount"]
    unused = {key: q for q in amounts if (key := q.value.as_integer_ratio()) not in values}.values()
    measures = {q.measure.unit for q in amounts if q.value.as_integer_ratio() in values} - {None}
    return {
        "unused": min(len(unused), 3),
        "unused_in_digits": any(q.style in ("digits", "fraction") for q in unused),
        "unused_in_question": any(asked.start <= q.plain_span[0] and q.value != 1 for q in unused),
        "unused_alike": any(q.measure.unit in measures for q in unused),
    }


def _is_idle(node: Operation, value: Fraction) -> bool:
    """Whether a step undoes itself, as `a - a` and `a * b / b` do."""
    if node.operator not in ("+", "-", "*", "/"):
        return False
    left, right = node.arguments
    if left == right:
        return node.operator in ("-", "/")
    inner = [part for side in (left, right) if isinstance(side, Operation) for part in side.arguments]
    return any(isinstance(part, Number) and part.value == value for part in inner) and (left in inner or right in inner)


def _log_likelihood(roles: Floats, fits: NDArray[np.bool_]) -> float:
    return float(np.logaddexp.reduce(np.where(fits, roles, -np.inf), axis=1).sum())


def shares(evidence: Sequence[Evidence], weights: Mapping[str, float]) -> list[float]:
    """Each candidate's share of belief: the softmax of its weighted evidence."""
    scores = np.array([sum(weight * item.get(name, 0) for name, weight in weights.items()) for item in evidence])
    return list(map(float, np.exp(scores - np.logaddexp.reduce(scores)))) if evidence else []
