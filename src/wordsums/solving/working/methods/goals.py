"""What the later steps say of a step's result, and how the result is then written."""

from fractions import Fraction
from typing import NamedTuple

from wordsums.solving.working.board import Board, unending
from wordsums.solving.working.story import Amount
from wordsums.solving.writing import rate_asked
from wordsums.text.measuring import UNMEASURED, Measure
from wordsums.units.table import MONEY, YEARS

_LARGEST_PLAIN_DENOMINATOR = 12


class Goal(NamedTuple):
    """What is known of a step's result from the steps that follow it."""

    measure: Measure | None = None
    label: str | None = None
    is_answer: bool = False
    is_factor: bool = False
    places: int | None = None
    """The decimal places to which it will be rounded."""


def outcome(board: Board, value: Fraction, inferred: Measure | None, goal: Goal) -> Amount:
    """A step's result, in the unit that the question needs there, or else in the one that its operands give it."""
    wanted = goal.measure
    if wanted and inferred and wanted.unit != inferred.unit and (inferred.unit or inferred.noun):
        board.has_misfit = True
    if not board.infers_units:
        inferred = None
    is_more_exact = inferred and inferred.noun and not goal.is_answer
    measure = wanted if wanted and not is_more_exact else inferred
    if measure and measure.unit == YEARS and board.is_year(value):
        measure = UNMEASURED
    return Amount(value, measure or UNMEASURED, is_obscure=measure is None)


def shown(board: Board, result: Amount, goal: Goal) -> str:
    """A result with its unit. One that is about to be rounded is a decimal, even if that never ends."""
    text, number = board.full(result), board.number(result)
    text += rate_asked(result.measure.name, board.story.asked) if goal.is_answer else ""
    is_unwieldy = not board.uses_fractions and result.value.denominator > _LARGEST_PLAIN_DENOMINATOR
    is_decimal = is_unwieldy or result.measure.unit == MONEY or board.story.asked.form == "decimal"
    if "/" in number and (goal.places is not None or (goal.is_answer and is_decimal)):
        places = max(3 if abs(result.value) >= 1 else 5, (goal.places or 0) + 1)
        digits = unending(result.value, places)
        is_exact = (result.value * 10**places).denominator == 1
        return text.replace(number.lstrip("−"), (digits.rstrip("…0") if is_exact else digits).lstrip("−"))
    return text
