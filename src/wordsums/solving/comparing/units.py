"""Whether a typed amount is ours, given its unit or the lack of one."""

import re
from fractions import Fraction

from wordsums.expression import Number
from wordsums.solving.comparing.match import DIFFERS, Fit, Gap, Match, best, doubt
from wordsums.solving.comparing.rounding import is_exactly, match_number
from wordsums.solving.comparing.target import Target
from wordsums.text.stated.amounts import StatedAmount
from wordsums.units.measures import akin
from wordsums.units.scales import conversions
from wordsums.units.table import DEGREES, HOURS, MINUTES, MONEY, PERCENT, SECONDS, YEARS, Unit, speed

_ABOUT_SHARES = re.compile(r"%|\b(?:per ?cent|probability|chance|fraction|what part|rate)", re.IGNORECASE)
_USUAL = frozenset(
    """dollars cents seconds minutes hours days weeks months years centimetres metres kilometres inches feet grams
    kilograms ounces pounds millilitres litres""".split()  # noqa: SIM905
)
"""Units that an amount may be in without saying so."""
_NAMESAKES = ({"tons", "tonnes"}, {"ounces", "fluid ounces"})


def match_with_unit(amount: StatedAmount, value: Fraction, target: Target) -> Match:
    """The fit of an amount to our answer's `value`."""
    plain, unit, own = match_number(amount, value, target), amount.unit, target.unit
    if unit is None:
        return _bare(amount, value, plain, target)
    if own is None:
        return _share(amount, value, plain, target) if unit == PERCENT else _unknown(amount, value, unit, plain, target)
    if {unit.name, own.name} in _NAMESAKES or _is_rate_of(unit, own, target):
        return plain
    converted = _converted(amount, value, unit, own, target)
    if converted.fit:
        return _in_currency(converted, amount, target)
    wording = target.wording
    if not plain.fits:
        sizes = {other.size for other in wording.units if other.measure == own.measure == unit.measure}
        return _wrong_unit() if any(is_exactly(amount, value * own.size / size) for size in sizes) else DIFFERS
    may_be_asked = unit in wording.question_units and unit.measure in (wording.asked.measures or [unit.measure])
    return _unsettled(unit) if may_be_asked and not target.is_named else _wrong_unit()


def _wrong_unit() -> Match:
    return Match(Fit.DIFFERS, "has the right number in the wrong unit.", "unit")


def _unsettled(unit: Unit) -> Match:
    name = "money" if unit.measure == "money" else unit.name
    return doubt("unknown_unit", f"fits only if the answer is in {name}, and we cannot tell that it is.")


def _is_rate_of(unit: Unit, own: Unit, target: Target) -> bool:
    """Whether `60 km/h` answers "How far does it go each hour?"."""
    times = target.wording.question_units & {HOURS, MINUTES, SECONDS}
    is_for_each = re.search(r"\b(?:each|every|per|an?|one|1) (?:hour|minute|second)\b", target.wording.question)
    return own.measure == "length" and bool(is_for_each) and any(unit == speed(own, time) for time in times)


def _converted(amount: StatedAmount, value: Fraction, unit: Unit, own: Unit, target: Target) -> Match:
    if own.measure != unit.measure:
        factors = [Fraction(c.factor) ** (1 if c.large == own else -1) for c in conversions((own, unit))]
        is_by_custom = any(is_exactly(amount, value * factor) for factor in factors)
        return doubt("unknown_unit", f"is in {unit.name}, which do not convert exactly.") if is_by_custom else DIFFERS
    match = match_number(amount, value * own.size / unit.size, target)
    if own.size == unit.size and not amount.is_compound:
        return match
    if not match.fits:
        return DIFFERS if amount.value == value else match
    if target.is_named and _is_given(amount, target):
        return doubt("other_unit", "repeats the amount that the question asks to convert.")
    gap: Gap | None = "other_unit" if target.is_named and not amount.is_compound else None
    return Match(match.fit, match.remark or "is the same amount in another unit.", match.gap or gap)


def _is_given(amount: StatedAmount, target: Target) -> bool:
    """Whether the text has this amount, or the parts that make it, and nothing else to work with."""
    given = [(q.value, q.measure.unit) for q in target.wording.reading.quantities]
    total = sum(value * unit.size for value, unit in given if unit)
    is_one_amount = len(given) == 1 + sum(measure.continues for measure in target.wording.asked.given)
    return is_one_amount and amount.unit is not None and total == amount.value * amount.unit.size


def _in_currency(match: Match, amount: StatedAmount, target: Target) -> Match:
    used = target.wording.currencies
    own = {currency for currency in used if target.unit_name in (currency.name, currency.small)} or used
    if not (match.fit and amount.currencies and own and amount.unit and amount.unit.measure == "money"):
        return match
    return Match(Fit.DIFFERS, "is in another currency.", "unit") if own.isdisjoint(amount.currencies) else match


def _share(amount: StatedAmount, value: Fraction, plain: Match, target: Target) -> Match:
    """A percentage, where the question does not ask for one."""
    if target.is_count:
        return _wrong_unit() if plain.fits else DIFFERS
    share = match_number(amount, 100 * value, target)
    if plain.fits and "*" in target.operators and target.equation and Number(Fraction(100)) in target.equation.numbers:
        return plain if PERCENT not in target.wording.units else _unsettled(PERCENT)
    if share.fits and (abs(value) > 1 or not _ABOUT_SHARES.search(target.wording.reading.plain)):
        return doubt("form", "is the answer as a percentage, which the question does not ask for.")
    return share if share.fit or not plain.fits else _unsettled(PERCENT)


def _unknown(amount: StatedAmount, value: Fraction, unit: Unit, plain: Match, target: Target) -> Match:
    """An amount with a unit, where our answer has none."""
    wording, measures = target.wording, target.wording.asked.measures
    is_other_measure = target.is_count or (measures and unit.measure not in measures)
    if is_other_measure and unit not in wording.question_units:
        return _wrong_unit() if plain.fits else DIFFERS
    others = wording.units - {unit, PERCENT}
    if unit == MONEY and re.search(r"\bhow much (?:money|does|do|did|will)\b", wording.question):
        others = frozenset(other for other in others if other.measure != "time")  # "in 12 weeks"
    is_understood = unit in wording.units or (unit in (YEARS, DEGREES) and unit.measure in measures)
    if plain.fits and is_understood and not (others or is_other_measure or wording.asked.form):
        return _in_currency(plain, amount, target)
    is_possible = plain.fit or any(is_exactly(amount, value * own.size / unit.size) for own in akin(unit))
    return _unsettled(unit) if is_possible else DIFFERS


def _bare(amount: StatedAmount, value: Fraction, plain: Match, target: Target) -> Match:
    """A number with no unit is in ours, or in another of the text's if the question leaves that open."""
    wording, own = target.wording, target.unit
    if plain.fits or target.is_count:
        return plain
    if own == PERCENT:
        is_share = match_number(amount, value / 100, target).fits
        return doubt("form", "is a share of 1, and the question asks for a percentage.") if is_share else plain
    if target.is_named:
        return plain
    is_chance = own is None and abs(value) <= 1 and _ABOUT_SHARES.search(wording.reading.plain)
    if is_chance and match_number(amount, 100 * value, target).fits:
        return doubt("no_unit", "fits if it is a percentage, but it has no percent sign.")
    given = wording.units | {MONEY} | ({HOURS} if wording.asked.has_clock_times else set())
    matches = [plain]
    for unit in [own] if own else sorted(wording.units - {PERCENT}, key=lambda unit: unit.name):
        for other in akin(unit):
            if other.size != unit.size and is_exactly(amount, value * unit.size / other.size):
                name = _called(other, target)
                if own and other in given:
                    matches.append(Match(Fit.CLOSE, f"fits if it is in {name}."))
                elif other in given or other.name in _USUAL:
                    matches.append(doubt("no_unit", f"fits if it is in {name}, but it has no unit."))
    return best(matches)


def _called(unit: Unit, target: Target) -> str:
    currency = target.wording.asked.currency
    if unit.measure != "money" or currency is None:
        return unit.name
    return currency.name if unit == MONEY else currency.small
