"""The evidence by which candidate answers are ranked."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from wordsums.expression import Equation, Number, Operation, evaluate
from wordsums.expression.tree import is_known_number
from wordsums.inference.backend import Floats
from wordsums.inference.roles import roles_in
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


def structure(
    equation: Equation, reading: Reading, asked: Asked, operands: Sequence[Number], roles: Floats | None
) -> Evidence:
    """How an equation uses the text's numbers. `roles` are the encoder's tags for the operands."""
    numbers = equation.numbers
    used = {number.value.as_integer_ratio() for number in numbers if number.index is not None}
    amounts = {quantity.value.as_integer_ratio() for quantity in reading.quantities if quantity.kind == "amount"}
    operations = [node for node in equation.nodes() if isinstance(node, Operation) and node.operator != ":"]
    values = [(node.operator, evaluate(node)) for node in operations if is_known_number(node)]
    return {
        "roles": 0 if roles is None else _log_likelihood(roles, roles_in(equation, operands)),
        "unused": min(len(amounts - used), 3),
        "operations": len(operations),
        "constants": sum(number.index is None for number in numbers),
        "unexplained": min(len(unexplained_constants(equation, reading.body)), 2),
        "reuses": len(numbers) - len(set(numbers)),
        "negative_step": not asked.may_be_negative and any(value < 0 for _, value in values),
        "not_arithmetic": not equation.is_arithmetic,
        "exact_division": any(operator == "/" and value.denominator == 1 for operator, value in values),
    }


def _log_likelihood(roles: Floats, fits: NDArray[np.bool_]) -> float:
    return float(np.logaddexp.reduce(np.where(fits, roles, -np.inf), axis=1).sum())


def shares(evidence: Sequence[Evidence], weights: Mapping[str, float]) -> list[float]:
    """Each candidate's share of belief: the softmax of its weighted evidence."""
    scores = np.array([sum(weight * item.get(name, 0) for name, weight in weights.items()) for item in evidence])
    return list(map(float, np.exp(scores - np.logaddexp.reduce(scores)))) if evidence else []
