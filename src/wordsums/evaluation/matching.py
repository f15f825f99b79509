"""When an answer or an equation counts as the label's."""

from fractions import Fraction

from wordsums.errors import EquationError, UnreadableError
from wordsums.expression import Equation
from wordsums.expression.normal import NormalForm, normal_form
from wordsums.expression.numerals import decimal_places
from wordsums.text import Reading, read
from wordsums.text.alignment import CONSTANTS, align

_RELATIVE = Fraction(1, 10_000)
_LEAST_ROUNDED_PLACES = 2


def same_value(answer: Fraction | None, expected: Fraction | None) -> bool:
    """Whether an answer is the label: exactly, as rounded to the label's two or more places, or within 1 in 10,000.

    Two different whole numbers are never the same, however large, and a missing value is the same as nothing.
    """
    if answer is None or expected is None:
        return False
    if answer.denominator == expected.denominator == 1:
        return answer == expected
    error, places = abs(answer - expected), decimal_places(expected) or 0
    return error <= _RELATIVE * abs(expected) or (places >= _LEAST_ROUNDED_PLACES and 2 * error * 10**places <= 1)


def same_equation(equation: Equation | None, expected: Equation | None, text: str) -> bool:
    """Whether two equations are algebraically equal over the text's quantities: `2 + 2` is not `2 * 2`."""
    if equation is None or expected is None:
        return False
    try:
        reading = read(text)
        return _form(equation, reading) == _form(expected, reading)
    except (EquationError, UnreadableError):
        return False


def _form(equation: Equation, reading: Reading) -> NormalForm:
    try:
        return normal_form(align(equation, reading))
    except EquationError:  # another system may know constants that ours does not
        return normal_form(align(equation, reading, [*CONSTANTS, *(number.value for number in equation.numbers)]))
