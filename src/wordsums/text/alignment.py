"""Tie each number of an equation to a quantity of its text, or to a listed constant."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from wordsums.errors import EquationError
from wordsums.expression import Equation, Name, Node, Number, Operation, format_number, replace_numbers
from wordsums.expression.functions.times import DAY, HALF_DAY
from wordsums.expression.printing import format_symbol
from wordsums.expression.tree import binary, rewrite
from wordsums.text import Reading
from wordsums.text.markup import to_plain
from wordsums.units.constants import is_implied

CONSTANTS: tuple[Fraction, ...] = (
    *map(Fraction, (*range(13), 14, 15, 16, 20, 24, 25, 28, 29, 30, 31, 36, 40, 45, 50, 52, 60, 70, 80, 90, 100)),
    *map(Fraction, (144, 180, 270, 360, 365, 366, 540, 720, 1000, 1760, 2000, 3600, 5280, 10**4, 10**5, 10**6)),
    Fraction("3.14"),
)
_ZERO, _ONE, _HUNDRED = Number(Fraction(0)), Number(Fraction(1)), Number(Fraction(100))
_ROUNDED_FRACTION = Fraction(1, 1000)


def align(equation: Equation, reading: Reading, constants: Sequence[Fraction] = CONSTANTS) -> Equation:
    """The same equation with `Number.index` set wherever the text gives the number.

    Numbers are respelt as the text has them: 0.25 becomes 25 / 100 beside "25%", and `/ 2` becomes `* 1/2` beside
    "half". A value that the text repeats takes its occurrences in order. Raises `EquationError` if a number is
    neither in the text nor a constant, or a name or a clock time is not in the text.
    """
    for node in equation.nodes():
        if isinstance(node, Name) and not span_of(node, reading):
            raise EquationError(f"The equation's {format_symbol(node)} is not in the text.")
    places: dict[Fraction, list[Number]] = {}
    for operand in sorted(reading.operands, key=lambda n: reading.quantities[n.index or 0].kind != "amount"):
        places.setdefault(operand.value, []).append(operand)
    respelling = _Respelling(places, reading, constants)
    uses: Counter[Fraction] = Counter()

    def place(number: Number) -> Node:
        if number.is_time:
            return _time(number, reading)
        if candidates := places.get(number.value):
            uses[number.value] += 1
            return candidates[min(uses[number.value], len(candidates)) - 1]
        if number.value in constants:
            return Number(number.value)
        if days := [day for day in reading.all_operands if day.value == number.value and not day.is_time]:
            return days[0]
        raise EquationError(f"The equation's {format_number(number.value)} is neither in the text nor a constant.")

    equation = equation.map_sides(lambda side: rewrite(side, respelling.operation))
    return replace_numbers(replace_numbers(equation, respelling.number), place)


def span_of(name: Name, reading: Reading) -> tuple[int, int] | None:
    """Where a name first stands in the plain text, as whole words. Other capitals will do if its own are not there."""
    pattern = rf"(?<!\w){re.escape(to_plain(name.text).text)}(?!\w)"
    for flags in (re.NOFLAG, re.IGNORECASE):
        if found := re.compile(pattern, flags).search(reading.plain, reading.body_start):
            return found.span()
    return None


def _time(number: Number, reading: Reading) -> Number:
    """The text's own time. A label may settle am or pm where the text leaves it open, or the other way about."""
    for turn in (DAY, HALF_DAY):
        for time in reading.all_operands:
            if time.is_time and (time.value - number.value) % turn == 0:
                return time
    raise EquationError(f"The equation's {format_symbol(number)} is not in the text.")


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
        if number.is_time or value in self._given or value in self._constants:
            return number
        if value < 0:
            return binary("-", _ZERO, self.number(replace(number, value=-value)))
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
