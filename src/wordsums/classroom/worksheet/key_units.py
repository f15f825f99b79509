"""The unit of a key. Where the solver cannot tell it, the teacher's own key does."""

from collections.abc import Callable
from fractions import Fraction

from wordsums.solving.solution import Solution
from wordsums.solving.writing import written
from wordsums.text.asked import asked_for
from wordsums.text.stated.statement import read_statement
from wordsums.units.currencies import currencies_in
from wordsums.units.table import MONEY, american

_CENTS_IN_ONE = 100


def writer_like(key: str, solution: Solution) -> Callable[[Fraction], str] | None:
    """Writes other answers in the unit of a solution's key, if that has one and the solution has none."""
    amounts, reading = read_statement(key).amounts, solution.reading
    if solution.unit or not solution.answer or reading is None or not amounts or amounts[0].unit is None:
        return None
    unit, scale = amounts[0].unit, amounts[0].value / solution.answer
    if amounts[0].is_compound or not (scale == 1 or (unit == MONEY and scale * _CENTS_IN_ONE == 1)):
        return None
    names = [currency.name for currency in currencies_in(key)] if unit == MONEY else [american(unit.name), unit.symbol]
    name = next((name for name in names if name and (unit == MONEY or name in key.split())), unit.name)
    asked = asked_for(reading)
    return lambda answer: written(answer * scale, name, asked)
