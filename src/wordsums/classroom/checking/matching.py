"""Whether a key states a solution's answer. A false alarm costs most, so a near miss is a doubt, not a difference."""

import math
import re
from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction

from wordsums.classroom.checking.keys import Key, KeyAmount
from wordsums.expression import Operation, evaluate
from wordsums.expression.numerals import decimal_places
from wordsums.expression.tree import has_unknown
from wordsums.solving.solution import Solution
from wordsums.units.currencies import STERLING, currencies_in
from wordsums.units.measures import akin, unit_named, units_in
from wordsums.units.table import MONEY, PERCENT, POUNDS, Unit

_FLOAT_NOISE = Fraction(1, 10**9)
_COARSEST_ROUNDING = Fraction(1, 10)
_ROUNDED_ON_THE_WAY = Fraction(1, 100)
_DATE_SERIALS = range(36526, 54789)
"""The days from 2000 to 2049, as a spreadsheet counts them."""
_STEPS = {"whole": 1, "integer": 1, "ten": 10, "hundred": 100, "thousand": 1000}
_STEPS_BELOW_ONE = {"tenth": 10, "hundredth": 100, "thousandth": 1000, "cent": 100, "penny": 100}
_ASKS_ROUGHLY = re.compile(r"\b(?:nearest|round(?:ed)?\b(?! trip)|estimate|approximate\w*|roughly|about how)", re.I)
_SIGNED = re.compile(r"\b(?:below|negative|loss|lose|change|decrease|drop|fall|owe|debt|difference)\b|°", re.I)
_ABOUT_SHARES = re.compile(r"%|\b(?:per ?cent|probability|chance|fraction|what part|rate)", re.IGNORECASE)
_USUAL = frozenset(
    """dollars cents seconds minutes hours days weeks months years centimetres metres kilometres inches feet grams
    kilograms ounces pounds millilitres litres""".split()  # noqa: SIM905
)
"""Units that a key may be in without saying so."""
_CIRCLE = re.compile(r"\b(?:circle|circular|radius|diameter|circumference|pi)\b|π", re.IGNORECASE)


class Fit(IntEnum):
    """How well a key fits an answer, from worst to best."""

    DIFFERS = 0
    DOUBTFUL = 1
    ROUNDED = 2
    SAME = 3


@dataclass(frozen=True, slots=True)
class Match:
    """A fit, and a sentence on it unless the two are plainly the same or plainly differ."""

    fit: Fit
    remark: str = ""


_DIFFERS = Match(Fit.DIFFERS)


def match_key(key: Key, solution: Solution, text: str, tolerance: Fraction | None = None) -> Match:
    """The best fit of a key's readings to the answer of the problem `text`, which is plain."""
    if key.fault or solution.answer is None:
        return Match(Fit.DOUBTFUL, key.fault or "")
    target = _Target(solution.answer, solution, text)
    matches = []
    for amount in key.amounts:
        match = target.match(amount, tolerance or amount.tolerance)
        if match.fit >= Fit.ROUNDED and not amount.is_likely:
            match = Match(Fit.DOUBTFUL, "The key is ambiguous: it fits only if its point and comma change roles.")
        matches.append(match)
    if key.is_open:
        matches.append(Match(Fit.DOUBTFUL, "The key is ambiguous: it could be a time or a ratio."))
    return _best(matches)


def _best(matches: list[Match]) -> Match:
    return max(matches, key=lambda match: match.fit, default=_DIFFERS)


class _Target:
    """An answer, with what its problem says about units and rounding."""

    def __init__(self, value: Fraction, solution: Solution, text: str) -> None:
        self._value, self._tree, self._text = value, solution.tree, text
        self._given = units_in(text)
        self._unit = unit_named(solution.unit or "")
        if self._unit == POUNDS and STERLING in currencies_in(text):
            self._unit = MONEY
        self._is_named = bool(solution.unit and solution.unit in (solution.question or "").lower())
        """Whether the question itself names the unit; if not, the unit is a guess."""
        self._is_count = bool(solution.unit) and self._unit is None

    def match(self, amount: KeyAmount, tolerance: Fraction) -> Match:
        if amount.remainder is not None:
            return self._with_remainder(amount)
        plain = self._compare(amount, self._value, tolerance)
        by_unit = (
            self._bare(amount, plain) if amount.unit is None else self._in_unit(amount, amount.unit, plain, tolerance)
        )
        return _best([by_unit, self._near_miss(amount)])

    def _in_unit(self, amount: KeyAmount, unit: Unit, plain: Match, tolerance: Fraction) -> Match:
        if unit == PERCENT and self._unit != PERCENT:
            if self._unit or self._is_count:
                return _doubted(plain, unit)
            return _best([self._compare(amount, 100 * self._value, tolerance), plain])
        if self._unit and self._unit.measure != unit.measure:
            return _doubted(plain, unit) if self._is_named else plain
        if self._is_count:
            return plain
        # Where the question names no unit, the answer is in one that the text uses.
        given = [other for other in self._given if other.measure == unit.measure]
        owns = [self._unit] if self._unit else given or akin(unit)
        matches = []
        for own in owns:
            match = self._compare(amount, self._value * own.size / unit.size, tolerance)
            if own.size == unit.size:
                matches.append(match)
            elif match.fit == Fit.SAME or self._unit or own in given:
                is_close = match.fit >= Fit.ROUNDED and not match.remark
                matches.append(Match(match.fit, f"It is the same amount in {unit.name}.") if is_close else match)
        if not self._is_named:
            matches.append(_doubted(plain, unit))
            matches += [_doubted(self._exactly(amount, self._value * u.size / unit.size), unit) for u in akin(unit)]
        return _best(matches)

    def _bare(self, amount: KeyAmount, plain: Match) -> Match:
        """A key with no unit may be in another one than ours."""
        if self._unit == PERCENT:
            share = self._compare(amount, self._value / 100, Fraction(0))
            is_share = share.fit >= Fit.ROUNDED and share.fit > plain.fit
            return Match(share.fit, "It is the percentage as a share of 1.") if is_share else plain
        matches = [plain]
        if not self._is_count and _ABOUT_SHARES.search(self._text) and abs(self._value) <= 1 and not self._unit:
            matches.append(_doubted(self._compare(amount, 100 * self._value, Fraction(0)), PERCENT))
        owns = [self._unit] if self._unit else [] if self._is_count else self._given - {PERCENT}
        for own in sorted(owns, key=lambda unit: unit.name):
            for other in akin(own):
                is_given = any(unit.measure == other.measure and unit.size == other.size for unit in self._given)
                if not (is_given or other.name in _USUAL) or other.size == own.size:
                    continue
                if self._exactly(amount, self._value * own.size / other.size).fit:
                    is_free = own.measure == MONEY.measure and (is_given or other == MONEY) and not self._is_named
                    remark = f"The key fits if it is in {other.name}" + ("." if is_free else ", but it has no unit.")
                    matches.append(Match(Fit.ROUNDED if is_free else Fit.DOUBTFUL, remark))
        return _best(matches)

    def _exactly(self, amount: KeyAmount, value: Fraction) -> Match:
        return Match(Fit.SAME) if abs(amount.value - value) <= _FLOAT_NOISE * abs(value) else _DIFFERS

    def _compare(self, amount: KeyAmount, value: Fraction, tolerance: Fraction) -> Match:
        gap = abs(amount.value - value)
        if self._exactly(amount, value).fit:
            if (step := self._step_asked()) and value % step:
                return Match(Fit.DOUBTFUL, "The key is the exact value, but the problem asks for rounding.")
            return Match(Fit.SAME)
        if gap <= tolerance:
            return Match(Fit.ROUNDED, "It is within the key's tolerance.")
        if (step := self._step_asked()) and not amount.value % step and gap <= step / 2:
            return Match(Fit.ROUNDED, "It is rounded as the problem asks.")
        places, own_places = amount.places, decimal_places(value)
        if places is None or gap >= Fraction(1, 10**places) or (own_places is not None and own_places <= places):
            is_inexact = own_places is None or _CIRCLE.search(self._text)
            if is_inexact and gap <= min(_ROUNDED_ON_THE_WAY * abs(value), 1 + abs(value) / 1000):
                return Match(Fit.DOUBTFUL, "The key is close: a figure may have been rounded along the way.")
            return _DIFFERS
        if 2 * gap > Fraction(1, 10**places):
            return Match(Fit.DOUBTFUL, "The key is the answer cut short or rounded up, not rounded to the nearest.")
        needs_no_rounding = own_places is not None and own_places <= 2 and (not places or self._unit == MONEY)
        is_coarse = needs_no_rounding or gap > _COARSEST_ROUNDING * abs(value)
        if is_coarse and not _ASKS_ROUGHLY.search(self._text):
            return Match(Fit.DOUBTFUL, "The key fits only after rounding that the problem does not ask for.")
        return Match(Fit.ROUNDED, "It is rounded.")

    def _step_asked(self) -> Fraction | None:
        """What the problem says to round to."""
        if places := re.search(r"\b([1-4]|one|two|three) (?:decimal places?|d\.?p\b)", self._text, re.IGNORECASE):
            return Fraction(1, 10 ** int({"one": 1, "two": 2, "three": 3}.get(places[1].lower(), places[1])))
        nearest = re.search(r"\bnearest (\w+)(?! (?:thousand|million))", self._text.lower())
        word = nearest[1] if nearest else ""
        if word in _STEPS_BELOW_ONE and (word not in ("cent", "penny") or self._unit == MONEY):
            return Fraction(1, _STEPS_BELOW_ONE[word])
        if word in ("10", "100", "1000"):
            return Fraction(word)
        return Fraction(_STEPS[word]) if word in _STEPS else None

    def _near_miss(self, amount: KeyAmount) -> Match:
        value, division = amount.value, self._division()
        if value == -self._value != 0 and _SIGNED.search(self._text):
            return Match(Fit.DOUBTFUL, "The key differs only in its sign.")
        if value in _DATE_SERIALS and self._value.denominator in range(2, 32) and self._value < 32:
            return Match(Fit.DOUBTFUL, "The key looks like a fraction that a spreadsheet turned into a date.")
        quotient = division[1] / division[2] if division and division[0] != "/" and value.denominator != 1 else None
        if quotient and self._compare(amount, quotient, Fraction(0)).fit >= Fit.ROUNDED:
            return Match(Fit.DOUBTFUL, "The key is the quotient before rounding.")
        if _ASKS_ROUGHLY.search(self._text) and abs(value - self._value) <= abs(self._value) / 2:
            return Match(Fit.DOUBTFUL, "The problem asks for rounding or an estimate, which the key may be.")
        return _DIFFERS

    def _division(self) -> tuple[str, Fraction, Fraction] | None:
        """If the answer comes of a division: `/`, `%`, `floor` or `ceil`, with the dividend and the divisor."""
        match self._tree.right if self._tree and self._tree.is_isolated else None:
            case Operation("/" | "%" as kind, (top, bottom)) | Operation(
                "floor" | "ceil" as kind, (Operation("/", (top, bottom)),)
            ) if not has_unknown(top):
                return kind, evaluate(top), evaluate(bottom)
        return None

    def _with_remainder(self, amount: KeyAmount) -> Match:
        division = self._division()
        if division is None:
            if amount.value == math.floor(self._value) or amount.remainder == self._value:
                return Match(Fit.DOUBTFUL, "The key has a remainder, and our equation does not end in a division.")
            return _DIFFERS
        kind, top, bottom = division
        if amount.value != top // bottom or amount.remainder != top % bottom:
            is_scaled = amount.value == top // bottom and (top.denominator, bottom.denominator) != (1, 1)
            return Match(Fit.DOUBTFUL, "The key's remainder may be in another unit.") if is_scaled else _DIFFERS
        if kind == "ceil" and amount.remainder:
            return Match(Fit.DOUBTFUL, "The key's division is right, but the question seems to need it rounded up.")
        return Match(Fit.SAME, "It is the quotient with its remainder.")


def _doubted(match: Match, unit: Unit) -> Match:
    if match.fit < Fit.ROUNDED:
        return _DIFFERS
    return Match(Fit.DOUBTFUL, f"Whether the key fits depends on its unit, which seems to be {unit.name}.")
