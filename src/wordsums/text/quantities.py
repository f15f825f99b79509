"""The numbers of a problem, with their places in the text as the user gave it."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from wordsums.errors import UnreadableError
from wordsums.expression import Number
from wordsums.text.doubts import find_doubt
from wordsums.text.layout import lay_out
from wordsums.text.markup import unreadable_notation
from wordsums.text.measuring import UNMEASURED, Measure, measures_of
from wordsums.text.numeral import Numeral, Style
from wordsums.text.numerals import find_numerals
from wordsums.text.options import Option
from wordsums.text.tagging import Kind, tag

MAX_CHARACTERS = 2000
MAX_QUANTITIES = 60

_PERCENT = re.compile(r" ?(?:%|per ?cent\b)", re.IGNORECASE)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Quantity:
    """A number in a problem. `text` is `original[start:end]`, and `value` is as written: 25% is 25."""

    text: str
    start: int
    end: int
    value: Fraction
    kind: Kind
    style: Style
    is_percent: bool
    plain_span: tuple[int, int]
    """Its place in `Reading.plain`."""
    is_24_hour: bool = False
    """For a time, whose value is its minutes after midnight: whether the text settles am or pm."""
    measure: Measure = UNMEASURED
    """Its unit or noun, and its rate."""


@dataclass(frozen=True)
class Reading:
    """A problem's text, its plain form, and its quantities."""

    text: str
    plain: str
    quantities: tuple[Quantity, ...]
    body_start: int = 0
    """Where the problem begins in `plain`, after any item number."""
    fault: str | None = None
    """Why the text must be declined, if it uses notation that cannot be read or has too many numbers."""
    doubt: str | None = None
    """Why any answer is unsure at best, if a word changes a number in a way that the reading leaves out."""
    options: tuple[Option, ...] = ()
    """The multiple-choice options that end the text."""
    shows_options: bool = False
    """Whether the question needs its options, which then end `plain` as a list and have their quantities."""
    answer_line: str = ""
    """The unit on the answer line: "cm" for "Ans: ___ cm", and "$" for "$___"."""

    @property
    def body(self) -> str:
        """The plain text without its item number."""
        return self.plain[self.body_start :]

    @cached_property
    def operands(self) -> list[Number]:
        """The quantities that an equation may use, each with its index in `quantities`."""
        return [
            Number(quantity.value, index, as_fraction=quantity.style in ("fraction", "fraction_words"))
            for index, quantity in enumerate(self.quantities)
            if quantity.kind not in ("time", "date") and quantity.plain_span[0] >= self.body_start
        ]

    @cached_property
    def all_operands(self) -> list[Number]:
        """`operands` with the clock times, and with each date's first number, in the order of the text."""
        others = [
            Number(quantity.value, index, is_time=quantity.kind == "time")
            for index, quantity in enumerate(self.quantities)
            if quantity.kind in ("time", "date")
        ]
        return sorted([*self.operands, *others], key=lambda operand: operand.index or 0)


@lru_cache(maxsize=64)
def read(text: str) -> Reading:
    """Find a problem's quantities. Raises `UnreadableError` for binary or overlong text, or an overlong number."""
    if len(text) > MAX_CHARACTERS:
        raise UnreadableError(f"The text has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}.")
    if _CONTROL.search(text):
        raise UnreadableError("The text holds binary data.")
    layout = lay_out(text)
    plain = layout.plain
    numerals, fault = find_numerals(plain.text)
    tagged, body_start = tag(plain.text, numerals)

    def quantity(numeral: Numeral, kind: Kind, measure: Measure) -> Quantity:
        start, end = plain.origin(numeral.start, numeral.end)
        is_percent = bool(_PERCENT.match(plain.text, numeral.end))
        span = (numeral.start, numeral.end)
        written, value, style = text[start:end], numeral.value, numeral.style
        return Quantity(written, start, end, value, kind, style, is_percent, span, numeral.is_24_hour, measure)

    if len(tagged) > MAX_QUANTITIES:
        fault = f"The text has {len(tagged)} numbers, and the limit is {MAX_QUANTITIES}."
    measures = measures_of(plain.text, [numeral for numeral, _ in tagged])
    quantities = tuple(quantity(*pair, measure) for pair, measure in zip(tagged, measures, strict=True))
    return Reading(
        text,
        plain.text,
        quantities,
        body_start,
        fault=unreadable_notation(plain.text) or fault,
        doubt=find_doubt(plain.text, [numeral for numeral, kind in tagged if kind == "amount"]),
        options=layout.options,
        shows_options=layout.shows_options,
        answer_line=layout.answer_line,
    )


def find_quantities(text: str) -> list[Quantity]:
    """The quantities of a text, in order."""
    return list(read(text).quantities)
