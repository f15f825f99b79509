"""When two answers are the same."""

import re
from fractions import Fraction

from wordsums.expression.answer import Answer
from wordsums.expression.functions.times import DAY, HALF_DAY
from wordsums.expression.numerals import decimal_places

_RELATIVE = Fraction(1, 10_000)
_LEAST_ROUNDED_PLACES = 2
_WORD = re.compile(r"\d+(?:[.,/]\d+)*|[^\W\d]+|[<>=]")


def same_value(answer: Fraction | None, expected: Fraction | None) -> bool:
    """Whether an answer is the label: exactly, as rounded to the label's two or more places, or within 1 in 10,000.

    Two different whole numbers are never the same, however large, and a missing value is the same as nothing.
    """
    if answer is None or expected is None:
        return False
    if answer.denominator == expected.denominator == 1:
        return answer == expected
    error, places = abs(answer - expected), decimal_places(expected) or 0
    return error <= _RELATIVE * abs(expected) or (places >= _LEAST_ROUNDED_PLACES and 2 * error * 10**places <= 1)


def same_answer(answer: Answer | None, key: Answer) -> bool:
    """Whether an answer is the key. A choice must hold the key's words, and a time may leave am or pm open."""
    if answer is None or answer.kind != key.kind or len(answer.numbers) != len(key.numbers):
        return False
    if key.kind == "time":
        is_open = not (answer.is_24_hour and key.is_24_hour)
        return (answer.numbers[0] - key.numbers[0]) % (HALF_DAY if is_open else DAY) == 0
    if key.numbers:
        return all(map(same_value, answer.numbers, key.numbers))
    return _words(key.words) in _words(answer.words)


def _words(phrase: str) -> str:
    return f" {' '.join(_WORD.findall(phrase.lower()))} "
