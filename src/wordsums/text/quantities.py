"""The numbers of a problem, with their places in the text as the user gave it."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from wordsums.errors import UnreadableError
from wordsums.expression import Number
from wordsums.text.markup import to_plain, unreadable_notation
from wordsums.text.numerals import Numeral, Style, find_numerals
from wordsums.text.tagging import Kind, tag

MAX_CHARACTERS = 2000
MAX_QUANTITIES = 24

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
    plain = to_plain(text)
    numerals, fault = find_numerals(plain.text)
    tagged, body_start = tag(plain.text, numerals)

    def quantity(numeral: Numeral, kind: Kind) -> Quantity:
        start, end = plain.origin(numeral.start, numeral.end)
        is_percent = bool(_PERCENT.match(plain.text, numeral.end))
        span = (numeral.start, numeral.end)
        return Quantity(text[start:end], start, end, numeral.value, kind, numeral.style, is_percent, span)

    if len(tagged) > MAX_QUANTITIES:
        fault = f"The text has {len(tagged)} numbers, and the limit is {MAX_QUANTITIES}."
    quantities = tuple(quantity(*pair) for pair in tagged)
    return Reading(text, plain.text, quantities, body_start, unreadable_notation(plain.text) or fault)


def find_quantities(text: str) -> list[Quantity]:
    """The quantities of a text, in order."""
    return list(read(text).quantities)
