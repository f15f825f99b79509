"""The catalogue of pupils' mistakes, and the wrong answer to which each leads."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import chain, combinations
from typing import Literal

from wordsums.classroom.marking import missteps
from wordsums.errors import EquationError
from wordsums.expression import Answer, Equation, Node, Number, Operation, X, answer_of, evaluate
from wordsums.expression.numerals import decimal_places
from wordsums.expression.tree import binary, is_known_number
from wordsums.solving.comparing.target import wording_of
from wordsums.text import Reading
from wordsums.units.scales import conversions, steps_of
from wordsums.units.table import CENTS, MINUTES, MONEY, PERCENT

Mistake = Literal[
    "wrong_operation",
    "step_left_out",
    "unneeded_number",
    "unit_not_converted",
    "wrong_unit",
    "remainder",
    "arithmetic_slip",
    "wrong_order",
    "wrong_form",
    "rounding",
    "no_answer",
]

_MOST_NUMBERS_TRIED = 5


def wrong_answers(equation: Equation, reading: Reading) -> list[tuple[Mistake, Answer]]:
    """Each answer that one mistake makes of an aligned equation, once, the likeliest mistakes first.

    A number is in the right answer's unit. It need not be whole, and it is negative only if the right answer is.
    """
    right = answer_of(equation)
    worked = ((mistake, _answer(way)) for mistake, way in _wrong_ways(equation, reading))
    found: dict[Answer, Mistake] = {}
    for mistake, answer in chain(worked, (("arithmetic_slip", slip) for slip in _slips(right))):
        if answer and answer.number is not None and right.number is not None and right.number >= 0:
            answer = Answer.of(abs(answer.number))  # a pupil takes the smaller number from the larger
        if answer and answer.kind == right.kind and answer != right:
            found.setdefault(answer, mistake)
    return [(mistake, answer) for answer, mistake in found.items()]


def unneeded_numbers(equation: Equation, reading: Reading) -> list[Number]:
    """The amounts of a text that its equation does not use."""
    used = {number.value for number in equation.numbers}
    return [n for n in reading.operands if n.value not in used and reading.quantities[n.index or 0].kind == "amount"]


def _wrong_ways(equation: Equation, reading: Reading) -> Iterator[tuple[Mistake, Equation]]:
    def changed(change: missteps.Change) -> Iterator[Equation]:
        yield from (replace(equation, left=left) for left in missteps.with_one_change(equation.left, change))
        yield from (replace(equation, right=right) for right in missteps.with_one_change(equation.right, change))

    def alone(nodes: Iterable[Node]) -> Iterator[Equation]:
        return (Equation(X, node) for node in nodes)

    steps = [node for node in equation.nodes() if isinstance(node, Operation) and is_known_number(node)]
    given = list(dict.fromkeys(n for n in equation.numbers if n.index is not None))[:_MOST_NUMBERS_TRIED]
    unneeded = unneeded_numbers(equation, reading)[:_MOST_NUMBERS_TRIED]
    ways: list[tuple[Mistake, Iterable[Equation]]] = [
        ("remainder", changed(missteps.mishandled_remainder)),
        ("unit_not_converted", changed(partial(missteps.misconverted, factors=_factors(reading)))),
        ("unit_not_converted", changed(partial(missteps.unconverted_division, factors=_factors(reading)))),
        ("rounding", changed(missteps.misrounded)),
        ("step_left_out", chain(alone(steps), changed(missteps.undivided_mean))),
        ("wrong_operation", changed(missteps.other_operation)),
        ("unneeded_number", changed(partial(missteps.with_unneeded, unneeded=unneeded))),
        ("step_left_out", changed(missteps.skipped)),
        ("wrong_order", changed(missteps.turned)),
        ("arithmetic_slip", changed(missteps.without_exchange)),
        (
            "wrong_operation",
            alone(binary(sign, *pair) for pair in combinations(given, 2) for sign in missteps.ARITHMETIC),
        ),
        ("wrong_operation", alone(binary("/", second, first) for first, second in combinations(given, 2))),
        ("wrong_operation", alone(_for_another_question(equation, given, reading))),
    ]
    return ((mistake, way) for mistake, equations in ways for way in equations)


def _answer(equation: Equation) -> Answer | None:
    try:
        return answer_of(equation)
    except EquationError:
        return None


def _factors(reading: Reading) -> set[int]:
    """The numbers that convert between the units of a text. Beside a percentage, 100 is not one."""
    wording = wording_of(reading.text)
    units = wording.units | ({MONEY} if CENTS in wording.units else set())
    units |= {MINUTES} if wording.asked.has_clock_times else set()
    factors = {step for c in conversions(units) for step in (c.factor, *steps_of(c.factor))}
    return factors - {100} if PERCENT in units else factors


def _for_another_question(equation: Equation, given: list[Number], reading: Reading) -> Iterator[Node]:
    """The total of all the numbers, the perimeter in place of the area, and the rest in place of a part."""
    if len(given) > 2:
        yield Operation("sum", tuple(given))
    if len(given) == 2 and "area" in wording_of(reading.text).asked.measures:
        yield binary("*", Number(Fraction(2)), binary("+", *given))
    if given and equation.is_isolated and is_known_number(equation.right):
        whole = max(given, key=lambda number: number.value)
        if 0 < evaluate(equation.right) < whole.value:
            yield binary("-", whole, equation.right)


def _slips(right: Answer) -> Iterator[Answer]:
    """One out in either of the last two places, as a lost carry or a miscount leaves it, or ten times out."""
    if right.kind in ("number", "time") and (places := decimal_places(value := right.numbers[0])) is not None:
        slips = (value + Fraction(gap, 10**places) for gap in (10, -10, 1, -1) if abs(gap) < abs(value) * 10**places)
        yield from (replace(right, numbers=(slip,)) for slip in slips)
    if right.number is not None:
        yield from (Answer.of(right.number * 10), Answer.of(right.number / 10))
