"""Products and quotients of units, and the constants that convert between units."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from itertools import permutations
from operator import add, sub
from typing import NamedTuple

from wordsums.units.table import DAYS, MONTHS, WEEKS, YEARS, Unit

Dimension = tuple[int, ...]
"""The powers of length, mass, time, money and degrees."""


class Scale(NamedTuple):
    """What 1 stands for: a dimension, and a size in the base units. Kilometres an hour is 1000/3600 metres a second."""

    dimension: Dimension
    size: Fraction

    def times(self, other: "Scale") -> "Scale":
        """The scale of a product."""
        if self is PLAIN or other is PLAIN:
            return other if self is PLAIN else self
        return Scale(tuple(map(add, self.dimension, other.dimension)), self.size * other.size)

    def over(self, other: "Scale") -> "Scale":
        """The scale of a quotient."""
        if other is PLAIN:
            return self
        return Scale(tuple(map(sub, self.dimension, other.dimension)), self.size / other.size)

    def to_the(self, power: int) -> "Scale":
        """The scale of a power."""
        return Scale(tuple(power * own for own in self.dimension), self.size**power)


DIMENSIONS: dict[str, Dimension] = {
    "share": (0, 0, 0, 0, 0),
    "length": (1, 0, 0, 0, 0),
    "area": (2, 0, 0, 0, 0),
    "volume": (3, 0, 0, 0, 0),
    "mass": (0, 1, 0, 0, 0),
    "time": (0, 0, 1, 0, 0),
    "age": (0, 0, 1, 0, 0),
    "speed": (1, 0, -1, 0, 0),
    "money": (0, 0, 0, 1, 0),
    "degrees": (0, 0, 0, 0, 1),
}
PLAIN = Scale(DIMENSIONS["share"], Fraction(1))
"""The scale of a count or a plain number."""
WHOLE = Unit("wholes", "share", Fraction(1), system="share")
"""The unit that is 100 percent."""

_BASE_SIZES = {"volume": Fraction(1, 100**3), "age": DAYS.size * Fraction("365.25") / 12}
_BY_CUSTOM = {
    (MONTHS, DAYS): (28, 29, 30, 31),
    (MONTHS, WEEKS): (4,),
    (YEARS, DAYS): (360, 365, 366),
    (YEARS, WEEKS): (52,),
    (WEEKS, DAYS): (5, 6),
}
_STEPS = (1_000_000, 100_000, 10_000, 5280, 3600, 2000, 1760, 1000, 100, 60, 144, 36, 24, 16, 12, 10, 9, 8, 7, 4, 3, 2)


class Conversion(NamedTuple):
    """One `large` is `factor` of `small`. It is exact unless it is a custom, such as 30 days to a month."""

    large: Unit
    small: Unit
    factor: int
    is_exact: bool

    @property
    def scale(self) -> Scale:
        """The scale of the factor, which is that of minutes per hour for 60."""
        return scale_of(self.small).over(scale_of(self.large))


@cache
def scale_of(unit: Unit) -> Scale:
    """A unit's scale."""
    return Scale(DIMENSIONS[unit.measure], unit.size * _BASE_SIZES.get(unit.measure, 1))


def conversions(units: Iterable[Unit]) -> list[Conversion]:
    """The conversions among some units that pupils are expected to know."""
    return [conversion for large, small in permutations(units, 2) for conversion in _between(large, small)]


@cache
def _between(large: Unit, small: Unit) -> list[Conversion]:
    found = [Conversion(large, small, factor, False) for factor in _BY_CUSTOM.get((large, small), ())]
    factor = large.size / small.size
    if (large.measure, large.system) == (small.measure, small.system) and factor > 1 and factor.denominator == 1:
        found.insert(0, Conversion(large, small, int(factor), True))
    return found


def steps_of(factor: int) -> list[int]:
    """A conversion's factor as the constants that a pupil would write: 1440 minutes in a day is 60 and 24."""
    step = next((step for step in _STEPS if factor % step == 0), factor)
    return [] if factor == 1 else [step, *steps_of(factor // step)]
