"""Exact numbers as text and as JSON."""

from fractions import Fraction
from itertools import count

_MOST_PLACES = 30
_LARGEST_FLOAT = 10**300


def decimal_places(value: Fraction) -> int | None:
    """How many decimal places write the value exactly; None if they never end."""
    if 10**_MOST_PLACES % value.denominator:
        return None
    return next(places for places in count() if 10**places % value.denominator == 0)


def format_number(value: Fraction, *, as_fraction: bool = False, least_places: int = 0) -> str:
    """A value, exactly: as a decimal where one ends, unless a fraction is asked for."""
    places = decimal_places(value)
    if places is None or as_fraction:
        return str(value)
    places = max(places, least_places)
    whole, part = divmod(abs(value.numerator) * 10**places // value.denominator, 10**places)
    return f"{'-' if value < 0 else ''}{whole}" + (f".{part:0{places}d}" if places else "")


def json_number(value: Fraction | None) -> int | float | None:
    """A value as a JSON number: exact when it is whole."""
    if value is None:
        return None
    return round(value) if value.denominator == 1 or abs(value) > _LARGEST_FLOAT else float(value)


def exact_text(value: Fraction | None) -> str | None:
    """A value as `39` or `7/2`."""
    return None if value is None else str(value)


def clock_text(minutes: Fraction) -> str:
    """Minutes after midnight as `7:05`."""
    return f"{int(minutes) // 60}:{int(minutes) % 60:02}"
