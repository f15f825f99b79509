"""Numbers as people write them in plain text: digits, words, and phrases that join the two."""

import re
from dataclasses import replace

from wordsums.english.number_words import SCALES
from wordsums.text.decimal_commas import unclear_number
from wordsums.text.digits import in_digits
from wordsums.text.numeral import Numeral
from wordsums.text.spoken import extended, in_words
from wordsums.text.times import find_times
from wordsums.units.currencies import SIGNS

_IN_YEAR = re.compile(r"\b(?:in|since|year|until|by|from|to|of|and|is|was) $", re.IGNORECASE)
_TURKISH_I = str.maketrans("İı", "Ii")
"""Patterns that ignore case take these for an i, and `str.lower` does not."""
_MINUS = re.compile(
    rf"(?:(?:^|(?<=[ (=:\[+*×÷,|<>^/{{]))-[{SIGNS}]?|(?<=[{SIGNS}])-|\b(?:negative|minus) )$", re.IGNORECASE
)
_SIGN_PLACE = re.compile(r"(?:^|\b(?:is|was|to|of|at|from|and|be|by|reached|reads|shows|showed|than) )$", re.IGNORECASE)


def find_numerals(text: str) -> tuple[list[Numeral], str | None]:
    """Every number in plain text, in order, and a complaint if one of them cannot be read safely."""
    text = text.translate(_TURKISH_I)
    faults: list[str] = []
    starts = [*find_times(text), *in_digits(text, faults), *in_words(text)]
    numerals: list[Numeral] = []
    for numeral in sorted(starts, key=_precedence):
        previous = numerals[-1] if numerals else None
        if previous and numeral.start < previous.end:
            continue
        numeral = extended(text, numeral)
        if previous and _continues(text, previous, numeral):
            numerals[-1] = replace(previous, end=numeral.end, value=previous.value + numeral.value)
        elif previous and _ends_year(text, previous, numeral):
            numerals[-1] = replace(previous, end=numeral.end, value=previous.value * 100 + numeral.value)
        else:
            numerals.append(_signed(text, numeral, previous))
    return numerals, next(iter(faults), None) or unclear_number(text, {(n.start, n.end) for n in numerals})


def _precedence(numeral: Numeral) -> tuple[int, bool, bool, bool, int]:
    """Of the readings that start at one place, a date comes first, then a time, then the longest that is no ordinal."""
    return numeral.start, numeral.style != "date", numeral.style != "time", numeral.style == "ordinal", -numeral.end


def _continues(text: str, previous: Numeral, numeral: Numeral) -> bool:
    """Whether a number finishes the one before it, as in "seven thousand, four hundred" and "2 lakh 50 thousand"."""
    scale = text[previous.start : previous.end].rsplit(" ", 1)[-1].lower().removesuffix("s")
    gap = text[previous.end : numeral.start]
    is_joined = numeral.style == "words" and gap in (" ", ", ") and SCALES.get(scale, 0) >= 1000
    return is_joined and numeral.value < SCALES[scale]


def _ends_year(text: str, previous: Numeral, numeral: Numeral) -> bool:
    """Whether two numbers are the halves of "in nineteen fifty two"."""
    gap = text[previous.end : numeral.start].lower()
    is_rest = numeral.value in range(10, 100) if gap in (" ", "-") else gap == " oh " and numeral.value in range(10)
    is_century = previous.style == numeral.style == "words" and previous.value in range(15, 21)
    return is_century and is_rest and bool(_IN_YEAR.search(text, max(0, previous.start - 8), previous.start))


def _signed(text: str, numeral: Numeral, previous: Numeral | None) -> Numeral:
    sign = _MINUS.search(text, max(0, numeral.start - 10), numeral.start)
    if not sign or numeral.style in ("ordinal", "time", "date", "multiplier"):
        return numeral
    is_subtraction = previous is not None and text[previous.end : sign.start()].strip() in ("", ")")
    if sign[0].lower() == "minus ":
        is_subtraction = not _SIGN_PLACE.search(text, max(0, sign.start() - 10), sign.start())
    return numeral if is_subtraction else replace(numeral, start=sign.start(), value=-numeral.value)
