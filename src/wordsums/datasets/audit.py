"""Labels that their texts do not support. No model is needed."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from wordsums.datasets.labels import LABEL_TOLERANCE, has_sound_label
from wordsums.errors import EquationError, UnreadableError
from wordsums.expression import Answer, Equation, answers, format_number
from wordsums.problem import Problem
from wordsums.text import Reading, read
from wordsums.text.alignment import CONSTANTS, align

FAULTS = {
    "no_equation": "the equation is missing or malformed",
    "disagrees": "the equation does not give the stated answer",
    "unsolvable": "the equation has no exact solution, so its answer cannot be checked",
    "lost_number": "a variant's equation needs a number that its seed has and its own text has lost",
    "missing_number": "the equation needs a number that is neither in the text nor a listed constant",
    "conflicting": "another row has the same text and another answer",
    "unreadable": "the text cannot be read, or is past a limit",
}

_SCALED = re.compile(r"([0-9]+(?:\.[0-9]+)?) [a-z]")
"""A label may use the 7.5 of "7.5 million"."""


@dataclass(frozen=True, slots=True)
class Finding:
    """One fault of one row. `fault` is a key of `FAULTS`."""

    problem: Problem
    fault: str
    detail: str


def audit(problems: Sequence[Problem]) -> list[Finding]:
    """Every fault, in the order of the rows. A row may have several. Examples of refusals have no label to check."""
    twins: defaultdict[str, dict[Answer, Problem]] = defaultdict(dict)
    for problem in problems:
        if problem.right_answers:
            twins[_wording(problem)].setdefault(problem.right_answers[0], problem)
    has_equations = any(problem.equation for problem in problems)
    findings = []
    for problem, seed in zip(problems, _seeds(problems), strict=True):
        if problem.refusal:
            continue
        faults = [*_of_label(problem), *_of_text(problem, seed), *_of_twins(problem, twins[_wording(problem)])]
        findings += [Finding(problem, *fault) for fault in faults if has_equations or fault[0] != "no_equation"]
    return findings


def _seeds(problems: Sequence[Problem]) -> Iterator[Problem | None]:
    """Each variant's seed: the last seed of its story before it, or else the first after it."""
    seeds = {problem.story: problem for problem in reversed(problems) if problem.kind == "seed" and problem.story}
    for problem in problems:
        if problem.kind == "seed" and problem.story:
            seeds[problem.story] = problem
        yield None if problem.kind == "seed" else seeds.get(problem.story)


def _of_label(problem: Problem) -> Iterator[tuple[str, str]]:
    if problem.equation is None:
        yield "no_equation", "There is no single readable equation."
    elif not has_sound_label(problem):
        try:
            yield "disagrees", f"The equation gives {' or '.join(map(_answer_shown, answers(problem.equation)))}."
        except EquationError as error:
            yield "unsolvable", str(error)


def _of_text(problem: Problem, seed: Problem | None) -> Iterator[tuple[str, str]]:
    try:
        reading = read(problem.text)
    except UnreadableError as error:
        yield "unreadable", str(error)
        return
    if reading.fault:
        yield "unreadable", reading.fault
    elif problem.equation is not None:
        absent, error_message = _absent(problem.equation, reading)
        if absent and seed and (lost := absent & _given_by(seed)):
            yield "lost_number", f"The text has lost {', '.join(map(_shown, sorted(lost)))}, which row {seed.id} gives."
        elif error_message:
            yield "missing_number", error_message


def _absent(equation: Equation, reading: Reading) -> tuple[set[Fraction], str | None]:
    """The equation's numbers that the text does not give, and the error if some are no constants either."""
    scaled = {Fraction(match[1]) for quantity in reading.quantities if (match := _SCALED.match(quantity.text))}
    given = scaled | {operand.value for operand in reading.operands}
    try:
        return {number.value for number in align(equation, reading, (*CONSTANTS, *scaled)).numbers} - given, None
    except EquationError as error:
        return {number.value for number in equation.numbers} - given, str(error)


def _given_by(seed: Problem) -> set[Fraction]:
    try:
        return {operand.value for operand in read(seed.text).operands}
    except UnreadableError:
        return set()


def _of_twins(problem: Problem, twins: dict[Answer, Problem]) -> Iterator[tuple[str, str]]:
    for answer, twin in twins.items():
        if problem.right_answers and not _is_near(answer, problem):
            yield "conflicting", f"Row {twin.id} has the same text and the answer {_answer_shown(answer)}."
            return


def _is_near(answer: Answer, problem: Problem) -> bool:
    own, other = problem.answer, answer.number
    if own is not None and other is not None and abs(other - own) <= LABEL_TOLERANCE * max(abs(other), abs(own)):
        return True
    return problem.accepts(answer)


def _answer_shown(answer: Answer) -> str:
    return answer.value if answer.number is None else _shown(answer.number)


def _wording(problem: Problem) -> str:
    return "".join(problem.text.lower().split())


def _shown(value: Fraction) -> str:
    return format_number(round(value, 6))
