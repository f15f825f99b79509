"""The catalogue of pupils' mistakes, and the wrong answer to which each leads."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import chain, combinations, islice
from typing import Literal

from wordsums.errors import EquationError
from wordsums.expression import Answer, Equation, Node, Number, Operation, X, answer_of, evaluate, walk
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

_ARITHMETIC = ("+", "-", "*", "/")
_MOST_NUMBERS_TRIED = 5
_CONFUSED = {"mean": ("median", "mode", "range"), "median": ("mean", "mode", "range"), "mode": ("median", "mean")}
_CONFUSED |= {"range": ("max", "mean"), "gcd": ("lcm",), "lcm": ("gcd",), "min": ("max",), "max": ("min",), "^": ("*",)}
_OPPOSITES = {"ascending": "descending", "descending": "ascending", "greatest": "least", "least": "greatest"}

Change = Callable[[Operation], Iterable[Node]]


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
    def changed(change: Change) -> Iterator[Equation]:
        yield from (replace(equation, left=left) for left in _with_one_change(equation.left, change))
        yield from (replace(equation, right=right) for right in _with_one_change(equation.right, change))

    def alone(nodes: Iterable[Node]) -> Iterator[Equation]:
        return (Equation(X, node) for node in nodes)

    steps = [node for node in equation.nodes() if isinstance(node, Operation) and is_known_number(node)]
    given = list(dict.fromkeys(n for n in equation.numbers if n.index is not None))[:_MOST_NUMBERS_TRIED]
    unneeded = unneeded_numbers(equation, reading)[:_MOST_NUMBERS_TRIED]
    ways: list[tuple[Mistake, Iterable[Equation]]] = [
        ("remainder", changed(_mishandled_remainder)),
        ("unit_not_converted", changed(partial(_misconverted, factors=_factors(reading)))),
        ("unit_not_converted", changed(partial(_unconverted_division, factors=_factors(reading)))),
        ("rounding", changed(_misrounded)),
        ("step_left_out", chain(alone(steps), changed(_undivided_mean))),
        ("wrong_operation", changed(_other_operation)),
        ("unneeded_number", changed(partial(_with_unneeded, unneeded=unneeded))),
        ("step_left_out", changed(_skipped)),
        ("wrong_order", changed(_turned)),
        ("arithmetic_slip", changed(_without_exchange)),
        ("wrong_operation", alone(binary(sign, *pair) for pair in combinations(given, 2) for sign in _ARITHMETIC)),
        ("wrong_operation", alone(binary("/", second, first) for first, second in combinations(given, 2))),
        ("wrong_operation", alone(_for_another_question(equation, given, reading))),
    ]
    return ((mistake, way) for mistake, equations in ways for way in equations)


def _with_one_change(node: Node, change: Change) -> Iterator[Node]:
    """Each tree that differs in one step, the last step first."""
    if isinstance(node, Operation):
        yield from change(node)
        for place, argument in enumerate(node.arguments):
            yield from (_with_argument(node, place, new) for new in _with_one_change(argument, change))


def _with_argument(node: Operation, place: int, argument: Node) -> Operation:
    return Operation(node.operator, (*node.arguments[:place], argument, *node.arguments[place + 1 :]))


def _answer(equation: Equation) -> Answer | None:
    try:
        return answer_of(equation)
    except EquationError:
        return None


def _mishandled_remainder(node: Operation) -> Iterator[Node]:
    match node:
        case Operation("floor" | "ceil", (Operation("/", pair),)) | Operation("%", pair):
            quotient = Operation("/", pair)
            yield from (Operation("floor", (quotient,)), Operation("ceil", (quotient,)), Operation("%", pair), quotient)


def _factors(reading: Reading) -> set[int]:
    """The numbers that convert between the units of a text. Beside a percentage, 100 is not one."""
    wording = wording_of(reading.text)
    units = wording.units | ({MONEY} if CENTS in wording.units else set())
    units |= {MINUTES} if wording.asked.has_clock_times else set()
    factors = {step for c in conversions(units) for step in (c.factor, *steps_of(c.factor))}
    return factors - {100} if PERCENT in units else factors


def _misconverted(node: Operation, factors: set[int]) -> Iterator[Node]:
    """The conversion left out, done the wrong way, or done with a round number."""
    if node.operator not in ("*", "/"):
        return
    for amount, factor in (node.arguments, node.arguments[::-1])[: 2 if node.operator == "*" else 1]:
        if isinstance(factor, Number) and factor.index is None and factor.value in factors:
            yield amount
            yield binary("/" if node.operator == "*" else "*", amount, factor)
            others = (10, 100, 1000) if factor.value in (10, 100, 1000) else (100,) if factor.value == 60 else ()
            yield from (binary(node.operator, amount, Number(Fraction(other))) for other in others)


def _unconverted_division(node: Operation, factors: set[int]) -> Iterator[Node]:
    """Without the conversion the dividend is the smaller number, so a pupil divides the other way."""
    if node.operator == "/" and isinstance(top := node.arguments[0], Operation):
        yield from (binary("/", node.arguments[1], amount) for amount in islice(_misconverted(top, factors), 1))


def _misrounded(node: Operation) -> Iterator[Node]:
    if node.operator in ("round", "places"):
        amount, precision = node.arguments
        step = evaluate(precision) if node.operator == "round" else Fraction(1, 10 ** int(evaluate(precision)))
        for way in ("floor", "ceil"):
            yield binary("*", Operation(way, (binary("/", amount, Number(step)),)), Number(step))
        yield from (Operation("round", (amount, Number(other))) for other in (step * 10, step / 10))
        yield amount


def _other_operation(node: Operation) -> Iterator[Node]:
    others = _ARITHMETIC if node.operator in _ARITHMETIC else _CONFUSED.get(node.operator, ())
    yield from (Operation(other, node.arguments) for other in others if other != node.operator)
    match node:
        case Operation("+", (Number(a, as_fraction=True), Number(b, as_fraction=True))):
            yield Number(Fraction(a.numerator + b.numerator, a.denominator + b.denominator))
        case Operation("*", (Number() as count, Operation("+", sides))) if count.index is None:  # area for perimeter
            yield Operation("*", sides)
        case Operation("*", (Operation("/", (amount, term)), other)):  # the same added to both terms of a ratio
            yield binary("+", binary("-", amount, term), other)
        case Operation("clock", (Operation("+" | "-") as moved,)):  # counting back for counting on
            start = next((own for own in walk(moved) if isinstance(own, Number) and own.is_time), moved)
            yield Operation("clock", (binary("-", start, binary("-", moved, start)),))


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


def _with_unneeded(node: Operation, unneeded: list[Number]) -> Iterator[Node]:
    """A number of the text put in place of a needed one, or worked in as a further step."""
    for number in unneeded:
        for place, argument in enumerate(node.arguments):
            if isinstance(argument, Number) and argument.index is not None:
                yield _with_argument(node, place, number)
        if is_known_number(node):
            yield from (binary(sign, node, number) for sign in _ARITHMETIC)


def _skipped(node: Operation) -> Iterator[Node]:
    if node.operator in _ARITHMETIC:
        yield from node.arguments


def _undivided_mean(node: Operation) -> Iterator[Node]:
    if node.operator == "mean":
        yield binary("*", node, Number(Fraction(len(node.arguments))))


def _turned(node: Operation) -> Iterator[Node]:
    if node.operator in ("/", "ratio", "divmod"):
        yield Operation(node.operator, node.arguments[::-1])
    elif node.operator in _OPPOSITES:
        yield Operation(_OPPOSITES[node.operator], node.arguments)


def _without_exchange(node: Operation) -> Iterator[Node]:
    """In each column the smaller digit taken from the larger, so that 56 - 19 is 43."""
    match node:
        case Operation("-", (Number(top), Number(bottom))) if top > bottom > 0 and top % 1 == bottom % 1 == 0:
            columns = zip(str(top), str(bottom).zfill(len(str(top))), strict=True)
            yield Number(Fraction("".join(str(abs(int(upper) - int(lower))) for upper, lower in columns)))


def _slips(right: Answer) -> Iterator[Answer]:
    """One out in either of the last two places, as a lost carry or a miscount leaves it, or ten times out."""
    if right.kind in ("number", "time") and (places := decimal_places(value := right.numbers[0])) is not None:
        slips = (value + Fraction(gap, 10**places) for gap in (10, -10, 1, -1) if abs(gap) < abs(value) * 10**places)
        yield from (replace(right, numbers=(slip,)) for slip in slips)
    if right.number is not None:
        yield from (Answer.of(right.number * 10), Answer.of(right.number / 10))
