"""What each operator asks of the units of its arguments. Of the other operators nothing is said."""

from fractions import Fraction
from math import isqrt

from wordsums.expression import Node, Number, Operation
from wordsums.expression.operators import COMPARISONS
from wordsums.units.scales import Scale

ALIKE = frozenset(
    {"+", "-", "=", "min", "max", "range", "sum", "mean", "median", "mode", "nearest", "ascending", "descending"}
    | {*COMPARISONS, "compare", "greatest", "least"}
)
"""Their arguments must be in one unit, which is also that of the result."""
ALIKE_IF_COMPARABLE = frozenset({"%", "divmod", "gcd", "lcm", "ratio"})
"""Their arguments must be in one unit if they measure the same thing."""
ROUNDING = frozenset({"floor", "ceil", "round", "places", "significant"})
KEEPS_UNIT = ROUNDING | {"abs"}
"""The result is in the unit of the first argument."""
HAS_NO_UNIT = frozenset({*COMPARISONS, "=", "compare", "greatest", "least", "ratio", "divmod", "clock"})
"""The result is not an amount."""


def amount_of(node: Node) -> Node:
    """An argument itself, or the amount of a `name: amount` entry."""
    return node.arguments[1] if isinstance(node, Operation) and node.operator == ":" else node


def power_of(scale: Scale, operation: Operation) -> Scale | None:
    """The scale of a square, a cube or a square root, unless it has none."""
    match operation:
        case Operation("^", (_, Number(exponent))) if exponent in (2, 3):
            return scale.to_the(int(exponent))
        case Operation("sqrt"):
            size = Fraction(isqrt(scale.size.numerator), isqrt(scale.size.denominator))
            root = Scale(tuple(power // 2 for power in scale.dimension), size)
            return root if root.to_the(2) == scale else None
    return None
