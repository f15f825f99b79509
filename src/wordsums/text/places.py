"""The decimal places that a text names, as in "the nearest hundred" and "the tenths digit"."""

import re
from fractions import Fraction

from wordsums.english.number_words import SCALES, UP_TO_TWENTY

_FACTOR = r"(?:(?P<factor>ten|hundred)[ -])?"
_PLACE = rf"{_FACTOR}(?P<place>ten|hundred|thousand|lakh|million|crore|billion)(?P<part>th)?"
_NEAREST = re.compile(
    rf"\bnearest (?:one )?(?:{_PLACE}s?|(?P<digits>10(?:,?0)*|0\.0*1)|whole|integer)\b(?![.,]\d)", re.IGNORECASE
)
_COLUMN = re.compile(rf"\b(?:{_PLACE}s?'?|ones|units)(?:'s)? (?:place|digit|column|position)\b", re.IGNORECASE)
_DECIMALS = re.compile(rf"\b(\d|{'|'.join(UP_TO_TWENTY[1:10])}) ?(?:decimal places?|d\.?p)\b", re.IGNORECASE)
_SIZES = SCALES | {"ten": 10}


def places_to_round_to(text: str) -> list[Fraction]:
    """The value of each place that is named as the nearest, or by a number of decimal places."""
    counts = [word.lower() for word in _DECIMALS.findall(text)]
    decimals = [Fraction(1, 10 ** (int(word) if word.isdigit() else UP_TO_TWENTY.index(word))) for word in counts]
    return [*decimals, *map(_value, _NEAREST.finditer(text))]


def places_named(text: str) -> list[Fraction]:
    """The same, and each column that is named."""
    return [*places_to_round_to(text), *map(_value, _COLUMN.finditer(text))]


def _value(place: re.Match[str]) -> Fraction:
    if digits := place.groupdict().get("digits"):
        return Fraction(digits.replace(",", ""))
    size = Fraction(_SIZES.get((place["factor"] or "").lower(), 1) * _SIZES.get((place["place"] or "").lower(), 1))
    return 1 / size if place["part"] else size
