"""Our answer, with what its problem says about units, forms and rounding."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Self

from wordsums.expression import Answer, Equation, Operation, evaluate
from wordsums.expression.tree import has_unknown
from wordsums.solving.solution import Solution
from wordsums.text import Reading, read
from wordsums.text.asked import Asked, asked_for
from wordsums.text.mentions import mentions
from wordsums.text.stated.amounts import WORD
from wordsums.units.currencies import Currency, currencies_in
from wordsums.units.measures import unit_named
from wordsums.units.table import Unit

_SIMPLEST = re.compile(r"\bsimplif|\b(?:simplest|lowest terms?|reduced? (?:form|the|to))\b", re.IGNORECASE)
_ONE_UNIT = re.compile(r"(?:square |cubic |fluid )?[^\s/]+(?:(?:/| per )\w+)?")


@dataclass(frozen=True)
class Wording:
    """What a problem's text says, as far as its answer goes."""

    reading: Reading
    asked: Asked
    question: str
    """The question and whatever follows it, in lower case."""
    words: frozenset[str]
    values: frozenset[Fraction]
    units: frozenset[Unit]
    question_units: frozenset[Unit]
    currencies: frozenset[Currency]
    wants_simplest: bool


@lru_cache(maxsize=8)
def wording_of(text: str) -> Wording:
    """Read a problem once, for all the comparisons with its answers."""
    reading = read(text)
    plain, asked = reading.plain, asked_for(reading)
    start = asked.start if asked.question else 0
    named = mentions(plain)
    return Wording(
        reading,
        asked,
        plain[start:].lower(),
        frozenset(WORD.findall(text.lower())),
        frozenset(quantity.value for quantity in reading.quantities),
        frozenset([*(mention.unit for mention in named), *(m.unit for m in asked.given if m.unit)]),
        frozenset(mention.unit for mention in named if mention.start >= start),
        frozenset(currencies_in(plain)),
        bool(_SIMPLEST.search(plain)),
    )


@dataclass(frozen=True)
class Target:
    """The answer to the problem `text`, with the name of its unit or of the things that it counts."""

    answer: Answer
    unit_name: str | None
    equation: Equation | None
    text: str

    @classmethod
    def of(cls, solution: Solution, text: str) -> Self | None:
        """A solution's answer, if it has one."""
        answer = solution.result
        if answer and answer.kind == "time" and re.search(r"^0|m$", solution.written or ""):
            answer = replace(answer, is_24_hour=True)  # the JSON form of a morning time does not say so
        return cls(answer, solution.unit, solution.tree, text) if answer else None

    @property
    def wording(self) -> Wording:
        """What the problem says."""
        return wording_of(self.text)

    @cached_property
    def unit(self) -> Unit | None:
        """The answer's unit, unless it counts things or we do not know it."""
        name, wording = self.unit_name or "", self.wording
        measures = (wording.asked.named, *wording.asked.given, *mentions(wording.reading.plain))
        if own := next((measure.unit for measure in measures if measure and measure.name == name), None):
            return own
        return unit_named(re.sub("°.*", "degrees", name)) if _ONE_UNIT.fullmatch(name) else None

    @property
    def is_named(self) -> bool:
        """Whether the question itself names the one unit to answer in."""
        asked = self.wording.asked
        return bool(asked.named and asked.named.unit and not asked.larger)

    @property
    def is_count(self) -> bool:
        """Whether the answer is a number of things."""
        named = self.wording.asked.named
        return self.unit is None and bool(self.unit_name or (named and not named.unit))

    @property
    def operators(self) -> list[str]:
        """The operators and functions of the equation."""
        return self.equation.operators if self.equation else []

    @property
    def division(self) -> tuple[str, Fraction, Fraction] | None:
        """If the answer comes of a division: `/`, `%`, `divmod`, `floor` or `ceil`, with the dividend and divisor."""
        match self.equation.right if self.equation and self.equation.is_isolated else None:
            case Operation("/" | "%" | "divmod" as kind, (top, bottom)) | Operation(
                "floor" | "ceil" as kind, (Operation("/", (top, bottom)),)
            ) if not has_unknown(top):
                return kind, evaluate(top), evaluate(bottom)
        return None
