"""What solving gives, and its one JSON form."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Self

from wordsums.errors import UsageError
from wordsums.expression import Answer, Equation, Number, format_equation, parse_equation, replace_numbers
from wordsums.expression.answer import AnswerKind
from wordsums.expression.numerals import exact_text, json_number
from wordsums.solving.json_forms import AlternativeJson, AnswerJson, QuantityJson, SolutionJson, Status, VoteJson
from wordsums.solving.working.results import Line, Tags
from wordsums.text import Quantity, Reading

FORMAT_VERSION = 1

_AS_STORED = (
    "reason",
    "code",
    "display",
    "written",
    "unit",
    "option",
    "question",
    "part_label",
    "confidence",
    "picture",
)
_PRINTED_FRACTION = re.compile(r'("[^"]*")|(-?\d+/\d+)')


class _Answered:
    """The views of an answer that solutions, alternatives and votes share."""

    __slots__ = ()
    result: Answer | None

    @property
    def answer(self) -> Fraction | None:
        """The answer, if it is one number."""
        return self.result.number if self.result else None

    @property
    def exact(self) -> str | None:
        """The same as `39` or `7/2`."""
        return exact_text(self.answer)

    @property
    def answer_kind(self) -> AnswerKind | None:
        """What kind of answer it is."""
        return self.result.kind if self.result else None

    @property
    def value(self) -> str | None:
        """An answer of any kind, in its plain form."""
        return self.result.value if self.result else None

    def _answer_json(self) -> AnswerJson:
        return {
            "answer": json_number(self.answer),
            "exact": self.exact,
            "answer_kind": self.answer_kind,
            "value": self.value,
        }


def result_of(fields: Mapping[str, Any]) -> Answer | None:
    """The answer in a JSON form. One that was stored without `value` has its number in `exact`."""
    value = fields.get("value") or fields["exact"]
    return None if value is None else Answer.from_value(fields.get("answer_kind") or "number", value)


@dataclass(frozen=True, slots=True)
class Alternative(_Answered):
    """Another candidate answer. `share` is its share of belief among the candidates."""

    result: Answer | None
    equation: str
    share: float

    def to_json(self) -> AlternativeJson:
        """Its JSON form."""
        return {**self._answer_json(), "equation": self.equation, "share": round(self.share, 4)}


@dataclass(frozen=True, slots=True)
class Vote(_Answered):
    """What one wording of the problem proposed. Without an equation, it abstained."""

    text: str
    kind: str
    result: Answer | None
    equation: str | None
    weight: float
    is_for_winner: bool

    def to_json(self) -> VoteJson:
        """Its JSON form."""
        return {
            "text": self.text,
            "kind": self.kind,
            **self._answer_json(),
            "equation": self.equation,
            "weight": round(self.weight, 4),
            "is_for_winner": self.is_for_winner,
        }


@dataclass(frozen=True, slots=True)
class Solution(_Answered):
    """An answer with its working, or the reason why there is none. See docs/solving.md."""

    status: Status
    reason: str | None = None
    code: str | None = None
    result: Answer | None = None
    display: str | None = None
    written: str | None = None
    unit: str | None = None
    option: str | None = None
    question: str | None = None
    part_label: str | None = None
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
    working: tuple[Line, ...] = ()
    """Lines to show a pupil. The last is a sentence that answers the question."""
    hints: tuple[str, ...] = ()
    tags: Tags | None = None
    picture: str | None = field(default=None, repr=False)
    """A bar model or a number line as SVG. Only `illustrated` draws it."""
    reading: Reading | None = field(default=None, repr=False, compare=False)
    """The text that the picture is drawn from. Not in the JSON form."""

    def illustrated(self) -> Self:
        """The same solution, with a picture in it and in each of its parts, wherever one fits."""
        from wordsums.solving.working.pictures import draw

        picture = draw(self.tree, self.reading) if self.tree and self.reading else self.picture
        return replace(self, picture=picture, parts=tuple(part.illustrated() for part in self.parts))

    @property
    def equation(self) -> str | None:
        """The equation as text, such as `x = 4 * 12 - 9`."""
        return format_equation(self.tree) if self.tree else None

    @property
    def used(self) -> set[int]:
        """The places in `quantities` of the numbers that the equation, or any part's, uses."""
        own = {number.index for number in self.tree.numbers if number.index is not None} if self.tree else set()
        starts = {part.quantities[index].start for part in self.parts for index in part.used}
        return own | {index for index, quantity in enumerate(self.quantities) if quantity.start in starts}

    def to_json(self) -> SolutionJson:
        """The form that the command line, the HTTP API and saved predictions share."""
        used, tags = self.used, self.tags
        return {
            "status": self.status,
            "reason": self.reason,
            "code": self.code,
            **self._answer_json(),
            "display": self.display,
            "written": self.written,
            "unit": self.unit,
            "option": self.option,
            "question": self.question,
            "part_label": self.part_label,
            "equation": self.equation,
            "steps": list(self.steps),
            "working": [{"text": line.text, "kind": line.kind, "label": line.label} for line in self.working],
            "hints": list(self.hints),
            "tags": {"topic": tags.topic, "steps": tags.steps, "grade": tags.grade} if tags else None,
            "picture": self.picture,
            "confidence": self.confidence,
            "quantities": [_quantity_json(quantity, place in used) for place, quantity in enumerate(self.quantities)],
            "alternatives": [alternative.to_json() for alternative in self.alternatives],
            "votes": [vote.to_json() for vote in self.votes],
            "parts": [part.to_json() for part in self.parts],
            "format_version": FORMAT_VERSION,
        }

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> Self:
        """Read back what `to_json` gave, in this release or an earlier one."""
        try:
            if fields["format_version"] > FORMAT_VERSION:
                raise UsageError(f"The solution has format {fields['format_version']}: upgrade wordsums.")
            as_stored: dict[str, Any] = {name: fields.get(name) for name in _AS_STORED}
            return cls(
                status=fields["status"],
                **as_stored,
                result=result_of(fields),
                tree=_tree(fields["equation"], fields["quantities"]) if fields["equation"] else None,
                steps=tuple(fields["steps"]),
                working=tuple(Line(line["text"], line["kind"], line["label"]) for line in fields.get("working", ())),
                hints=tuple(fields.get("hints", ())),
                tags=Tags(**fields["tags"]) if fields.get("tags") else None,
                quantities=tuple(map(_quantity, fields["quantities"])),
                alternatives=tuple(
                    Alternative(result_of(a), a["equation"], a["share"]) for a in fields["alternatives"]
                ),
                votes=tuple(
                    Vote(v["text"], v["kind"], result_of(v), v["equation"], v["weight"], v["is_for_winner"])
                    for v in fields["votes"]
                ),
                parts=tuple(map(cls.from_json, fields["parts"])),
            )
        except (KeyError, TypeError, AttributeError) as error:
            raise UsageError(f"This is not the JSON form of a solution ({type(error).__name__}: {error}).") from None


def _quantity_json(quantity: Quantity, is_used: bool) -> QuantityJson:
    return {
        "text": quantity.text,
        "start": quantity.start,
        "end": quantity.end,
        "value": str(quantity.value),
        "kind": quantity.kind,
        "used": is_used,
    }


def _quantity(fields: Mapping[str, Any]) -> Quantity:
    """The JSON form does not say how the number was written."""
    span, value = (fields["start"], fields["end"]), Answer.from_value("number", fields["value"]).numbers[0]
    return Quantity(fields["text"], *span, value, fields["kind"], "digits", is_percent=False, plain_span=span)


def _tree(printed: str, quantities: list[Mapping[str, Any]]) -> Equation:
    """A printed equation, with its numbers tied to the quantities that are marked as used."""
    places: dict[tuple[str, bool], list[int]] = {}
    for place, quantity in enumerate(quantities):
        if quantity["used"]:
            places.setdefault((quantity["value"], quantity["kind"] == "time"), []).append(place)

    def tied(number: Number) -> Number:
        own = places.get((str(number.value), number.is_time))
        return replace(number, index=own.pop(0) if len(own) > 1 else own[0]) if own else number

    return replace_numbers(parse_equation(_PRINTED_FRACTION.sub(lambda m: m[1] or f"[{m[2]}]", printed)), tied)
