"""English number words, read by text2num."""

import re
from collections.abc import Iterator
from fractions import Fraction

from text_to_num import Token, find_numbers

SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "lakh": 10**5, "million": 10**6, "crore": 10**7}
SCALES |= {"billion": 10**9, "trillion": 10**12}
MULTIPLIERS = {"twice": 2, "double": 2, "doubled": 2, "doubles": 2, "thrice": 3, "triple": 3, "tripled": 3}
MULTIPLIERS |= {"triples": 3, "treble": 3, "trebled": 3, "quadruple": 4, "quadrupled": 4, "quadruples": 4}
DENOMINATORS = {"third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7, "eighth": 8, "ninth": 9}
DENOMINATORS |= {"tenth": 10, "eleventh": 11, "twelfth": 12, "fifteenth": 15, "sixteenth": 16, "twentieth": 20}
DENOMINATORS |= {"hundredth": 100, "thousandth": 1000}
_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
UP_TO_TWENTY = (*_SMALL.split(), "seventeen", "eighteen", "nineteen", "twenty")
"""Each small number's word, at its own place."""
DIGIT_WORDS = {word: digit for digit, word in enumerate(UP_TO_TWENTY[:10])} | {"nought": 0, "oh": 0}

# A hyphen between letters is skipped, so that "five-dollar" and "twenty-one" both read.
_TOKEN = re.compile(r"[^\W\d_]+(?:'[a-z]+)?|\d+|(?<![a-z])-|-(?![a-z])|[^\s-]", re.IGNORECASE)
_TIME_UNIT_BEFORE = re.compile(r"(?:\ban? (?:[a-z]+[ -])?[a-z]+|\bone|\bper|\beach|\bevery|\d)[ -]$")
# "Twenty five-dollar bills" are twenty bills.
_COUNT_OF_SIZED = re.compile(r"\b([a-z]+ty) (?=[a-z]+-[a-z]+ [a-z]+s\b)", re.IGNORECASE)
_NOT_NUMBERS = {"o", "oh", "nought", "seconds", "ones", "tens", "hundreds", "thousands", "millions", "billions"}


class _Word(Token):  # type: ignore[misc]
    def __init__(self, match: re.Match[str]) -> None:
        self.span = match.span()
        self._text = match[0].lower()
        before = match.string[max(0, match.start() - 30) : match.start()].lower()
        is_time_unit = self._text == "second" and bool(_TIME_UNIT_BEFORE.search(before))
        is_plural_part = self._text.endswith("s") and self._text[:-1] in DENOMINATORS
        if self._text in _NOT_NUMBERS or is_time_unit or is_plural_part:
            self._text = "?"

    def text(self) -> str:
        return self._text


def spelled_numbers(text: str) -> Iterator[tuple[tuple[int, int], Fraction, bool]]:
    """The span and value of each number in words, and whether it is an ordinal."""
    separated = _COUNT_OF_SIZED.sub(r"\1;", text)
    words = [_Word(match) for match in _TOKEN.finditer(separated)]
    for found in find_numbers(words, "en", 0):
        start, end = words[found.start].span[0], words[found.end - 1].span[1]
        if found.start and words[found.start - 1].text() == "a" and words[found.start].text() in SCALES:
            start = words[found.start - 1].span[0]
        yield (start, end), Fraction(repr(found.value)), found.is_ordinal


def spelled_value(words: str) -> Fraction | None:
    """The value of digits or words that are one cardinal number and nothing else."""
    if words.isdecimal():
        return Fraction(words)
    whole = (value for span, value, ranks in spelled_numbers(words) if span == (0, len(words)) and not ranks)
    return next(whole, None)
