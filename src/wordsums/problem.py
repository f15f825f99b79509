"""A labelled problem, as data sets hold it."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from wordsums.expression import Answer, Equation
from wordsums.expression.matching import same_answer

Refusal = Literal["missing", "not_number", "unsupported", "not_maths", "impossible"]
REFUSALS: dict[Refusal, str] = {
    "missing": "A number that the question needs seems to be missing.",
    "not_number": "The question asks for an explanation, a drawing or an expression, and not for a value.",
    "unsupported": "This kind of problem is beyond this solver.",
    "not_maths": "This does not look like a maths problem.",
    "impossible": "The story seems to contradict itself.",
}


@dataclass(frozen=True, slots=True)
class Problem:
    """A text with what is known of its solution."""

    text: str
    equation: Equation | None = None
    answer: Fraction | None = None
    """The answer, if it is one number."""
    id: str = ""
    story: str = ""
    """Shared by problems that must stay on one side of any split."""
    kind: str = ""
    """The source's own category, if it has them."""
    refusal: Refusal | None = None
    """Why the problem has no answer, if it is an example of that."""
    keys: tuple[Answer, ...] = ()
    """Every right answer, where that is not just `answer`: one of another kind, or the same in other units."""
    option: str | None = None
    """The label of the right option, where that is the key."""
    parts: tuple["Problem", ...] = ()
    """The keys of a text that asks several questions."""

    @property
    def right_answers(self) -> tuple[Answer, ...]:
        """Every answer that is right, of whatever kind."""
        return self.keys or (() if self.answer is None else (Answer.of(self.answer),))

    @property
    def has_key(self) -> bool:
        """Whether its answer is known."""
        return bool(self.right_answers or self.option or self.parts)

    def accepts(self, answer: Answer | None) -> bool:
        """Whether an answer is right. Nothing is, for a problem that has none."""
        return self.refusal is None and any(same_answer(answer, key) for key in self.right_answers)

    def answered(self, answer: Answer) -> "Problem":
        """The same problem, with this as its answer."""
        return replace(self, answer=answer.number, keys=(answer,) if answer.number is None else ())
