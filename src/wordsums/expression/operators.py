"""Every operator and function of the label language: what it takes, what it gives and what it computes.

See docs/labels.md.
"""

import math
import operator
import statistics
from collections.abc import Callable
from dataclasses import dataclass
from enum import Flag, auto
from fractions import Fraction
from functools import partial
from typing import Any

from wordsums.english.calendar import MONTHS, WEEKDAYS
from wordsums.errors import EquationError
from wordsums.expression.answer import Answer
from wordsums.expression.functions import lists, numbers, times, words
from wordsums.expression.functions.numbers import whole


class Sort(Flag):
    """What a node stands for. A place in a tree takes one sort, or a union of them."""

    NUMBER = auto()
    LIST = auto()
    TEST = auto()
    """A property that a number has or lacks."""
    NAME = auto()
    ENTRY = auto()
    """A name with its amount."""
    RELATION = auto()
    """An equation, or a system of them."""
    RESULT = auto()
    """An answer that nothing more can be done with."""


NUMBER, LIST, TEST, NAME, ENTRY, RELATION, RESULT = Sort
ITEM = NUMBER | LIST
"""A list that stands among items is spliced in."""
ROOT = NUMBER | LIST | RELATION | RESULT


@dataclass(frozen=True, slots=True)
class Operator:
    """`apply` takes a value for each of `takes`, and then, if there is a `rest`, a tuple of one or more of those."""

    takes: tuple[Sort, ...]
    gives: Sort
    apply: Callable[..., Any]
    rest: Sort | None = None
    is_symmetric: bool = False
    """Whether the order of its arguments makes no difference."""

    def slots(self, count: int) -> tuple[Sort, ...] | None:
        """The sorts of so many arguments, unless it cannot have that many."""
        extra = count - len(self.takes)
        if self.rest is None:
            return None if extra else self.takes
        return self.takes + (self.rest,) * extra if extra > 0 else None


def _numeric(count: int, apply: Callable[..., Any], gives: Sort = NUMBER, *, is_symmetric: bool = False) -> Operator:
    return Operator((NUMBER,) * count, gives, apply, is_symmetric=is_symmetric)


def _of_items(apply: Callable[..., Any], gives: Sort = NUMBER, *, is_symmetric: bool = True) -> Operator:
    return Operator((), gives, apply, ITEM, is_symmetric)


def _comparison(holds: Callable[[Any, Any], bool]) -> Operator:
    return _numeric(2, lambda left, right: words.yes_or_no(holds(left, right)), RESULT)


def _property(test: Callable[..., bool]) -> Operator:
    return Operator((), TEST, lambda: test)


def _no_value(*_: object) -> None:
    raise EquationError("An equation, or a run of the text's numbers, has no value of its own.")


THROUGH = "through"
"""Stands for the text's operands from one to another, so that a decoder writes a long list in three symbols."""
COMPARISONS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt, "==": operator.eq}
ARITHMETIC = ("+", "-", "*", "/", "%", "^")
FAMILY = {"+": "+-", "-": "+-", "*": "*/", "/": "*/"}
"""Each of the four operations, with the pair that it belongs to: the direct one, then its inverse."""
PRECEDENCE = {";": 1, "=": 2, **dict.fromkeys(COMPARISONS, 2), ":": 3, "+": 4, "-": 4, "*": 5, "/": 5, "%": 5, "^": 6}
"""The operators that stand between their arguments. All others are written as functions."""

OPERATORS: dict[str, Operator] = {
    "+": _numeric(2, operator.add, is_symmetric=True),
    "-": _numeric(2, operator.sub),
    "*": _numeric(2, operator.mul, is_symmetric=True),
    "/": _numeric(2, operator.truediv),
    "%": _numeric(2, operator.mod),
    "floor": _numeric(1, math.floor),
    "ceil": _numeric(1, math.ceil),
    "gcd": _numeric(2, lambda a, b: math.gcd(whole(a), whole(b)), is_symmetric=True),
    "lcm": _numeric(2, lambda a, b: math.lcm(whole(a), whole(b)), is_symmetric=True),
    "^": _numeric(2, numbers.power),
    "abs": _numeric(1, abs),
    "sqrt": _numeric(1, partial(numbers.root, degree=2)),
    "cbrt": _numeric(1, partial(numbers.root, degree=3)),
    # Equations
    "=": _numeric(2, _no_value, RELATION),
    ";": Operator((RELATION, RELATION | LIST), RELATION, _no_value),
    # Rounding and place value
    "round": _numeric(2, numbers.to_nearest),
    "places": _numeric(2, numbers.to_places),
    "significant": _numeric(2, numbers.to_significant),
    "digit": _numeric(2, numbers.digit),
    "place_value": _numeric(2, numbers.place_value),
    "largest_number": _of_items(lists.largest_number),
    "smallest_number": _of_items(lists.smallest_number),
    # Numbers from lists
    "min": _of_items(min),
    "max": _of_items(max),
    "range": _of_items(lambda items: max(items) - min(items)),
    "sum": _of_items(sum),
    "count": _of_items(len),
    "mean": _of_items(statistics.mean),
    "median": _of_items(statistics.median),
    "mode": _of_items(lists.mode),
    "nearest": Operator((NUMBER,), NUMBER, lists.nearest, ITEM),
    "next": _of_items(lambda start: lists.next_terms(Fraction(1), start)[0], is_symmetric=False),
    "term": Operator((NUMBER,), NUMBER, lists.term, ITEM),
    # Lists
    "both": _of_items(tuple, LIST, is_symmetric=False),
    "ascending": _of_items(lambda items: tuple(sorted(items)), LIST),
    "descending": _of_items(lambda items: tuple(sorted(items, reverse=True)), LIST),
    "next_terms": Operator((NUMBER,), LIST, lists.next_terms, ITEM),
    "those": Operator((TEST,), LIST, lambda test, items: tuple(filter(test, items)), ITEM),
    "factors": _numeric(1, numbers.factors, LIST),
    "primes": _numeric(1, numbers.prime_factors, LIST),
    "digits": _numeric(1, numbers.digits, LIST),
    "multiples": _numeric(2, lists.multiples, LIST),
    "between": _numeric(2, lists.between, LIST),
    "from_to": _numeric(2, lists.from_to, LIST),
    THROUGH: _numeric(2, _no_value, LIST),
    # Tests
    "prime": _property(numbers.is_prime),
    "composite": _property(numbers.is_composite),
    "even": _property(lambda number: whole(number) % 2 == 0),
    "odd": _property(lambda number: whole(number) % 2 == 1),
    "square": _property(partial(numbers.is_power, degree=2)),
    "cube": _property(partial(numbers.is_power, degree=3)),
    "multiple_of": _numeric(1, lambda factor: lambda number: number % factor == 0, TEST),
    "factor_of": _numeric(1, lambda multiple: lambda number: number != 0 and multiple % number == 0, TEST),
    "above": _numeric(1, lambda bound: lambda number: number > bound, TEST),
    "below": _numeric(1, lambda bound: lambda number: number < bound, TEST),
    "not": Operator((TEST,), TEST, lambda test: lambda number: not test(number)),
    "and": Operator((TEST, TEST), TEST, lambda a, b: lambda number: a(number) and b(number), is_symmetric=True),
    # Yes or no, and choices
    **{sign: _comparison(holds) for sign, holds in COMPARISONS.items()},
    "is": Operator((TEST, NUMBER), RESULT, lambda test, number: words.yes_or_no(test(number))),
    ":": Operator((NAME, NUMBER), ENTRY, lambda name, amount: (name, amount)),
    "greatest": Operator((), RESULT, partial(lists.choose, max), ENTRY, is_symmetric=True),
    "least": Operator((), RESULT, partial(lists.choose, min), ENTRY, is_symmetric=True),
    "compare": _numeric(2, words.compare, RESULT),
    "parity": _numeric(1, words.parity, RESULT),
    "primality": _numeric(1, words.primality, RESULT),
    # Ratios and remainders
    "ratio": _of_items(lists.ratio, RESULT, is_symmetric=False),
    "divmod": _numeric(2, lambda a, b: Answer("quotient_remainder", ((a - a % b) / b, a % b)), RESULT),
    # The clock and the calendar
    "clock": _numeric(1, times.clock, RESULT),
    "until": _numeric(2, times.until),
    "weekday": Operator((NAME, NUMBER), RESULT, partial(times.later_name, WEEKDAYS)),
    "month": Operator((NAME, NUMBER), RESULT, partial(times.later_name, MONTHS)),
    "date": Operator((NAME, NUMBER), RESULT, times.later_date),
    "days": Operator((NAME, NAME), NUMBER, times.days_between),
    "days_in": Operator((NAME,), NUMBER, times.days_in),
    # Words
    "roman": Operator((NAME,), NUMBER, words.from_roman),
    "to_roman": _numeric(1, words.to_roman, RESULT),
    "letters": Operator((NAME,), NUMBER, lambda word: words.occurrences(word, word)),
    "vowels": Operator((NAME,), NUMBER, partial(words.occurrences, "aeiou")),
    "occurrences": Operator((NAME, NAME), NUMBER, words.occurrences),
}
