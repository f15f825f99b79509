"""What a problem's text says about its numbers, as far as the working needs it."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import cache, cached_property
from typing import NamedTuple

from wordsums.english.inflecting import singular
from wordsums.english.tenses import pasts
from wordsums.expression import Node, Number
from wordsums.solving.dimensions.setting import setting_of
from wordsums.text import Quantity, Reading
from wordsums.text.asked import Asked
from wordsums.text.measuring import UNMEASURED, Measure
from wordsums.text.sentences import sentences
from wordsums.units.scales import Conversion
from wordsums.units.table import CENTS, MONEY, PERCENT, Unit

_SMALL_CHANGE = Conversion(MONEY, CENTS, 100, is_exact=True)
_NOT_THINGS = re.compile(r"\b(?:times|ones|others|thirds|quarters|\w+ths|halves|(?:wh|th)ats)$| .* ")
_COMPARES = re.compile(
    r"\b(?:than|fewer|less|as (?:many|much|long|old|tall|far|heavy)|twice|times|ahead|behind)\b", re.IGNORECASE
)


class Amount(NamedTuple):
    """A value on the board, with what it measures or counts where that is sure."""

    value: Fraction
    measure: Measure = UNMEASURED
    source: Number | None = None
    """The equation's number, unless the amount was worked out."""
    is_time: bool = False
    is_obscure: bool = False
    """Whether it was worked out, and may have a unit that is not known."""
    owner: str | None = None
    """Whose amount it is."""
    as_fraction: bool = False
    """Whether it was worked out from fractions, and is best written as one."""

    @property
    def is_constant(self) -> bool:
        """Whether it is a number that the text only implies."""
        return self.source is not None and self.source.index is None


@cache
def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})\b")


class Story:
    """One problem's reading, with the searches that several lines of working share."""

    def __init__(self, reading: Reading, asked: Asked) -> None:
        self.reading, self.asked = reading, asked
        self.text = reading.body
        self._lower, self._question = self.text.lower(), (asked.question or "").lower()

    def says(self, words: str) -> bool:
        """Whether the text has one of some words or phrases, which are given as a pattern in lower case."""
        return bool(_any_of(words).search(self._lower))

    def asks(self, words: str) -> bool:
        """Whether the question has one of them."""
        return bool(_any_of(words).search(self._question))

    def quantity(self, node: Node | None) -> Quantity | None:
        """The text's number that a node stands for."""
        return self.reading.quantities[node.index] if isinstance(node, Number) and node.index is not None else None

    def is_percent(self, node: Node | None) -> bool:
        """Whether a node is a percentage that the text gives."""
        quantity = self.quantity(node)
        return quantity is not None and quantity.is_percent

    def amount(self, number: Number) -> Amount:
        """An equation's number, with the unit or noun that stands beside it in the text."""
        quantity = self.quantity(number)
        measure = quantity.measure if quantity else UNMEASURED
        if quantity and self._has_unlike_twin(quantity):
            return Amount(number.value, UNMEASURED, number, number.is_time, is_obscure=True)
        if quantity and measure.noun and (_NOT_THINGS.search(measure.noun) or self._may_be_verb(quantity)):
            measure = UNMEASURED
        elif measure.unit and measure.unit.system == "coins":
            measure = Measure(noun=measure.name)
        elif measure.noun and measure.noun not in self.text:
            start = self._lower.find(measure.noun)
            measure = replace(measure, noun=self.text[start : start + len(measure.noun)] if start >= 0 else None)
        return Amount(number.value, measure, number, number.is_time)

    def _may_be_verb(self, quantity: Quantity) -> bool:
        """Whether a number's noun is such as the last word of "a choir of 30 sings"."""
        noun = quantity.measure.noun or ""
        return noun != self.asked.unit and singular(noun) in pasts() and self.around(quantity)[0].endswith(" of ")

    def _has_unlike_twin(self, quantity: Quantity) -> bool:
        """Whether the text has the same number for other things, so that an equation may mean either."""
        quantities = self.reading.quantities
        is_in_compound = any(own.measure.continues for own in quantities[quantities.index(quantity) :][:2])
        kinds = {
            (own.measure.unit, singular((own.measure.noun or "").rpartition(" ")[2]))
            for own in quantities
            if own.value == quantity.value and own.kind == "amount" and own.measure != UNMEASURED
        }
        return len(kinds) > 1 and not (is_in_compound or quantity.is_percent)

    def around(self, quantity: Quantity) -> tuple[str, str]:
        """The words of a number's sentence that come before it, and those that come after it."""
        start, end = quantity.plain_span
        first, last = next((span for span in self._sentences if span[0] <= start < span[1]), (start, end))
        return self.reading.plain[first:start], self.reading.plain[end:last]

    def is_told_with(self, one: Node | None, other: Node | None) -> bool:
        """Whether two nodes are numbers of one sentence of the text."""
        first, second = self.quantity(one), self.quantity(other)
        starts = [own.plain_span[0] for own in (first, second) if own]
        return len(starts) == 2 and any(start <= min(starts) and max(starts) < end for start, end in self._sentences)

    def is_group(self, amount: Amount) -> bool:
        """Whether the text speaks of each one of the things that an amount counts, as in "each box" or "boxes of 6"."""
        if not (noun := amount.measure.noun):
            return False
        head = noun.split()[-1].lower()
        one = singular(head)
        return any(f"{each} {one}" in self._lower for each in ("each", "every", "per")) or head in self._containers

    def is_in_each(self, amount: Amount, groups: Amount) -> bool:
        """Whether an amount's own sentence says that each of some groups has so much."""
        if not self.is_group(groups):
            return False
        head, quantity = (groups.measure.noun or "").split()[-1].lower(), self.quantity(amount.source)
        if quantity is None:
            return amount.measure.noun == self.asked.unit != groups.measure.noun
        before, after = (words.lower() for words in self.around(quantity))
        each = rf"\b(?:each|every|per) (?:[a-z]+ )?{re.escape(singular(head))}\b"
        filled = rf"\b{re.escape(head)},? (?:of|with|holding|each [a-z]+) $"
        return bool(re.search(rf"{each}\D*$|{filled}", before) or re.match(rf"[^\d,]*{each}", after))

    def conversion(self, unit: Unit, factor: Fraction, *, to_smaller: bool) -> tuple[Conversion, Measure] | None:
        """The change of units that multiplying or dividing by a factor makes, and the unit that it leads to."""
        setting = setting_of(self.reading, self.asked)
        for conversion in [*setting.conversions, _SMALL_CHANGE]:
            source, target = conversion[:2] if to_smaller else conversion[1::-1]
            if conversion.factor == factor and source == unit and PERCENT not in (source, target):
                name = setting.names.get(target) or self._money_name(target) or target.symbol or target.name
                return conversion, Measure(target, name)
        return None

    @cached_property
    def compares(self) -> bool:
        """Whether the text tells of one amount by way of another."""
        return bool(_COMPARES.search(self.text))

    @cached_property
    def asks_difference(self) -> bool:
        """Whether the question asks by how much one amount passes another."""
        return self.asks(r"how (?:many|much) (?:\w+ )?(?:more|fewer|less|\w+er)\b.* than|difference")

    @cached_property
    def cents(self) -> Measure:
        """The small change of the text's currency."""
        return Measure(CENTS, self._money_name(CENTS))

    def _money_name(self, unit: Unit) -> str | None:
        currency = self.asked.currency
        if unit not in (MONEY, CENTS):
            return None
        return unit.name if currency is None else currency.name if unit == MONEY else currency.small

    @cached_property
    def _sentences(self) -> list[tuple[int, int]]:
        return sentences(self.reading.plain)

    @cached_property
    def _containers(self) -> list[str]:
        return re.findall(
            r"(\w+s),? (?:of \d|(?:with|of|holding) \w+ \w+ (?:in )?each\b|each (?:with|of|\w+ing|[a-z]+ \d)\b)",
            self._lower,
        )
