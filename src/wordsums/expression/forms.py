"""Other ways to write the same equation, so that training can count them all as right."""

from collections.abc import Iterator

from wordsums.errors import EquationError
from wordsums.expression.evaluation import evaluate
from wordsums.expression.operators import FAMILY, RELATION
from wordsums.expression.systems import is_system
from wordsums.expression.tree import Equation, Node, Operation, binary, is_known_number, sort_of, walk

_MIRRORED = {name: name for name in ("+", "*", "gcd", "lcm", "==")} | {">=": "<=", "<=": ">=", ">": "<", "<": ">"}


def equivalent_forms(equation: Equation, most: int) -> list[Equation]:
    """The equation, then its nearest rearrangements. None of them passes through a new negative value."""
    negatives = _negatives(equation)
    forms = [equation]
    seen = {equation}
    for form in forms:
        neighbours = [Equation(left, form.right) for left in _rewrites(form.left)]
        neighbours += [Equation(form.left, right) for right in _rewrites(form.right)]
        for neighbour in neighbours:
            if len(forms) >= most:
                return forms
            if neighbour not in seen and _negatives(neighbour) <= negatives:
                forms.append(neighbour)
            seen.add(neighbour)
    return forms


def _negatives(equation: Equation) -> float:
    try:
        nodes = [*walk(equation.left), *walk(equation.right)]
        return sum(evaluate(node) < 0 for node in nodes if is_known_number(node))
    except EquationError:
        return float("inf")


def _rewrites(node: Node) -> Iterator[Node]:
    """Every tree that is one rule away."""
    if not isinstance(node, Operation):
        return
    if node.operator in _MIRRORED:
        yield Operation(_MIRRORED[node.operator], node.arguments[::-1])
    if node.operator == ";" and sort_of(node.arguments[1]) == RELATION and not is_system(node.arguments[1]):
        yield Operation(";", node.arguments[::-1])
    if node.operator in FAMILY:
        yield from _regroupings(node)
        yield from _factorings(node)
    for place, argument in enumerate(node.arguments):
        for changed in _rewrites(argument):
            yield Operation(node.operator, (*node.arguments[:place], changed, *node.arguments[place + 1 :]))


def _regroupings(node: Operation) -> Iterator[Node]:
    outer, (left, right) = node.operator, node.arguments
    family = FAMILY[outer]
    if isinstance(left, Operation) and left.operator in family:
        a, b = left.arguments
        yield binary(left.operator, binary(outer, a, right), b)
        yield binary(left.operator, a, binary(family[left.operator != outer], b, right))
    if isinstance(right, Operation) and right.operator in family:
        b, c = right.arguments
        yield binary(family[right.operator != outer], binary(outer, left, b), c)


def _factorings(node: Operation) -> Iterator[Node]:
    match node:
        case Operation("+" | "-" as sign, (Operation("*" | "/" as scale, (a, c)), Operation(other, (b, d)))) if (
            scale == other and c == d
        ):
            yield binary(scale, binary(sign, a, b), c)
        case Operation("*", (Operation("+" | "-" as sign, (a, b)), c)):
            yield binary(sign, binary("*", a, c), binary("*", b, c))
