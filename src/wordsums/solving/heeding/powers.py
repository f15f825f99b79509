"""Powers and roots that the text puts on a number, and that an equation has left off."""

import re
from fractions import Fraction

from wordsums.expression import Equation, Node, Number, Operation, replace_numbers
from wordsums.expression.tree import binary, walk
from wordsums.text import Reading

_POWER = re.compile(r" (?:squared|cubed)\b", re.IGNORECASE)
_POWER_BEFORE = re.compile(r"(?:\bthe (?:square|cube) of|^(?:square|cube)) $", re.IGNORECASE)
_ENDS_TERM = re.compile(r"$|[.,?]| (?:and|by|from|to|then)\b")
_ROOT = re.compile(r"(?:(?P<sqrt>√|\bsquare root of )|∛|\bcube root of )$", re.IGNORECASE)
_LONGEST_ROOT = len("square root of ")


def with_powers(equation: Equation, reading: Reading) -> Equation:
    """An aligned equation with `6 ^ 2` where it has the bare 6 of "6 squared", and `sqrt(49)` for that of "√49".

    A number that is already under a power or a root, or that is used twice as in `6 * 6`, stays as it is.
    """
    if not equation.is_arithmetic:
        return equation
    operations = [node for node in equation.nodes() if isinstance(node, Operation)]
    raised = [node for node in operations if node.operator in ("^", "sqrt", "cbrt")]
    settled = {below for node in raised for below in walk(node)}
    values = [number.value for number in equation.numbers]

    def as_written(number: Number) -> Node:
        if number.index is None or number in settled or values.count(number.value) > 1:
            return number
        start, end = reading.quantities[number.index].plain_span
        before = _ENDS_TERM.match(reading.plain, end) and _POWER_BEFORE.search(reading.plain, 0, start)
        if power := _POWER.match(reading.plain, end) or before:
            return binary("^", number, Number(Fraction(2 if "square" in power[0].lower() else 3)))
        if root := _ROOT.search(reading.plain, max(0, start - _LONGEST_ROOT), start):
            return Operation("sqrt" if root["sqrt"] else "cbrt", (number,))
        return number

    return replace_numbers(equation, as_written)
