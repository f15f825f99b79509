"""Which way a list is put in order, and how many terms of a sequence are wanted."""

import re
from fractions import Fraction

from wordsums.expression import Equation, Number, Operation
from wordsums.text import Reading

_ENDS = {
    "ascending": "least|smallest|lowest|shortest|lightest|coldest|fewest|cheapest|small|low",
    "descending": "greatest|largest|biggest|highest|longest|tallest|heaviest|warmest|hottest|dearest|large|big|high",
}
_NAMES = {"ascending": "ascending|increasing", "descending": "descending|decreasing"}
_DIRECTIONS = {
    direction: re.compile(
        rf"\b(?:{_NAMES[direction]}) order\b|\b(?:{ends}) (?:to (?:the )?(?:most|{'|'.join(_ENDS.values())})|first)\b"
        rf"|\b(?:start|begin)\w* (?:with|from|at) the (?:{ends})\b",
        re.IGNORECASE,
    )
    for direction, ends in _ENDS.items()
}
_TURNED = re.compile(r"\b(?:revers|opposite|wrong|instead|not|deep|depth|owe)", re.IGNORECASE)
_BLANKS = re.compile(r"(?<=\d)(?:[,;]? ?___){2,}")
_ONE_BLANK = re.compile(r"\b(?:first|second|third|last|final)\b", re.IGNORECASE)


def with_direction(equation: Equation, reading: Reading) -> Equation:
    """An ordering that runs the way that the text says, if it says one way."""
    root = equation.right
    if not (isinstance(root, Operation) and root.operator in _DIRECTIONS) or _TURNED.search(reading.plain):
        return equation
    said = [direction for direction, pattern in _DIRECTIONS.items() if pattern.search(reading.plain)]
    return Equation(equation.left, Operation(said[0], root.arguments)) if len(said) == 1 else equation


def with_blanks(equation: Equation, reading: Reading) -> Equation:
    """As many next terms as there are blanks, if the text ends with a sequence and then two blanks or more."""
    root = equation.right
    if not (isinstance(root, Operation) and root.operator in ("next", "next_terms")):
        return equation
    blanks = _BLANKS.search(reading.plain)
    if not blanks or re.search(r"\w", reading.plain[blanks.end() :]) or _ONE_BLANK.search(reading.plain):
        return equation
    count, terms = Fraction(blanks[0].count("___")), root.arguments[root.operator == "next_terms" :]
    return Equation(equation.left, Operation("next_terms", (Number(count), *terms)))
