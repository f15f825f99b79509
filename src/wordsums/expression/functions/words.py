"""Functions that take or give a word."""

from fractions import Fraction

import roman

from wordsums.errors import EquationError
from wordsums.expression.answer import Answer
from wordsums.expression.functions.numbers import is_prime, whole


def yes_or_no(is_true: bool) -> Answer:
    """The answer to a question of fact."""
    return Answer("yes_no", words="yes" if is_true else "no")


def compare(left: Fraction, right: Fraction) -> Answer:
    """The sign that belongs between two numbers."""
    return Answer("choice", words="=" if left == right else "<" if left < right else ">")


def parity(value: Fraction) -> Answer:
    """Odd or even."""
    return Answer("choice", words="odd" if whole(value) % 2 else "even")


def primality(value: Fraction) -> Answer:
    """Prime or composite, or neither."""
    return Answer("choice", words="neither" if value < 2 else "prime" if is_prime(value) else "composite")


def from_roman(numeral: str) -> int:
    """The value of a Roman numeral."""
    try:
        return int(roman.fromRoman(numeral.upper()))
    except roman.RomanError:
        raise EquationError(f"{numeral!r} is not a Roman numeral.") from None


def to_roman(value: Fraction) -> Answer:
    """A number in Roman numerals."""
    if not 0 < value < 4000:
        raise EquationError("Roman numerals run from 1 to 3999.")
    return Answer("choice", words=roman.toRoman(whole(value)))


def occurrences(letters: str, word: str) -> int:
    """How many of a word's letters are among `letters`."""
    return sum(letter.isalpha() and letter in letters.lower() for letter in word.lower())
