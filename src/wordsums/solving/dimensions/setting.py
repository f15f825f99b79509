"""What one problem says about units, worked out once for all its candidate equations."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

from wordsums.text import Quantity, Reading
from wordsums.text.asked import Asked, name_of
from wordsums.text.asked_unit import period_asked
from wordsums.text.measuring import Measure
from wordsums.text.mentions import mentions
from wordsums.units.currencies import currencies_in
from wordsums.units.scales import PLAIN, WHOLE, Conversion, Scale, conversions, scale_of
from wordsums.units.table import HOURS, MINUTES, PERCENT, SPELLINGS, UNITS, Unit, raised

_COINS = re.compile(r"\b(?:quarters|nickels?|dimes?|penn(?:y|ies))\b", re.IGNORECASE)
_FORMULA = re.compile(r"[a-z] ?= ?(?:[^.?,]*[+×*]|\d+[a-z] ?-)", re.IGNORECASE)
_EVERYDAY_FACTORS = (60, 100, 1000)


class Target(NamedTuple):
    """A unit in which the answer may be."""

    scale: Scale
    name: str | None


def scale_of_measure(measure: Measure) -> Scale:
    """The scale of a quantity or of what is asked, with its rate."""
    scale = scale_of(measure.unit) if measure.unit else PLAIN
    return scale.over(scale_of(measure.per)) if measure.per else scale


def is_silent(quantity: Quantity) -> bool:
    """Whether the text leaves open what a number measures."""
    measure = quantity.measure
    return not (measure.unit or measure.noun or measure.per or quantity.kind == "time")


def with_powers(units: Iterable[Unit]) -> set[Unit]:
    """Some units and, if an area or a volume is among them, the sides, squares and cubes that go with it."""
    found = set(units)
    powers = [power for power, measure in ((2, "area"), (3, "volume")) if any(u.measure == measure for u in found)]
    found |= {SPELLINGS[unit.name.split()[1]] for unit in found if unit.name.startswith(("square ", "cubic "))}
    return found | {raised(unit, power) for unit in found if unit.measure == "length" for power in powers}


class Setting:
    """The scales of a problem's quantities, the conversions among its units, and the units that could answer it."""

    def __init__(self, reading: Reading, asked: Asked) -> None:
        self.reading, self.asked = reading, asked
        self.names = {mention.unit: mention.name for mention in mentions(reading.plain)}
        self.names |= {m.unit: m.name for m in (*asked.given, asked.named) if m and m.unit and m.name}
        if asked.has_clock_times:
            self.names = {HOURS: HOURS.name, MINUTES: MINUTES.name} | self.names
        self.scales = [
            scale_of(MINUTES) if quantity.kind == "time" else scale_of_measure(quantity.measure)
            for quantity in reading.quantities
        ]
        period = period_asked(reading.plain, asked.start) if asked.question else None
        self.period = period.unit if period else None
        """The unit for each of which the question asks."""

    @cached_property
    def is_checkable(self) -> bool:
        """Whether there are units to check.

        Coins are both counted and spent, a formula hides its units, and currencies have no fixed sizes.
        """
        text = self.reading.plain
        return bool(self.names) and not (_COINS.search(text) or _FORMULA.search(text)) and len(currencies_in(text)) < 2

    @cached_property
    def conversions(self) -> list[Conversion]:
        """The conversions among the problem's own units."""
        units = sorted(with_powers([*self.names, WHOLE]), key=lambda unit: unit.name)
        return sorted(conversions(units), key=lambda conversion: not conversion.is_exact)

    @cached_property
    def factors(self) -> dict[Fraction, Scale]:
        """The scale of each constant that converts, which it may do to a unit that the text does not name."""
        everyday = [
            conversion
            for own in self.names
            for other in UNITS
            if other.measure == own.measure and not other.is_rare
            for conversion in conversions((own, other))
            if conversion.factor in _EVERYDAY_FACTORS
        ]
        return {Fraction(c.factor): c.scale for c in reversed(self.conversions + everyday)}

    @cached_property
    def targets(self) -> list[Target]:
        """The units in which the answer may be, with the one to prefer first."""
        asked = self.asked
        if asked.named:
            return [Target(scale_of_measure(asked.named), asked.unit)]
        measures = [Measure(unit, name) for unit, name in self.names.items()]
        lengths = [measure for measure in measures if measure.unit and measure.unit.measure == "length"]
        measures += [raised_measure(length, power) for length in lengths for power in (2, 3)]
        measures.sort(key=_preference)
        speeds = [
            Measure(length.unit, length.name, per=time)
            for length in lengths
            for time in sorted(self.names, key=lambda unit: -unit.size)
            if time.measure == "time" and time.symbol
        ]
        fitting = [m for m in measures if m.unit and (not asked.measures or m.unit.measure in asked.measures)]
        if asked.measures == ("speed",):
            fitting = speeds
        if asked.form in ("fraction", "decimal") or any(measure.unit != PERCENT for measure in asked.given):
            fitting = [measure for measure in fitting if measure.unit != PERCENT]
        targets = [Target(scale_of_measure(measure), name_of(measure)) for measure in fitting]
        return targets if asked.measures else [Target(PLAIN, None), *targets]


def raised_measure(length: Measure, power: int) -> Measure:
    """The square or the cube of a length's unit, as a symbol if that is one."""
    assert length.unit
    unit = raised(length.unit, power)
    return Measure(unit, unit.symbol if length.name == length.unit.symbol else f"{unit.name.split()[0]} {length.name}")


def _preference(measure: Measure) -> float:
    """An answer with no unit named is in the smallest unit, but in dollars rather than cents."""
    assert measure.unit
    size = float(scale_of(measure.unit).size)
    return -size if measure.unit.measure == "money" else size


@lru_cache(maxsize=8)
def setting_of(reading: Reading, asked: Asked) -> Setting:
    """A problem's setting, which is remembered."""
    return Setting(reading, asked)
