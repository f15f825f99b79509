"""Powers and roots that the text puts on a number, and that an equation has left off."""

import re
from fractions import Fraction

from wordsums.expression import Equation, Node, Number, Operation, replace_numbers
from wordsums.expression.tree import binary, walk
from wordsums.text import Reading

_POWER = re.compile(r" (?:squared|cubed)\b", re.IGNORECASE)
_POWER_BEFORE = re.compile(r"(?:\bthe (?:square|cube) of|^(?:square|cube)) $", re.IGNORECASE)
_ENDS_TERM = re.compile(r"$|[.,?]| (?:and|by|from|to|then)\b")
_GIVEN_TO_LETTER = re.compile(r"\b([a-z]) ?(?:=|is) ?$")
_EXPONENTS = {"²": 2, "^2": 2, " squared": 2, "³": 3, "^3": 3, " cubed": 3}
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
        if exponent := _exponent_of_letter(reading.plain, start, end):
            return binary("^", number, Number(exponent))
        if root := _ROOT.search(reading.plain, max(0, start - _LONGEST_ROOT), start):
            return Operation("sqrt" if root["sqrt"] else "cbrt", (number,))
        return number

    return replace_numbers(equation, as_written)


def _exponent_of_letter(text: str, start: int, end: int) -> Fraction | None:
    """The 2 of "4m² when m = 3" for the 3, if the number is a letter's value and the letter always has that power."""
    given = _GIVEN_TO_LETTER.search(text, max(0, start - _LONGEST_ROOT), start)
    if not given or not _ENDS_TERM.match(text, end):
        return None
    powers = "|".join(map(re.escape, _EXPONENTS))
    uses = re.findall(rf"(?<![A-Za-z]){given[1]}({powers})?(?![a-z\d])", f"{text[: given.start()]} {text[end:]}")
    exponents = {_EXPONENTS.get(use, 0) for use in uses}
    return Fraction(exponents.pop()) if len(exponents) == 1 else None
