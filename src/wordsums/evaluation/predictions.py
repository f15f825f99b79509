"""A prediction beside its label, and its saved form."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Self, get_args

from wordsums.datasets.records import check_version, named, read_answer, read_equation, to_record
from wordsums.errors import EquationError, UsageError
from wordsums.evaluation.matching import same_equation
from wordsums.expression import Equation, root_of
from wordsums.expression.matching import same_value
from wordsums.problem import Problem
from wordsums.solving.json_forms import Status


@dataclass(frozen=True)
class Prediction:
    """What a system said of a labelled problem. `fields` is all that it said, such as a `Solution`'s JSON."""

    problem: Problem
    status: Status
    answer: Fraction | None
    equation: Equation | None
    confidence: float | None
    fields: Mapping[str, Any]

    @classmethod
    def of(cls, problem: Problem, fields: Mapping[str, Any]) -> Self:
        """Read a `Solution`'s JSON, or any row with an answer or an equation. An unreadable one is simply wrong."""
        said = named(fields)
        check_version(said)
        if "steps" in fields:  # a Solution is in-order, whatever its input's columns say
            said.pop("traversal", None)
        answer = equation = None
        with suppress(UsageError):
            answer = read_answer(said)
        with suppress(EquationError):
            equation = read_equation(said)
            if equation and "answer" not in said:
                answer = root_of(equation)
        status = said.get("status", "declined" if answer is None else "solved")
        if status not in get_args(Status):
            raise UsageError(f"The status must be one of {', '.join(get_args(Status))}, not {str(status)[:20]!r}.")
        if status in ("declined", "error"):
            return cls(problem, status, None, None, None, fields)
        return cls(problem, status, answer, equation, _confidence(said.get("confidence")), fields)

    @property
    def is_answerable(self) -> bool:
        """Whether the label has an answer."""
        return self.problem.answer is not None and self.problem.refusal is None

    @property
    def is_solved(self) -> bool:
        """Whether the system said that its answer can be trusted."""
        return self.status == "solved"

    @cached_property
    def has_right_value(self) -> bool:
        """Whether the answer is the label's."""
        return self.is_answerable and same_value(self.answer, self.problem.answer)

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


def _confidence(cell: object) -> float | None:
    if cell is None:
        return None
    with suppress(ValueError):
        if 0 <= (confidence := float(str(cell))) <= 1:
            return confidence
    raise UsageError(f"The confidence must be from 0 to 1, not {str(cell)[:20]!r}.")
