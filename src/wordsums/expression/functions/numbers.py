"""Functions of numbers: powers, rounding, place value and factors."""

import math
from fractions import Fraction

from wordsums.errors import EquationError

Numbers = tuple[Fraction, ...]

_MOST_POWER_BITS = 400
_MOST_PLACES = 30
_LARGEST_FACTORED = 10**9


def whole(value: Fraction) -> int:
    """A value that must be a whole number."""
    if value.denominator != 1:
        raise EquationError("The equation has a fraction where whole numbers are needed.")
    return value.numerator


def power(base: Fraction, exponent: Fraction) -> Fraction:
    """A whole power, of bounded size."""
    bits = max(base.numerator.bit_length(), base.denominator.bit_length())
    if bits * abs(whole(exponent)) > _MOST_POWER_BITS:
        raise EquationError("The equation has a power that is too large.")
    return base ** whole(exponent)


def root(value: Fraction, degree: int) -> Fraction:
    """A root that comes out exactly."""
    found = Fraction(_whole_root(abs(value.numerator), degree), _whole_root(value.denominator, degree))
    found = -found if value < 0 else found
    if found**degree != value:
        raise EquationError("The equation has a root that is irrational or imaginary.")
    return found


def _whole_root(value: int, degree: int) -> int:
    found = 0
    for bit in reversed(range(value.bit_length() // degree + 1)):
        if (found | 1 << bit) ** degree <= value:
            found |= 1 << bit
    return found


def to_nearest(value: Fraction, step: Fraction) -> Fraction:
    """Round as schools do: a half goes away from zero."""
    size = math.floor(abs(value) / step + Fraction(1, 2)) * step
    return -size if value < 0 else size


def to_places(value: Fraction, places: Fraction) -> Fraction:
    """Round to so many decimal places."""
    if not 0 <= whole(places) <= _MOST_PLACES:
        raise EquationError(f"A number can be rounded to between 0 and {_MOST_PLACES} places.")
    return to_nearest(value, Fraction(1, 10 ** whole(places)))


def to_significant(value: Fraction, figures: Fraction) -> Fraction:
    """Round to so many significant figures."""
    if not 1 <= whole(figures) <= _MOST_PLACES:
        raise EquationError(f"A number can be rounded to between 1 and {_MOST_PLACES} figures.")
    leading = next((place for place in _places(value) if digit(value, place)), Fraction(1))
    return to_nearest(value, leading / 10 ** (whole(figures) - 1))


def digit(value: Fraction, place: Fraction) -> int:
    """The digit in the place that is worth `place`."""
    if place <= 0 or str(place.numerator * place.denominator).rstrip("0") != "1":
        raise EquationError("A digit's place must be a power of ten.")
    return math.floor(abs(value) / place) % 10


def digits(value: Fraction) -> Numbers:
    """A number's digits, from the left."""
    return tuple(Fraction(digit(value, place)) for place in _places(value))


def place_value(value: Fraction, wanted: Fraction) -> Fraction:
    """What a digit is worth, where it stands in a number."""
    worth = {wanted * place for place in _places(value) if digit(value, place) == wanted}
    if len(worth) != 1:
        raise EquationError("The digit must stand in the number once.")
    return worth.pop()


def _places(value: Fraction) -> list[Fraction]:
    """The worth of each place that a number is written with, from the left."""
    decimals = next((count for count in range(_MOST_PLACES) if 10**count % value.denominator == 0), _MOST_PLACES)
    wholes = math.floor(math.log10(int(abs(value)) or 1)) + 1
    return [Fraction(10) ** exponent for exponent in reversed(range(-decimals, wholes))]


def factors(value: Fraction) -> Numbers:
    """Every factor, smallest first."""
    number = whole(value)
    if not 0 < number <= _LARGEST_FACTORED:
        raise EquationError(f"Only a number from 1 to {_LARGEST_FACTORED:,} can be factored.")
    small = [factor for factor in range(1, math.isqrt(number) + 1) if number % factor == 0]
    return tuple(map(Fraction, sorted({*small, *(number // factor for factor in small)})))


def prime_factors(value: Fraction) -> Numbers:
    """The primes whose product is the number."""
    found = []
    for factor in factors(value)[1:]:
        while value % factor == 0:
            found.append(factor)
            value /= factor
    return tuple(found)


def is_prime(value: Fraction) -> bool:
    """Whether the number has exactly two factors."""
    return value > 1 and len(factors(value)) == 2


def is_composite(value: Fraction) -> bool:
    """Whether the number has more than two factors."""
    return value > 1 and not is_prime(value)


def is_power(value: Fraction, degree: int) -> bool:
    """Whether a whole number is a square, or a cube."""
    return bool(_whole_root(abs(whole(value)), degree) ** degree == value)
