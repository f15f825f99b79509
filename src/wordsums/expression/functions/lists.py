"""Functions that make lists, and functions of them: averages, sequences and ratios."""

import math
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise
from statistics import multimode

from wordsums.errors import EquationError
from wordsums.expression.answer import Answer
from wordsums.expression.functions.numbers import Numbers, power, whole

MAX_ITEMS = 1000

Entry = tuple[str, Fraction]


def _counting(first: int, last: int) -> range:
    if last - first >= MAX_ITEMS:
        raise EquationError(f"The equation makes a list of more than {MAX_ITEMS:,} numbers.")
    return range(first, last + 1)


def from_to(first: Fraction, last: Fraction) -> Numbers:
    """The whole numbers from one to another, with both ends."""
    return tuple(map(Fraction, _counting(math.ceil(first), math.floor(last))))


def between(low: Fraction, high: Fraction) -> Numbers:
    """The whole numbers between two others, without either end."""
    return tuple(number for number in from_to(low, high) if low < number < high)


def multiples(number: Fraction, count: Fraction) -> Numbers:
    """The first multiples of a number."""
    return tuple(number * times for times in _counting(1, whole(count)))


def mode(items: Numbers) -> Fraction:
    """The one commonest item."""
    commonest, *others = multimode(items)
    if others:
        raise EquationError("The list has no single mode.")
    return commonest


def nearest(target: Fraction, items: Numbers) -> Fraction:
    """The one item that is closest to a target."""
    distances = {item: abs(item - target) for item in items}
    closest = min(distances, key=distances.__getitem__)
    if Counter(distances.values())[distances[closest]] > 1:
        raise EquationError("Two numbers are equally near.")
    return closest


def term(place: Fraction, start: Numbers) -> Fraction:
    """A term of the sequence that begins so. Its rule is a constant difference, ratio or second difference."""
    steps = whole(place) - 1
    if len(start) < 3 or steps < 0:
        raise EquationError("A sequence needs three terms, and counts them from 1.")
    differences = [b - a for a, b in pairwise(start)]
    if len(set(differences)) == 1:
        return start[0] + steps * differences[0]
    if all(start) and len({b / a for a, b in pairwise(start)}) == 1:
        return start[0] * power(start[1] / start[0], Fraction(steps))
    second = [b - a for a, b in pairwise(differences)]
    if len(second) > 1 and len(set(second)) == 1:
        return start[0] + steps * differences[0] + math.comb(steps, 2) * second[0]
    raise EquationError("The sequence has no constant difference, ratio or second difference.")


def next_terms(count: Fraction, start: Numbers) -> Numbers:
    """The terms that follow those given."""
    return tuple(term(Fraction(len(start) + ahead), start) for ahead in _counting(1, whole(count)))


def largest_number(digits: Numbers) -> int:
    """The largest number that uses each digit once."""
    return int("".join(reversed(_sorted_digits(digits))))


def smallest_number(digits: Numbers) -> int:
    """The smallest number that uses each digit once, and does not begin with a zero."""
    ordered = "".join(_sorted_digits(digits))
    others = ordered.lstrip("0")
    return int(others[:1] + "0" * ordered.count("0") + others[1:])


def _sorted_digits(digits: Numbers) -> list[str]:
    if not all(0 <= whole(digit) <= 9 for digit in digits):
        raise EquationError("A number is made of digits from 0 to 9.")
    return sorted(map(str, digits))


def ratio(items: Numbers) -> Answer:
    """A ratio in its lowest terms."""
    if len(items) < 2:
        raise EquationError("A ratio needs two numbers.")
    unit = Fraction(math.gcd(*(item.numerator for item in items)), math.lcm(*(item.denominator for item in items)))
    return Answer("ratio", tuple(item / unit for item in items))


def choose(best: Callable[[list[Fraction]], Fraction], entries: tuple[Entry, ...]) -> Answer:
    """The name of the one entry whose amount is the best."""
    if len({name.lower() for name, _ in entries}) < max(len(entries), 2):
        raise EquationError("A choice needs two or more different names.")
    amount = best([amount for _, amount in entries])
    winner, *tied = [name for name, own in entries if own == amount]
    if tied:
        raise EquationError("The choice is a tie.")
    return Answer("choice", words=winner)
