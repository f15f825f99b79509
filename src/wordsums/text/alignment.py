"""Tie each number of an equation to a quantity of its text, or to a listed constant."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from wordsums.errors import EquationError
from wordsums.expression import Equation, Node, Number, Operation, format_number, replace_numbers
from wordsums.expression.tree import binary, rewrite
from wordsums.text import Reading
from wordsums.units.constants import is_implied

CONSTANTS: tuple[Fraction, ...] = (
    *map(Fraction, (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 16, 20, 24, 25, 30, 36, 50, 52, 60, 90, 100)),
    *map(Fraction, (180, 360, 365, 1000, 2000, 3600, 5280)),
    Fraction("3.14"),
)
_ONE, _HUNDRED = Number(Fraction(1)), Number(Fraction(100))
_ROUNDED_FRACTION = Fraction(1, 1000)


def align(equation: Equation, reading: Reading, constants: Sequence[Fraction] = CONSTANTS) -> Equation:
    """The same equation with `Number.index` set wherever the text gives the number.

    Numbers are respelt as the text has them: 0.25 becomes 25 / 100 beside "25%", and `/ 2` becomes `* 1/2` beside
    "half". A value that the text repeats takes its occurrences in order. Raises `EquationError` if a number is
    neither in the text nor a constant.
    """
    places: dict[Fraction, list[Number]] = {}
    for operand in sorted(reading.operands, key=lambda n: reading.quantities[n.index or 0].kind != "amount"):
        places.setdefault(operand.value, []).append(operand)
    respelling = _Respelling(places, reading, constants)
    uses: Counter[Fraction] = Counter()

    def place(number: Number) -> Node:
        if candidates := places.get(number.value):
            uses[number.value] += 1
            return candidates[min(uses[number.value], len(candidates)) - 1]
        if number.value in constants:
            return Number(number.value)
        raise EquationError(f"The equation's {format_number(number.value)} is neither in the text nor a constant.")

    equation = equation.map_sides(lambda side: rewrite(side, respelling.operation))
    return replace_numbers(replace_numbers(equation, respelling.number), place)


class _Respelling:
    def __init__(self, given: dict[Fraction, list[Number]], reading: Reading, constants: Sequence[Fraction]) -> None:
        self._given = given
        self._percents = {quantity.value for quantity in reading.quantities if quantity.is_percent}
        self._dozens = {quantity.value / 12 for quantity in reading.quantities if "dozen" in quantity.text.lower()}
        self._constants = constants

    def operation(self, node: Node) -> Node:
        match node:
            case Operation("/", (Number(top), Number(bottom))) if self._is_given_fraction(top, bottom):
                return Number(top / bottom)
            case Operation("/", (Operation("*", (rest, Number(top))), Number(bottom))) | Operation(
                "*", (Operation("/", (rest, Number(bottom))), Number(top))
            ) if self._is_given_fraction(top, bottom):
                return binary("*", rest, Number(top / bottom))
            case Operation("/", (rest, Number(bottom))) if self._is_given_fraction(Fraction(1), bottom):
                return binary("*", rest, Number(1 / bottom))
            case Operation("*", (Number(count), Number(size))) if size == 12 and self._is_in_dozens(count):
                return Number(count * size)
            case Operation("*", (rest, Number(factor))) if self._is_divisor(factor):
                return binary("/", rest, Number(1 / factor))
            case Operation("*", (Number(factor), rest)) if self._is_divisor(factor):
                return binary("/", rest, Number(1 / factor))
        return node

    def number(self, number: Number) -> Node:
        value = number.value
        if value in self._given or value in self._constants:
            return number
        if self._is_in_dozens(value):
            return binary("/", Number(value * 12), Number(Fraction(12)))
        if value * 100 in self._given:
            return binary("/", Number(value * 100), _HUNDRED)
        if (change := abs(value - 1) * 100) in self._percents:
            return binary("+" if value > 1 else "-", _ONE, binary("/", Number(change), _HUNDRED))
        for given, (first, *_) in self._given.items():
            if first.as_fraction and abs(given - value) < _ROUNDED_FRACTION:
                return first
        if value * 100 in (1, 5, 10, 25):  # coins
            return binary("/", Number(value * 100), _HUNDRED)
        if 0 < value < 1 and 1 - value in self._given:
            return binary("-", _ONE, Number(1 - value))
        if number.as_fraction or value == Fraction(1, 2):
            return binary("/", Number(Fraction(value.numerator)), Number(Fraction(value.denominator)))
        return number

    def _is_given_fraction(self, top: Fraction, bottom: Fraction) -> bool:
        is_spelt_out = bottom in self._given and (top == 1 or top in self._given)
        return bool(bottom) and not is_spelt_out and any(n.as_fraction for n in self._given.get(top / bottom, ()))

    def _is_in_dozens(self, count: Fraction) -> bool:
        return count in self._dozens and count not in self._given

    def _is_divisor(self, factor: Fraction) -> bool:
        is_in_text = factor in self._given or (factor * 100 in self._given and factor * 100 != 1)
        return not is_in_text and factor in (Fraction(1, 2), Fraction(1, 100), Fraction(1, 1000))


def unexplained_constants(equation: Equation, text: str) -> set[Fraction]:
    """The constants of an aligned equation for which the text gives no reason."""
    constants = {number.value for number in equation.numbers if number.index is None}
    return {constant for constant in constants if not is_implied(constant, text)}
