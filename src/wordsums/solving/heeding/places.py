"""The place that an equation rounds to, or takes a digit from."""

import re
from fractions import Fraction

from wordsums.expression import Equation, Node, Number, Operation, evaluate
from wordsums.expression.numerals import decimal_places
from wordsums.expression.tree import binary
from wordsums.text import Reading
from wordsums.text.places import places_named

_TAKES_PLACE = ("round", "places", "digit")
_OTHER_UNIT = re.compile(
    r"\bnearest (?:\S+ ){1,3}(?:of an?|cents|pence|paise|p)\b|\bnearest (?:half|quarter)", re.IGNORECASE
)


def with_named_place(equation: Equation, reading: Reading) -> Equation:
    """If the last step alone takes a place, and the text names just one, the equation with that one."""
    root = equation.right
    if not (isinstance(root, Operation) and root.operator in _TAKES_PLACE and equation.is_isolated):
        return equation
    if sum(operator in _TAKES_PLACE for operator in equation.operators) > 1:
        return equation
    text = reading.plain
    named = places_named(text)
    if len(set(named)) != 1 or _OTHER_UNIT.search(text) or len(named) < text.lower().count("nearest"):
        return equation
    place, (amount, own) = named[0], root.arguments
    decimals = Fraction(decimal_places(place) or 0)
    if evaluate(own) == (decimals if root.operator == "places" and place <= 1 else place):
        return equation
    if root.operator == "digit":
        return Equation(equation.left, binary("digit", amount, _constant(place)))
    rounded = binary("places", amount, Number(decimals)) if decimals else binary("round", amount, Number(place))
    return Equation(equation.left, rounded)


def _constant(place: Fraction) -> Node:
    return Number(place) if place >= 1 else binary("/", Number(Fraction(1)), Number(1 / place))
