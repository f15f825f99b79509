"""A text as the published solvers read it: its numbers are those in digits, and its words are as they stand."""

import re
from fractions import Fraction

from wordsums.text.quantities import Quantity, Reading, read

_DIGITS = re.compile(r"(?<![\w.])-?(?:\d++(?:,\d{3}\b)*+(?:\.\d++)?+|\.\d++)(?!\w)")
_SPACED_STOP = re.compile(r" [.?,](?: |$)")
_SPACED_WORD = re.compile(r"\S+")
_RAW_WORD = re.compile(r"\w+(?:-\w+)*|'\w+|\S")


def read_as_published(text: str) -> Reading:
    """Like `read`, but number words and ordinals are only words, and "3 dozen" is 3."""
    fault = read(text).fault
    return Reading(text, text, tuple(map(_quantity, _DIGITS.finditer(text))), fault=fault)


def published_word(text: str) -> re.Pattern[str]:
    """What a word of this text is. Most published sets have already put spaces around their punctuation."""
    return _SPACED_WORD if _SPACED_STOP.search(text) else _RAW_WORD


def _quantity(digits: re.Match[str]) -> Quantity:
    value = Fraction(digits[0].replace(",", ""))
    is_percent = digits.string[digits.end() :].lstrip().startswith(("%", "percent"))
    return Quantity(digits[0], *digits.span(), value, "amount", "digits", is_percent, digits.span())
