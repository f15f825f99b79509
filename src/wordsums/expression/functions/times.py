"""Functions of clock times and of the calendar."""

from calendar import monthrange
from datetime import date, timedelta
from fractions import Fraction

from wordsums.english.calendar import COMMON_YEAR, MONTHS, date_in, place_among, year_in
from wordsums.errors import EquationError
from wordsums.expression.answer import Answer
from wordsums.expression.functions.numbers import whole

HOUR, HALF_DAY, DAY = 60, 720, 1440
"""In minutes."""

_MOST_DAYS = 100_000


def clock(minutes: Fraction) -> Answer:
    """The time of day so many minutes after midnight."""
    return Answer("time", (Fraction(whole(minutes) % DAY),))


def until(start: Fraction, end: Fraction) -> Fraction:
    """The minutes from one time to the next. Two times from 1:00 to 12:59 are read on the 12-hour clock."""
    is_12_hour = all(HOUR <= time < HOUR + HALF_DAY for time in (start, end))
    turn = HALF_DAY if is_12_hour else DAY
    return (end - start) % turn or Fraction(turn)


def later_name(names: tuple[str, ...], name: str, later: Fraction) -> Answer:
    """The weekday or month that comes so many after another."""
    return Answer("choice", words=names[(_place(names, name) + whole(later)) % len(names)])


def later_date(start: str, later: Fraction) -> Answer:
    """The date so many days after another, written in the same order."""
    if abs(later) > _MOST_DAYS:
        raise EquationError(f"A date can move by {_MOST_DAYS:,} days at most.")
    end = _date(start) + timedelta(whole(later))
    month = MONTHS[end.month - 1]
    words = f"{end.day} {month}" if start[0].isdigit() else f"{month} {end.day}"
    return Answer("choice", words=f"{words} {end.year}" if year_in(start) else words)


def days_between(start: str, end: str) -> int:
    """The days from one date to another. Without a year, the second is the next such date."""
    first = _date(start, year_in(end) or COMMON_YEAR)
    last = _date(end, first.year)
    if last < first and not year_in(end):
        last = _date(end, first.year + 1)
    return (last - first).days


def days_in(month: str) -> int:
    """The length of a month."""
    return monthrange(year_in(month) or COMMON_YEAR, _place(MONTHS, month) + 1)[1]


def _place(names: tuple[str, ...], phrase: str) -> int:
    if (place := place_among(names, phrase)) is None:
        raise EquationError(f"{phrase!r} is not one of {names[0]} to {names[-1]}.")
    return place


def _date(phrase: str, year: int = COMMON_YEAR) -> date:
    if (found := date_in(phrase, year)) is None:
        raise EquationError(f"{phrase!r} is not a date.")
    return found
