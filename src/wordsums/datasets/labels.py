"""Which rows a network can learn from, and why the others are dropped."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from wordsums.errors import EquationError, UnreadableError
from wordsums.expression import Equation, answers, solve
from wordsums.problem import Problem
from wordsums.text import Reading, read
from wordsums.text.alignment import CONSTANTS, align, unexplained_constants

LABEL_TOLERANCE = Fraction(11, 1000)
"""Published answers are often rounded, some to two figures."""


def has_explained_constants(problem: Problem) -> bool:
    """Whether the text gives a reason for each constant of an aligned equation.

    In worked solutions, a constant without one is nearly always a step that the writer did in their head.
    """
    return not (problem.equation and unexplained_constants(problem.equation, problem.text))


def has_sound_label(problem: Problem) -> bool:
    """Whether the row is a refusal, or has an equation that gives its stated answer."""
    return problem.refusal is not None or (problem.equation is not None and _gives(problem.equation, problem))


def align_all(
    problems: Iterable[Problem], constants: Sequence[Fraction] = CONSTANTS, *, reader: Callable[[str], Reading] = read
) -> tuple[list[Problem], Counter[str]]:
    """The usable rows, with their equations tied to their texts, and a count of the others by reason."""
    kept: list[Problem] = []
    dropped: Counter[str] = Counter()
    for problem in problems:
        result = _aligned(problem, constants, reader)
        if isinstance(result, Problem):
            kept.append(result)
        else:
            dropped[result] += 1
    return kept, dropped


def _aligned(problem: Problem, constants: Sequence[Fraction], reader: Callable[[str], Reading]) -> Problem | str:
    try:
        reading = reader(problem.text)
    except UnreadableError:
        return "the text is unreadable or past a limit"
    if reading.fault:
        return "the text is unreadable or past a limit"
    if problem.refusal:
        return problem
    if problem.equation is None:
        return "there is no single readable equation"
    if not has_sound_label(problem):
        return "the equation does not give the answer"
    try:
        return replace(problem, equation=align(problem.equation, reading, constants))
    except EquationError:
        return "the equation needs a number that is neither in the text nor a constant"


def _gives(equation: Equation, problem: Problem) -> bool:
    try:
        if problem.keys or problem.answer is None:
            return any(not problem.keys or problem.accepts(answer) for answer in answers(equation))
        return any(abs(root - problem.answer) <= LABEL_TOLERANCE * abs(problem.answer) for root in solve(equation))
    except EquationError:
        return False
