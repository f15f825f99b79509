"""Whether a typed answer states our number, with its unit, its form and its words."""

import math
import re
from fractions import Fraction

from wordsums.solving.comparing.match import DIFFERS, SAME, Fit, Match, best, doubt
from wordsums.solving.comparing.rounding import is_left_to_estimate, match_number
from wordsums.solving.comparing.sense import match_sense
from wordsums.solving.comparing.target import Target
from wordsums.solving.comparing.units import match_with_unit
from wordsums.solving.comparing.words import match_words
from wordsums.text.stated.amounts import StatedAmount
from wordsums.text.stated.clauses import without_context
from wordsums.text.stated.statement import Statement, read_statement
from wordsums.units.table import PERCENT

NOT_SIMPLEST = doubt("form", "is not in its simplest form, which the question asks for.")

_DATE_SERIALS = range(36526, 54789)
"""The days from 2000 to 2049, as a spreadsheet counts them."""
_SIGNED = re.compile(r"\b(?:below|negative|loss|lose|change|decrease|drop|fall|owe|debt|difference)\b|°", re.I)
_ASKS_TEMPERATURE = re.compile(r"\bwhat (?:is|was|will) the (?:new |final )?temperature\b")
_AS_FRACTION = re.compile(r"\b(?:as|to|into) an? (?:\w+ )?fraction")


def match_amounts(statement: Statement, target: Target, value: Fraction) -> Match:
    """The best fit of a typed answer's readings to our answer, which is `value`."""
    things = f" {target.unit_name}"
    is_misread = len(statement.amounts) != 1 or re.search(r"\w[ -]", things)  # "5 pairs", "3 quarter cups"
    if target.is_count and is_misread and statement.text.endswith(things):
        statement = read_statement(statement.text.removesuffix(things))
    amounts = _among_givens(statement, target, value) or statement.amounts
    if not amounts and statement.listed:  # "27 are left after selling 13"
        amounts = read_statement(without_context(statement.text)).amounts
    if not amounts:
        return doubt("unread", statement.fault or "")
    matches = [_match(amount, target, value) for amount in amounts]
    if statement.is_open:
        matches.append(doubt("unread", "is ambiguous: it could be a time or a ratio."))
    match = best(matches)
    if match.fits:
        sense = match_sense(statement.text, target) if amounts[0].remainder is None else SAME
        return match if sense.fits else sense
    return match


def _among_givens(statement: Statement, target: Target, value: Fraction) -> tuple[StatedAmount, ...]:
    """The answer in a sentence that repeats some of the problem's numbers, as "7 sacks weigh 84 kg" does."""
    if re.search(r"[-+×*÷/=]|\dx|\bx\b", statement.text):
        return ()
    given = target.wording.values
    new = tuple(a for a in statement.listed if a.value not in given or not (a.unit or a.words))
    has_remainder = statement.amounts and new == statement.listed[:1]  # "7 each, with 5 left over"
    return new if len(new) == 1 and value not in given and not has_remainder else ()


def _match(amount: StatedAmount, target: Target, value: Fraction) -> Match:
    if amount.remainder is not None:
        return _with_remainder(amount, target, value)
    match = match_with_unit(amount, value, target)
    if not match.fits:
        return match if match.gap else _near_miss(amount, target, value)
    if not amount.is_likely:
        return doubt("unread", "is ambiguous: it fits only if its point and comma change roles.")
    flaws = [flaw for flaw in (match_words(amount, target), _form_missed(amount, target)) if flaw and not flaw.fits]
    return min(flaws, key=lambda flaw: flaw.fit, default=match)


def _form_missed(amount: StatedAmount, target: Target) -> Match | None:
    """A doubt, if the question asks for a form such as a decimal, and the amount has another."""
    wording, form = target.wording, "percent" if amount.unit == PERCENT else amount.form
    if amount.is_reducible and wording.wants_simplest:
        return NOT_SIMPLEST
    wanted = wording.asked.form
    if wanted == "fraction":
        is_insisted_on = wording.wants_simplest or _AS_FRACTION.search(wording.question)
        is_missed = bool(is_insisted_on) and form in ("decimal", "percent")
    elif wanted == "decimal":
        is_missed = form not in (None, "decimal") and target.unit != PERCENT
    else:
        is_missed = wanted in ("improper", "mixed_number") and form not in (None, wanted, "fraction")
    return doubt("form", "has the right value, but not in the form that the question asks for.") if is_missed else None


def _near_miss(amount: StatedAmount, target: Target, value: Fraction) -> Match:
    typed, division = amount.value, target.division
    if typed == -value != 0 and _SIGNED.search(target.wording.reading.plain):
        is_reading = _ASKS_TEMPERATURE.search(question := target.wording.question) and not _SIGNED.search(question)
        return DIFFERS if is_reading and not amount.words[1:] else doubt("sign", "differs only in its sign.")
    if typed in _DATE_SERIALS and value.denominator in range(2, 32) and value < 32:
        return doubt("unread", "looks like a fraction that a spreadsheet turned into a date.")
    is_cut = division and division[0] != "/" and typed.denominator != 1
    if division and is_cut and match_number(amount, division[1] / division[2], target).fits:
        return doubt("remainder", "is the quotient before rounding.")
    if is_left_to_estimate(target) and abs(typed - value) <= abs(value) / 2:
        return doubt("aside", "may be the estimate or the rounded figure that the problem asks for.")
    return DIFFERS


def _with_remainder(amount: StatedAmount, target: Target, value: Fraction) -> Match:
    if target.division is None:
        is_related = amount.value == math.floor(value) or amount.remainder == value
        return doubt("aside", "has a remainder, but our last step is not a division.") if is_related else DIFFERS
    kind, top, bottom = target.division
    if amount.value != top // bottom or amount.remainder != top % bottom:
        is_scaled = amount.value == top // bottom and (top.denominator, bottom.denominator) != (1, 1)
        return doubt("aside", "has a remainder that may be in another unit.") if is_scaled else DIFFERS
    if kind == "ceil" and amount.remainder:
        return doubt("remainder", "has the right division, but the question seems to need it rounded up.")
    is_explained = kind == "floor" and not {"left", "leftover", "over", "spare"}.isdisjoint(amount.words)
    is_answer = is_explained or not amount.remainder
    return Match(Fit.SAME, "is the quotient with its remainder.", None if is_answer else "remainder")
