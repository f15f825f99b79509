"""A variant of a problem, and a list of them."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import NotRequired

from typing_extensions import TypedDict

from wordsums.expression import Answer, Equation, answer_of, format_equation
from wordsums.expression.numerals import json_number

VOTING_KINDS = ("order", "names", "distractor")
KINDS = (*VOTING_KINDS, "inverted", "numbers")
"""The kinds that are made by default."""
ALL_KINDS = (*KINDS, "grammar")
ANSWER_KEEPING_KINDS = (*VOTING_KINDS, "grammar")
MAX_VARIANTS = 100


class VariantJson(TypedDict):
    """A problem put another way."""

    text: str
    equation: str | None
    answer: float | None
    kind: str
    keeps_answer: bool
    answer_kind: NotRequired[str]
    value: NotRequired[str]


@dataclass(frozen=True, slots=True)
class Variant:
    """A problem put another way. Its equation and answer are None if the original's equation was not given."""

    text: str
    kind: str
    keeps_answer: bool
    equation: Equation | None
    """Each `Number.index` is a place among this text's quantities."""
    answer: Fraction | None
    """The answer, if it is one number."""
    origins: tuple[int | None, ...]
    """For each quantity of this text, its index among the original's quantities, or None if it was added."""

    @property
    def result(self) -> Answer | None:
        """The answer, of whatever kind."""
        return answer_of(self.equation) if self.equation else None

    def to_json(self) -> VariantJson:
        """The variant as JSON values. An answer that is not one number is in `answer_kind` and `value`."""
        fields: VariantJson = {
            "text": self.text,
            "equation": None if self.equation is None else format_equation(self.equation),
            "answer": json_number(self.answer),
            "kind": self.kind,
            "keeps_answer": self.keeps_answer,
        }
        if self.answer is None and (result := self.result):
            fields["answer_kind"], fields["value"] = result.kind, result.value
        return fields


class Variants(list[Variant]):
    """A list of variants. When it is empty, `reason` says why."""

    def __init__(self, variants: Iterable[Variant] = (), reason: str | None = None) -> None:
        super().__init__(variants)
        self.reason = reason
