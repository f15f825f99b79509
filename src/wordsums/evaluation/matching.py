"""When an equation counts as the label's."""

from wordsums.errors import EquationError, UnreadableError
from wordsums.expression import Equation
from wordsums.expression.normal import NormalForm, normal_form
from wordsums.text import Reading, read
from wordsums.text.alignment import CONSTANTS, align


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
