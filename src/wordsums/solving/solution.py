"""What solving gives, and its one JSON form."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal

from wordsums.expression import Equation, format_equation
from wordsums.expression.numerals import exact_text, json_number
from wordsums.text import Quantity

FORMAT_VERSION = 1
Status = Literal["solved", "unsure", "declined", "error"]


@dataclass(frozen=True, slots=True)
class Alternative:
    """Another candidate answer. `share` is its share of belief among the candidates."""

    answer: Fraction
    equation: str
    share: float

    def to_json(self) -> dict[str, Any]:
        """Its JSON form."""
        return {
            "answer": json_number(self.answer),
            "exact": str(self.answer),
            "equation": self.equation,
            "share": round(self.share, 4),
        }


@dataclass(frozen=True, slots=True)
class Vote:
    """What one wording of the problem proposed. Without an equation, it abstained."""

    text: str
    kind: str
    answer: Fraction | None
    equation: str | None
    weight: float
    is_for_winner: bool

    def to_json(self) -> dict[str, Any]:
        """Its JSON form."""
        return {
            "text": self.text,
            "kind": self.kind,
            "answer": json_number(self.answer),
            "exact": exact_text(self.answer),
            "equation": self.equation,
            "weight": round(self.weight, 4),
            "is_for_winner": self.is_for_winner,
        }


@dataclass(frozen=True, slots=True)
class Solution:
    """An answer with its working, or the reason why there is none. See docs/solving.md."""

    status: Status
    reason: str | None = None
    answer: Fraction | None = None
    display: str | None = None
    unit: str | None = None
    question: str | None = None
    tree: Equation | None = None
    """The equation, whose numbers' `index` points into `quantities`."""
    steps: tuple[str, ...] = ()
    confidence: float | None = None
    quantities: tuple[Quantity, ...] = ()
    alternatives: tuple[Alternative, ...] = ()
    votes: tuple[Vote, ...] = ()
    parts: tuple["Solution", ...] = ()
    rivals: tuple[Equation, ...] = field(default=(), repr=False)
    """Other equations that the network proposed for the same answer. Not in the JSON form."""

    @property
    def equation(self) -> str | None:
        """The equation as text, such as `x = 4 * 12 - 9`."""
        return format_equation(self.tree) if self.tree else None

    @property
    def exact(self) -> str | None:
        """The answer as `39` or `7/2`."""
        return exact_text(self.answer)

    @property
    def used(self) -> set[int]:
        """The places in `quantities` of the numbers that the equation, or any part's, uses."""
        own = {number.index for number in self.tree.numbers if number.index is not None} if self.tree else set()
        starts = {part.quantities[index].start for part in self.parts for index in part.used}
        return own | {index for index, quantity in enumerate(self.quantities) if quantity.start in starts}

    def to_json(self) -> dict[str, Any]:
        """The form that the command line, the HTTP API and saved predictions share."""
        used = self.used
        return {
            "status": self.status,
            "reason": self.reason,
            "answer": json_number(self.answer),
            "exact": self.exact,
            "display": self.display,
            "unit": self.unit,
            "question": self.question,
            "equation": self.equation,
            "steps": list(self.steps),
            "confidence": self.confidence,
            "quantities": [
                {
                    "text": q.text,
                    "start": q.start,
                    "end": q.end,
                    "value": str(q.value),
                    "kind": q.kind,
                    "used": i in used,
                }
                for i, q in enumerate(self.quantities)
            ],
            "alternatives": [alternative.to_json() for alternative in self.alternatives],
            "votes": [vote.to_json() for vote in self.votes],
            "parts": [part.to_json() for part in self.parts],
            "format_version": FORMAT_VERSION,
        }
