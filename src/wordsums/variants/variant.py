"""A variant of a problem, and a list of them."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from typing_extensions import TypedDict

from wordsums.expression import Equation, format_equation
from wordsums.expression.numerals import json_number

VOTING_KINDS = ("order", "names", "distractor")
KINDS = (*VOTING_KINDS, "inverted", "numbers")
MAX_VARIANTS = 100


class VariantJson(TypedDict):
    """A problem put another way."""

    text: str
    equation: str | None
    answer: float | None
    kind: str
    keeps_answer: bool


@dataclass(frozen=True, slots=True)
class Variant:
    """A problem put another way. Its equation and answer are None if the original's equation was not given."""

    text: str
    kind: str
    keeps_answer: bool
    equation: Equation | None
    """Each `Number.index` is a place among this text's quantities."""
    answer: Fraction | None
    origins: tuple[int | None, ...]
    """For each quantity of this text, its index among the original's quantities, or None if it was added."""

    def to_json(self) -> VariantJson:
        """The variant as JSON values."""
        return {
            "text": self.text,
            "equation": None if self.equation is None else format_equation(self.equation),
            "answer": json_number(self.answer),
            "kind": self.kind,
            "keeps_answer": self.keeps_answer,
        }


class Variants(list[Variant]):
    """A list of variants. When it is empty, `reason` says why."""

    def __init__(self, variants: Iterable[Variant] = (), reason: str | None = None) -> None:
        super().__init__(variants)
        self.reason = reason
