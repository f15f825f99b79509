"""Answers with their attention, and the problems on which two models part ways. See docs/evaluation.md."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from wordsums.errors import UsageError
from wordsums.evaluation.explaining.attention import HeatMap, heat_map
from wordsums.evaluation.predictions import Prediction
from wordsums.problem import Problem
from wordsums.solving.solution import Solution

if TYPE_CHECKING:
    from wordsums.solving.solver import Solver

FORMAT_VERSION = 1
CLASSES = {
    "both_right": "RR: both right",
    "only_b": "WR: only B right",
    "only_a": "RW: only A right",
    "both_wrong": "WW: both wrong",
}
"""The MMTM paper's four classes, by their names in `compare`."""

_CLASS_OF = dict(zip([(True, True), (False, True), (True, False), (False, False)], CLASSES, strict=True))


@dataclass(frozen=True)
class Explanation:
    """One model's answer to one problem, and where it looked."""

    model: str
    solution: Solution
    attention: HeatMap | None

    @property
    def outcome(self) -> str:
        """The equation and its answer, or why there is none."""
        if self.solution.tree is None:
            return f"No answer. {self.solution.reason}"
        note = "" if self.attention else " This model has no attention to show."
        return f"{self.solution.equation} gives {self.solution.display} ({self.solution.status}).{note}"

    def to_json(self) -> dict[str, Any]:
        """Its JSON form."""
        attention = self.attention and self.attention.to_json()
        return {"model": self.model, "solution": self.solution.to_json(), "attention": attention}


def explain(solver: "Solver", text: str, model: str = "shipped", *, top_heads: int | None = None) -> Explanation:
    """Solve a text as it is worded, with no vote, and trace the answer's equation. `model` names it in output.

    With `top_heads`, a token's weight is the mean of so many of its largest among the heads, as in the thesis.
    """
    solution = solver.solve(text, variants=0)
    if solution.parts:
        raise UsageError(f"The text asks {len(solution.parts)} questions. Explain one at a time.")
    attention = (
        heat_map(solver.proposer, solver.proposer.read(text), solution.tree, top_heads) if solution.tree else None
    )
    return Explanation(model, solution, attention)


def examples(a: Sequence[Prediction], b: Sequence[Prediction], most: int) -> dict[str, list[Problem]]:
    """The first problems of each class, from two models' predictions in the same order."""
    found: dict[str, list[Problem]] = {name: [] for name in CLASSES}
    for first, second in zip(a, b, strict=True):
        if first.is_answerable and not (first.fields.get("parts") or second.fields.get("parts")):
            found[_CLASS_OF[first.is_right, second.is_right]].append(first.problem)
    return {name: problems[:most] for name, problems in found.items()}
