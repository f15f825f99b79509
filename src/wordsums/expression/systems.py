"""Systems of linear equations, solved by elimination."""

from fractions import Fraction

from wordsums.errors import EquationError
from wordsums.expression.evaluation import BY_ZERO, Unknowns, evaluate, value_of
from wordsums.expression.tree import UNKNOWNS, Node, Operation, Unknown, binary, has_unknown, walk

Row = list[Fraction]
"""A linear expression: the coefficients of x, y and z, then a constant."""

_NOT_SINGLE = "The equations have no single solution."


def is_system(node: Node) -> bool:
    """Whether the node is two or more statements, joined by `;`."""
    return isinstance(node, Operation) and node.operator == ";"


def statements(system: Node) -> list[Operation]:
    """A system's equations in order, and last the list that it asks for, if it has one."""
    assert isinstance(system, Operation)
    return [one for part in system.arguments for one in statements(part)] if is_system(system) else [system]


def solve_system(system: Node) -> Unknowns:
    """The value of each unknown."""
    equations = [statement.arguments for statement in statements(system) if statement.operator == "="]
    letters = sorted({node.letter for node in walk(system) if isinstance(node, Unknown)})
    waiting = [linear_form(zero_form(left, right)) for left, right in equations]
    pivots: dict[str, Row] = {}
    for letter in letters:
        column = UNKNOWNS.index(letter)
        pivot = next((row for row in waiting if row[column]), None)
        if pivot is None:
            raise EquationError(_NOT_SINGLE)
        pivot = _scaled(pivot, 1 / pivot[column])
        waiting = [_sum(row, _scaled(pivot, -row[column])) for row in waiting]
        pivots = {own: _sum(row, _scaled(pivot, -row[column])) for own, row in pivots.items()} | {letter: pivot}
    unknowns = {letter: -row[-1] for letter, row in pivots.items()}
    if any(value_of(left, unknowns) != value_of(right, unknowns) for left, right in equations):
        raise EquationError(_NOT_SINGLE)
    return unknowns


def zero_form(left: Node, right: Node) -> Node:
    """What the equation sets to zero. `x / y = 2 / 3` is linear once it is multiplied out."""
    for side, other in ((left, right), (right, left)):
        if isinstance(side, Operation) and side.operator == "/" and has_unknown(side.arguments[1]):
            return binary("-", side.arguments[0], binary("*", other, side.arguments[1]))
    return binary("-", left, right)


def linear_form(node: Node) -> Row:
    """A node as a linear expression. Raises `EquationError` if it is not one."""
    if not has_unknown(node):
        return [Fraction(0)] * len(UNKNOWNS) + [evaluate(node)]
    match node:
        case Unknown(letter):
            return [Fraction(own == letter) for own in UNKNOWNS] + [Fraction(0)]
        case Operation("+" | "-" as sign, (left, right)):
            return _sum(linear_form(left), _scaled(linear_form(right), Fraction(1 if sign == "+" else -1)))
        case Operation("*", (factor, rest)) if not has_unknown(factor):
            return _scaled(linear_form(rest), evaluate(factor))
        case Operation("*", (rest, factor)) if not has_unknown(factor):
            return _scaled(linear_form(rest), evaluate(factor))
        case Operation("/", (rest, divisor)) if not has_unknown(divisor):
            if not evaluate(divisor):
                raise EquationError(BY_ZERO)
            return _scaled(linear_form(rest), 1 / evaluate(divisor))
    raise EquationError("Equations that are solved together must be linear.")


def _scaled(row: Row, factor: Fraction) -> Row:
    return [value * factor for value in row]


def _sum(first: Row, second: Row) -> Row:
    return [a + b for a, b in zip(first, second, strict=True)]
