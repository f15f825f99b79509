"""A number at its place in plain text."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Literal

Style = Literal["digits", "words", "fraction", "fraction_words", "multiplier", "ordinal", "time", "date"]


@dataclass(frozen=True, slots=True)
class Numeral:
    """A number at a span of plain text. A time's value is its minutes after midnight, a date's its first number."""

    start: int
    end: int
    value: Fraction
    style: Style
    is_24_hour: bool = False


@lru_cache(maxsize=8)
def mentions(text: str, topic: re.Pattern[str]) -> bool:
    """Whether a pattern is anywhere in a text. Remembered, because every number of the text may ask."""
    return bool(topic.search(text))
