"""The part that each of a text's numbers plays in an equation.

The encoder learns to tag roles directly, which teaches it sooner than the decoders alone can. In solving, the tags are
evidence for ranking candidates.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from wordsums.expression import Equation, Node, Number, Operation

ROLES = ("unused", "other", "+term", "-term", "+factor", "-factor", "+divisor", "-divisor")


def roles_in(equation: Equation, operands: Sequence[Number]) -> NDArray[np.bool_]:
    """For each operand and role, whether it fits the equation. Operands of equal value share their roles."""
    played = _played(equation.right, "+", "term") if equation.is_isolated else ((n, "other") for n in equation.numbers)
    roles = [(number.value.as_integer_ratio(), role) for number, role in played if number.index is not None]
    values = [operand.value.as_integer_ratio() for operand in operands]  # pairs compare much faster than fractions
    fits = np.zeros((len(operands), len(ROLES)), dtype=np.bool_)
    for row, value in enumerate(values):
        own = [role for other, role in roles if other == value]
        for role in own + ["unused"] * (len(own) < values.count(value)):
            fits[row, ROLES.index(role)] = True
    return fits


def _played(node: Node, sign: str, part: str) -> Iterator[tuple[Number, str]]:
    if isinstance(node, Number):
        yield node, part if part == "other" else sign + part
    elif isinstance(node, Operation):
        inverse = "factor" if part == "divisor" else "divisor"
        scale = "divisor" if part == "divisor" else "factor"
        contexts = {
            "+": [(sign, "term"), (sign, "term")],
            "-": [(sign, "term"), ("-" if sign == "+" else "+", "term")],
            "*": [(sign, scale), (sign, scale)],
            "/": [(sign, scale), (sign, inverse)],
            "floor": [(sign, part)],
            "ceil": [(sign, part)],
            "clock": [(sign, part)],
            "round": [(sign, part), (sign, "other")],
            "places": [(sign, part), (sign, "other")],
            "divmod": [(sign, scale), (sign, inverse)],
        }.get(node.operator, [(sign, "other")] * len(node.arguments))
        for argument, context in zip(node.arguments, contexts, strict=True):
            yield from _played(argument, *context)
