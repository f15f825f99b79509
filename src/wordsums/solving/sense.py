"""Sense checks: what is odd about an answer, and which oddities rule it out."""

import re
from collections.abc import Mapping

from wordsums.expression import Answer, Equation, Number, Operation
from wordsums.expression.answer import AnswerKind
from wordsums.expression.functions.times import DAY, HALF_DAY, until
from wordsums.expression.numerals import decimal_places
from wordsums.solving import reasons
from wordsums.solving.reasons import Reason
from wordsums.solving.stock import is_impossible
from wordsums.text import Reading
from wordsums.text.asked import Asked

Evidence = dict[str, float]

_FAULTS = {
    "overdrawn": reasons.OVERDRAWN,
    "wrong_kind": reasons.WRONG_KIND,
    "negative": reasons.NEGATIVE,
    "fractional_count": reasons.FRACTIONAL_COUNT,
    "unlike_units": reasons.UNLIKE_UNITS,
    "wrong_dimension": reasons.WRONG_DIMENSION,
    "not_rounded": reasons.NOT_ROUNDED,
    "unclear_time": reasons.UNCLEAR_TIME,
    "two_roots": reasons.TWO_ROOTS,
    "no_option_fits": reasons.NO_OPTION_FITS,
}
_ROUNDING = {"round", "places", "significant", "nearest", "floor", "ceil"}
_CLAUSE = r"(?:^|, )"
_KINDS_ASKED: list[tuple[re.Pattern[str], tuple[AnswerKind, ...]]] = [
    (re.compile(pattern, re.IGNORECASE), kinds)
    for pattern, kinds in list[tuple[str, tuple[AnswerKind, ...]]](
        [
            (rf"{_CLAUSE}(?:by )?how (?:many|much|long|far|old)\b", ("number", "list", "quotient_remainder")),
            (r"\bhow\b|\bfind\b|___", ()),
            (r"\bwhat time (?:is|was|will|would|did|does|do|should|must)\b", ("time",)),
            (r"\b(?:what|which) day of the week\b", ("choice",)),
            (r"\bwhat\b|\bwhich\b", ()),
            (rf"{_CLAUSE}(?:who|whose)\b", ("choice",)),
            (
                rf"{_CLAUSE}(?:does|do|did|is|are|was|were|can|will|would|has|have) (?!you\b)[^,]*\?",
                ("yes_no", "choice"),
            ),
        ]
    )
]
"""The first pattern that a question holds gives the kinds of answer that it can have. With none listed, it is open."""


def sense(answer: Answer, equation: Equation, reading: Reading, asked: Asked) -> Evidence:
    """What is odd about an aligned equation's answer to this problem: 1 for each check that it fails."""
    kinds = next((kinds for pattern, kinds in _KINDS_ASKED if pattern.search(asked.question or "")), ())
    evidence: Evidence = {
        "wrong_kind": bool(kinds) and answer.kind not in kinds,
        "overdrawn": is_impossible(equation, reading, asked),
        "unclear_time": _has_unclear_time(equation, reading),
    }
    if (value := answer.number) is None:
        return evidence
    is_whole = value.denominator == 1
    all_whole = all(operand.value.denominator == 1 for operand in reading.operands)
    places = decimal_places(value)
    is_picked = not equation.is_arithmetic
    return evidence | {
        "negative": value < 0 and not asked.may_be_negative and not is_picked,
        "fractional_count": not is_whole and asked.is_count,
        "fraction_from_wholes": not is_whole and all_whole and not asked.wants_fraction,
        "endless_decimal": (places is None or (asked.is_money and places > 2)) and not asked.wants_fraction,
        "zero": value == 0,
        "repeats_a_given": not is_picked and any(operand.value == value for operand in reading.operands),
        "not_rounded": asked.is_rounded and _ROUNDING.isdisjoint(equation.operators),
    }


def fault(evidence: Mapping[str, float]) -> Reason | None:
    """Why an answer with this evidence cannot be trusted, if it cannot."""
    return next((reason for check, reason in _FAULTS.items() if evidence.get(check)), None)


def _has_unclear_time(equation: Equation, reading: Reading) -> bool:
    """Whether a duration rests on a guess: over half a day from a time with no am or pm, or am to am the next day."""
    for node in equation.nodes():
        match node:
            case Operation("until", (Number(start, int(first)), Number(end, int(second)))):
                settled = [reading.quantities[index].is_24_hour for index in (first, second)]
                minutes = until(start, end)
                if all(settled) and (minutes - (end - start)) % DAY:
                    return True
                if any(settled) and not all(settled) and minutes > HALF_DAY:
                    return True
    return False
