"""The ways in which a pupil gets one step of an equation wrong."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import islice

from wordsums.expression import Node, Number, Operation, evaluate, walk
from wordsums.expression.tree import binary, is_known_number

ARITHMETIC = ("+", "-", "*", "/")
_CONFUSED = {"mean": ("median", "mode", "range"), "median": ("mean", "mode", "range"), "mode": ("median", "mean")}
_CONFUSED |= {"range": ("max", "mean"), "gcd": ("lcm",), "lcm": ("gcd",), "min": ("max",), "max": ("min",), "^": ("*",)}
_OPPOSITES = {"ascending": "descending", "descending": "ascending", "greatest": "least", "least": "greatest"}

Change = Callable[[Operation], Iterable[Node]]


def with_one_change(node: Node, change: Change) -> Iterator[Node]:
    """Each tree that differs in one step, the last step first."""
    if isinstance(node, Operation):
        yield from change(node)
        for place, argument in enumerate(node.arguments):
            yield from (_with_argument(node, place, new) for new in with_one_change(argument, change))


def _with_argument(node: Operation, place: int, argument: Node) -> Operation:
    return Operation(node.operator, (*node.arguments[:place], argument, *node.arguments[place + 1 :]))


def mishandled_remainder(node: Operation) -> Iterator[Node]:
    """The quotient rounded either way or left as it is, or the remainder in its place."""
    match node:
        case Operation("floor" | "ceil", (Operation("/", pair),)) | Operation("%", pair):
            quotient = Operation("/", pair)
            yield from (Operation("floor", (quotient,)), Operation("ceil", (quotient,)), Operation("%", pair), quotient)


def misconverted(node: Operation, factors: set[int]) -> Iterator[Node]:
    """The conversion left out, done the wrong way, or done with a round number."""
    if node.operator not in ("*", "/"):
        return
    for amount, factor in (node.arguments, node.arguments[::-1])[: 2 if node.operator == "*" else 1]:
        if isinstance(factor, Number) and factor.index is None and factor.value in factors:
            yield amount
            yield binary("/" if node.operator == "*" else "*", amount, factor)
            others = (10, 100, 1000) if factor.value in (10, 100, 1000) else (100,) if factor.value == 60 else ()
            yield from (binary(node.operator, amount, Number(Fraction(other))) for other in others)


def unconverted_division(node: Operation, factors: set[int]) -> Iterator[Node]:
    """Without the conversion the dividend is the smaller number, so a pupil divides the other way."""
    if node.operator == "/" and isinstance(top := node.arguments[0], Operation):
        yield from (binary("/", node.arguments[1], amount) for amount in islice(misconverted(top, factors), 1))


def misrounded(node: Operation) -> Iterator[Node]:
    """Rounded the other way, to a neighbouring place, or not at all."""
    if node.operator in ("round", "places"):
        amount, precision = node.arguments
        step = evaluate(precision) if node.operator == "round" else Fraction(1, 10 ** int(evaluate(precision)))
        for way in ("floor", "ceil"):
            yield binary("*", Operation(way, (binary("/", amount, Number(step)),)), Number(step))
        yield from (Operation("round", (amount, Number(other))) for other in (step * 10, step / 10))
        yield amount


def other_operation(node: Operation) -> Iterator[Node]:
    """Another operation or function, or a well-known false method."""
    others = ARITHMETIC if node.operator in ARITHMETIC else _CONFUSED.get(node.operator, ())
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


def with_unneeded(node: Operation, unneeded: list[Number]) -> Iterator[Node]:
    """A number of the text put in place of a needed one, or worked in as a further step."""
    for number in unneeded:
        for place, argument in enumerate(node.arguments):
            if isinstance(argument, Number) and argument.index is not None:
                yield _with_argument(node, place, number)
        if is_known_number(node):
            yield from (binary(sign, node, number) for sign in ARITHMETIC)


def skipped(node: Operation) -> Iterator[Node]:
    """One operand in place of the result."""
    if node.operator in ARITHMETIC:
        yield from node.arguments


def undivided_mean(node: Operation) -> Iterator[Node]:
    """The total in place of the mean."""
    if node.operator == "mean":
        yield binary("*", node, Number(Fraction(len(node.arguments))))


def turned(node: Operation) -> Iterator[Node]:
    """A division, a ratio or an order the other way round."""
    if node.operator in ("/", "ratio", "divmod"):
        yield Operation(node.operator, node.arguments[::-1])
    elif node.operator in _OPPOSITES:
        yield Operation(_OPPOSITES[node.operator], node.arguments)


def without_exchange(node: Operation) -> Iterator[Node]:
    """In each column the smaller digit taken from the larger, so that 56 - 19 is 43."""
    match node:
        case Operation("-", (Number(top), Number(bottom))) if top > bottom > 0 and top % 1 == bottom % 1 == 0:
            columns = zip(str(top), str(bottom).zfill(len(str(top))), strict=True)
            yield Number(Fraction("".join(str(abs(int(upper) - int(lower))) for upper, lower in columns)))
