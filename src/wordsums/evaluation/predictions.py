"""A prediction beside its label, and its saved form."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import chain, repeat
from typing import Any, Self, get_args

from wordsums.datasets.keys import key_kind, option_label, written_answer
from wordsums.datasets.records import check_version, named, read_answer, read_equation, to_record
from wordsums.errors import EquationError, UsageError
from wordsums.evaluation.matching import same_equation
from wordsums.expression import Answer, Equation, answer_of
from wordsums.expression.answer import ANSWER_KINDS
from wordsums.problem import Problem
from wordsums.solving.json_forms import Status


@dataclass(frozen=True)
class Prediction:
    """What a system said of a labelled problem. `fields` is all that it said, such as a `Solution`'s JSON."""

    problem: Problem
    status: Status
    result: Answer | None
    equation: Equation | None
    confidence: float | None
    fields: Mapping[str, Any]
    option: str | None = None
    parts: tuple["Prediction", ...] = ()

    @classmethod
    def of(cls, problem: Problem, fields: Mapping[str, Any]) -> Self:
        """Read a `Solution`'s JSON, or any row with an answer or an equation. An unreadable one is simply wrong."""
        said = named(fields)
        check_version(said)
        if (parts := said.get("parts")) and isinstance(parts, list) and all(isinstance(p, dict) for p in parts):
            return replace(cls._of_parts(problem, parts), fields=fields)
        if "steps" in fields:  # a Solution is in-order, whatever its input's columns say
            said.pop("traversal", None)
        result = equation = None
        with suppress(UsageError):
            result = _result(said, problem)
        with suppress(EquationError):
            equation = read_equation(said)
            if equation and result is None and "answer" not in said:
                result = answer_of(equation)
        option = said.get("option", said.get("answer") if problem.option and "steps" not in fields else None)
        status = said.get("status", "declined" if result is None and option is None else "solved")
        if status not in get_args(Status):
            raise UsageError(f"The status must be one of {', '.join(get_args(Status))}, not {str(status)[:20]!r}.")
        if status in ("declined", "error"):
            return cls(problem, status, None, None, None, fields)
        label = None if option is None else option_label(option)
        return cls(problem, status, result, equation, _confidence(said.get("confidence")), fields, label)

    @classmethod
    def _of_parts(cls, problem: Problem, said: list[dict[str, Any]]) -> Self:
        """A label without parts answers the last question, unless it lists an answer to each."""
        parts = [cls.of(own, fields) for own, fields in zip(chain(problem.parts, repeat(problem)), said, strict=False)]
        numbers = tuple(part.answer for part in parts if part.answer is not None)
        is_list = key_kind(problem) == "list" and len(numbers) == len(parts)
        if not (problem.parts or is_list):
            return parts[-1]
        statuses = {part.status for part in parts}
        chances = [part.confidence for part in parts if part.confidence is not None]
        confidence = math.prod(chances) if len(chances) == len(parts) else None
        whole = cls(problem, statuses.pop() if len(statuses) == 1 else "unsure", None, None, confidence, {})
        return replace(whole, result=Answer("list", numbers)) if is_list else replace(whole, parts=tuple(parts))

    @property
    def answer(self) -> Fraction | None:
        """What it answered, if that is one number."""
        return self.result.number if self.result else None

    @property
    def is_answerable(self) -> bool:
        """Whether the label has an answer."""
        return self.problem.has_key and self.problem.refusal is None

    @property
    def is_answered(self) -> bool:
        """Whether the system gave an answer of any kind."""
        return bool(self.result or self.option) or any(part.is_answered for part in self.parts)

    @property
    def is_solved(self) -> bool:
        """Whether the system said that its answer can be trusted."""
        return self.status == "solved"

    @cached_property
    def has_right_value(self) -> bool:
        """Whether the answer is the label's. With parts, every one must be."""
        if self.problem.parts:
            return len(self.parts) == len(self.problem.parts) and all(part.is_right for part in self.parts)
        if self.problem.option:
            return self.option == option_label(self.problem.option)
        return self.problem.accepts(self.result)

    @cached_property
    def has_right_equation(self) -> bool:
        """Whether the equation is the label's, up to algebra."""
        return same_equation(self.equation, self.problem.equation, self.problem.text)

    @property
    def is_right(self) -> bool:
        """Whether it has the right value or, where the label has none, is not `solved`."""
        return self.has_right_value if self.is_answerable else not self.is_solved

    def to_json(self) -> dict[str, Any]:
        """The saved form: what was said, with the problem, its label and the verdicts."""
        label = to_record(self.problem)
        problem = {"id": label.pop("id"), "text": label.pop("text")}
        verdicts = {"is_right": self.is_right, "has_right_equation": self.has_right_equation}
        return problem | dict(self.fields) | problem | {"label": label} | verdicts


def _result(said: Mapping[str, Any], problem: Problem) -> Answer | None:
    """An answer that does not name its kind is read as one of the label's."""
    kind = said.get("answerkind") or (problem.right_answers[0].kind if problem.right_answers else "number")
    if (kind == "number" or "exact" in said) and (number := read_answer(said)) is not None:
        return Answer.of(number)
    written = said.get("value" if "answerkind" in said and "value" in said else "answer")
    return written_answer(kind, written) if written is not None and kind in ANSWER_KINDS else None


def _confidence(cell: object) -> float | None:
    if cell is None:
        return None
    with suppress(ValueError):
        if 0 <= (confidence := float(str(cell))) <= 1:
            return confidence
    raise UsageError(f"The confidence must be from 0 to 1, not {str(cell)[:20]!r}.")
