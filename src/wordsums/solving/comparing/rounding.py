"""Whether a typed number is ours, exactly or rounded, once the two are in one unit."""

import re
from fractions import Fraction

from wordsums.expression.matching import same_value
from wordsums.expression.numerals import decimal_places
from wordsums.solving.comparing.match import DIFFERS, SAME, Fit, Match, doubt
from wordsums.solving.comparing.target import Target
from wordsums.text.places import places_to_round_to
from wordsums.text.stated.amounts import StatedAmount
from wordsums.units.table import MONEY

_FLOAT_NOISE = Fraction(1, 10**12)
_COARSEST_ROUNDING = Fraction(1, 10)
_ROUNDED_ON_THE_WAY = Fraction(1, 100)
_ESTIMATES = re.compile(r"\b(?:estimat|approximate|roughly|about how)", re.IGNORECASE)
_ROUNDS = re.compile(r"\b(?:nearest|round(?:ed)?\b(?! trip))", re.IGNORECASE)
_CIRCLE = re.compile(r"\b(?:circle|circular|radius|diameter|circumference|pi)\b|π", re.IGNORECASE)


def is_exactly(amount: StatedAmount, value: Fraction) -> bool:
    """Whether a number is a value, but for the last digits of a spreadsheet's arithmetic."""
    is_long = (amount.places or 0) > 6
    return amount.value == value or (is_long and abs(amount.value - value) <= _FLOAT_NOISE * (abs(value) + 1000))


def is_left_to_estimate(target: Target) -> bool:
    """Whether the problem asks for an estimate, or for rounding that our equation does not do."""
    plain = target.wording.reading.plain
    if _ROUNDS.search(plain):
        return not _is_rounded(target)
    return bool(_ESTIMATES.search(plain))


def match_number(amount: StatedAmount, value: Fraction, target: Target) -> Match:
    """The fit of an amount's number to a value."""
    gap, step = abs(amount.value - value), _step_asked(target)
    if is_exactly(amount, value):
        is_unrounded = step and value % step
        return doubt("rounding", "is the exact value, but the problem asks for rounding.") if is_unrounded else SAME
    if gap <= amount.tolerance:
        return Match(Fit.CLOSE, "is within its tolerance.")
    if step and not amount.value % step and gap <= step / 2:
        return Match(Fit.CLOSE, "is rounded as the problem asks.")
    if _is_rounded(target):
        return DIFFERS
    places, own_places = amount.places, decimal_places(value)
    if places is None or gap >= Fraction(1, 10**places) or (own_places is not None and own_places <= places):
        is_inexact = own_places is None or _CIRCLE.search(target.wording.reading.plain)
        if is_inexact and gap <= min(_ROUNDED_ON_THE_WAY * abs(value), 1 + abs(value) / 1000):
            return doubt("inexact", "is close: a figure may have been rounded along the way.")
        return DIFFERS
    if 2 * gap > Fraction(1, 10**places):
        return doubt("rounding", "is the answer cut short or rounded up, not rounded to the nearest.")
    needs_no_rounding = own_places is not None and own_places <= 2 and (not places or target.unit == MONEY)
    if (needs_no_rounding or gap > _COARSEST_ROUNDING * abs(value)) and not is_left_to_estimate(target):
        return doubt("rounding", "fits only after rounding that the problem does not ask for.")
    is_fine = same_value(value, amount.value) or (places >= 2 and own_places is None)
    return Match(Fit.CLOSE, "is rounded.", None if is_fine and not target.wording.asked.wants_fraction else "rounding")


def _is_rounded(target: Target) -> bool:
    return not {"round", "places"}.isdisjoint(target.operators)


def _step_asked(target: Target) -> Fraction | None:
    """What the question says to round to, unless our equation has done that."""
    question = target.wording.question
    if _is_rounded(target):
        return None
    if re.search(r"\bnearest (?:cent|penny)\b", question) and target.unit == MONEY:
        return Fraction(1, 100)
    return next(iter(places_to_round_to(question)), None)
