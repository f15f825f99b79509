"""The lines that have been written so far, and how amounts are written in them."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from wordsums.expression import Answer, Equation, Node, format_number
from wordsums.expression.functions.times import DAY, HALF_DAY, HOUR
from wordsums.expression.numerals import decimal_places
from wordsums.solving.working.results import Line
from wordsums.solving.working.story import Amount, Story
from wordsums.solving.writing import in_words, with_commas, with_unit
from wordsums.text.asked import name_of
from wordsums.units.table import MONEY

SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}

_MOST_PLACES = 6
_MOST_LISTED = 30
_YEARS = range(1000, 2200)


class Step(NamedTuple):
    """A line, with the instruction that leads to it."""

    line: Line
    prompt: str | None
    """What to do, such as "work out 4 × 12"."""
    nudge: str | None
    """The same without numbers, for when the prompt would give the answer away."""


class Calculation(NamedTuple):
    """What a step does, from which its topic and its grade are told."""

    skill: str
    operands: Sequence[Amount]
    result: Fraction | None = None


class Board:
    """The working of one equation. Without `infers_units`, only the text's own numbers and the answer have units."""

    def __init__(self, story: Story, equation: Equation, *, infers_units: bool = True) -> None:
        self.story, self.infers_units = story, infers_units
        self.steps: list[Step] = []
        self.calculations: list[Calculation] = []
        self.found: dict[Node, Any] = {}
        """What each part of the equation came to, so that it is worked out once."""
        self.has_misfit = False
        """Whether a unit that was inferred is not the one that the question needs there."""
        numbers = equation.numbers
        quantities = [quantity for number in numbers if (quantity := story.quantity(number))]
        self.has_years = story.asked.is_year or any(quantity.kind == "year" for quantity in quantities)
        self._is_24_hour = not any(q.kind == "time" and not q.is_24_hour for q in quantities) or any(
            q.is_24_hour for q in quantities
        )
        self.uses_fractions = story.asked.wants_fraction
        self._has_pi = any(quantity.text == "22/7" for quantity in quantities)

    def write(self, text: str, prompt: str | None, nudge: str | None = None, label: str | None = None) -> None:
        """Add a step, unless it is there already."""
        line = Line(f"{label}: {text}" if label else text, "step", label)
        if all(step.line != line for step in self.steps):
            self.steps.append(Step(line, prompt, nudge))

    def note(self, text: str, prompt: str | None = None, nudge: str | None = None) -> None:
        """Add a line that is no step of its own."""
        self.steps.append(Step(Line(text, "note"), prompt, nudge))

    def record(self, skill: str, operands: Sequence[Amount] = (), result: Fraction | None = None) -> None:
        """Keep what a step called for."""
        self.calculations.append(Calculation(skill, operands, result))

    def is_year(self, value: Fraction) -> bool:
        """Whether a value may be a year of the calendar."""
        return self.has_years and value.denominator == 1 and value.numerator in _YEARS

    def number(self, amount: Amount | Fraction) -> str:
        """An amount without its unit, exactly."""
        if isinstance(amount, Fraction):
            return self._numeral(amount, as_fraction=self.uses_fractions)
        if amount.is_time:
            return self.time(amount.value)
        if amount.source is None:
            is_money = amount.measure.unit == MONEY
            as_fraction = (self.uses_fractions or amount.as_fraction) and not is_money
            return self._numeral(amount.value, as_fraction=as_fraction, is_money=is_money)
        quantity = self.story.quantity(amount.source)
        if quantity and quantity.style == "fraction" and quantity.text.replace("/", "", 1).isdecimal():
            return quantity.text
        return self._numeral(amount.value, as_fraction=amount.source.as_fraction, is_money=amount.measure.unit == MONEY)

    def full(self, amount: Amount) -> str:
        """An amount with its unit or noun."""
        number, name = self.number(amount), name_of(amount.measure)
        if amount.is_time or name is None:
            return number
        return with_unit(number.replace("−", "-"), amount.value, name, self.story.asked).replace(
            "-", "−", amount.value < 0
        )

    def measured(self, amount: Amount) -> str:
        """An amount with its unit, but without a noun."""
        return self.full(amount) if amount.measure.unit else self.number(amount)

    def priced(self, amount: Amount) -> str:
        """An amount with its sign if it is money, and else bare."""
        return self.full(amount) if amount.measure.unit == MONEY else self.number(amount)

    def listed(self, amounts: Sequence[Amount | Fraction]) -> str:
        """Numbers in a row. A long list loses its middle."""
        if len(amounts) > _MOST_LISTED:
            return f"{self.listed(amounts[:3])}, …, {self.listed(amounts[-2:])}"
        return separated([self.number(amount) for amount in amounts]) or "none"

    def time(self, minutes: Fraction) -> str:
        """A time of day, on the clock that the text uses."""
        minutes = minutes % DAY if self._is_24_hour else (minutes - HOUR) % HALF_DAY + HOUR
        return in_words(Answer("time", (minutes,), is_24_hour=self._is_24_hour), self.story.reading, self.story.asked)

    def _numeral(self, value: Fraction, *, as_fraction: bool, is_money: bool = False) -> str:
        if value.denominator == 1:
            whole = value.numerator
            return str(whole) if self.is_year(value) and not is_money else f"{whole:,}".replace("-", "−")
        size = abs(value)
        if not as_fraction and (decimal_places(size) or math.inf) <= _MOST_PLACES:
            text = with_commas(format_number(size, least_places=2 if is_money else 0))
        elif size > 1 and self.story.asked.form != "improper" and not (self._has_pi and size.denominator % 7 == 0):
            text = f"{int(size):,} {size % 1}"
        else:
            text = str(size)
        return f"−{text}" if value < 0 else text


def unending(value: Fraction, places: int) -> str:
    """A decimal that goes on, cut short: 16.666…"""
    cut = Fraction(int(abs(value) * 10**places), 10**places)
    digits = with_commas(format_number(cut, least_places=places))
    return f"−{digits}…" if value < 0 else f"{digits}…"


def bracketed(operand: str) -> str:
    """An operand that follows a sign: a negative one goes in brackets."""
    return f"({operand})" if operand.startswith("−") else operand


def joined(sign: str, operands: Iterable[str]) -> str:
    """Operands with one operator between them."""
    first, *rest = operands
    return f" {SIGNS[sign]} ".join([first, *map(bracketed, rest)])


def separated(items: Sequence[str]) -> str:
    """Items between commas, or between semicolons if they have commas of their own."""
    return ("; " if any("," in item for item in items) else ", ").join(items)


def in_prose(items: Sequence[str]) -> str:
    """Items as "a, b and c"."""
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def capital(text: str) -> str:
    """A text with its first letter in upper case, and the rest as it is."""
    return text[:1].upper() + text[1:]
