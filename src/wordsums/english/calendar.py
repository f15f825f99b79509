"""The names of months and days, and dates as people write them."""

import re
from datetime import date

MONTHS: tuple[str, ...] = ("January", "February", "March", "April", "May", "June")
MONTHS += ("July", "August", "September", "October", "November", "December")
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
COMMON_YEAR = 2001
"""Stands in for a year that is not given. It is not a leap year."""

_SHORTEST_NAME = 3
_DAY = re.compile(r"\b(\d{1,2})(?:st|nd|rd|th)?\b")
_YEAR = re.compile(r"\b[12]\d{3}\b")


def place_among(names: tuple[str, ...], phrase: str) -> int | None:
    """Which of the months or weekdays a phrase names, in full or shortened, counting from 0."""
    words = [word for word in re.findall(r"[a-z]+", phrase.lower()) if len(word) >= _SHORTEST_NAME]
    places = (place for word in words for place, name in enumerate(names) if f"{name.lower()}s".startswith(word))
    return next(places, None)


def year_in(phrase: str) -> int | None:
    """The year that a phrase gives."""
    year = _YEAR.search(phrase)
    return int(year[0]) if year else None


def date_in(phrase: str, year: int = COMMON_YEAR) -> date | None:
    """The date of a phrase such as "3 March" or "April 5th, 2024". `year` is used if the phrase has none."""
    month, day = place_among(MONTHS, phrase), _DAY.search(phrase)
    if month is None or not day:
        return None
    try:
        return date(year_in(phrase) or year, month + 1, int(day[1]))
    except ValueError:
        return None
