"""What can be scored without solving: Patel et al.'s constant guess, and problems without their questions."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from wordsums.datasets import align_all
from wordsums.errors import EquationError, UnreadableError
from wordsums.evaluation import Prediction
from wordsums.expression import Equation, Number, format_equation, replace_numbers, root_of
from wordsums.expression.numerals import exact_text
from wordsums.problem import Problem
from wordsums.text import read
from wordsums.text.published import read_as_published
from wordsums.text.sentences import question_of

_ASKING = re.compile(r"\b(?:how|what)\b.*", re.IGNORECASE)


def constant_guess(training: Sequence[Problem], test: Sequence[Problem]) -> list[Prediction]:
    """Answer every test problem with the commonest training equation, over its own numbers in order."""
    aligned, _ = align_all(training, reader=read_as_published)
    shapes = Counter(_shape(p.equation) for p in aligned if p.equation)
    [(commonest, _)] = shapes.most_common(1)
    return [Prediction.of(problem, _guess(commonest, problem.text)) for problem in test]


def without_question(text: str) -> str:
    """A problem without the sentence that asks. Whatever that says before its "how" or "what" is kept."""
    plain = read(text).plain
    if not (question := question_of(plain)):
        return plain
    before, _, after = plain.rpartition(question)
    return f"{before}{_ASKING.sub('', question) if _ASKING.search(question) else ''}{after}".strip()


def _shape(equation: Equation) -> Equation:
    """An aligned equation in which each of the text's numbers is only its place among the operands."""
    return replace_numbers(equation, lambda n: n if n.index is None else Number(Fraction(0), n.index))


def _guess(shape: Equation, text: str) -> dict[str, str | None]:
    with suppress(IndexError, EquationError, UnreadableError):
        operands = read_as_published(text).operands
        equation = replace_numbers(shape, lambda number: number if number.index is None else operands[number.index])
        return {"answer": exact_text(root_of(equation)), "equation": format_equation(equation)}
    return {"answer": None}
