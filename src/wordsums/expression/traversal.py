"""Trees to sequences of symbols and back, in pre-, in- and post-order.

`x = expression` is written as the expression alone. A function that takes any number of arguments has a bracket at
their far end: `mean 3 4 8 )` in pre-order, and `( 3 4 8 mean` in post-order.
"""

from collections.abc import Iterator, Sequence
from typing import Literal

from wordsums.errors import EquationError
from wordsums.expression.operators import OPERATORS, PRECEDENCE
from wordsums.expression.parsing import check_length, equation_of, parse_symbols
from wordsums.expression.tree import UNKNOWNS, Equation, Name, Node, Number, Operation, Symbol, Unknown

Traversal = Literal["pre", "in", "post"]
TRAVERSALS: tuple[Traversal, ...] = ("pre", "in", "post")

_FAR_END = {"pre": ")", "post": "("}


def to_symbols(equation: Equation, traversal: Traversal) -> list[Symbol]:
    """Write an equation out. In-order sequences carry the brackets that keep the tree's shape."""
    return list(infix(equation.root) if traversal == "in" else _polish(equation.root, traversal))


def from_symbols(symbols: Sequence[Symbol], traversal: Traversal) -> Equation:
    """Rebuild the equation that `to_symbols` wrote."""
    if traversal == "in":
        return parse_symbols(symbols)
    check_length(symbols)
    malformed = EquationError(f"The symbols are not an equation in {traversal}-order.")
    # Pre-order read backwards is post-order with each operation's arguments reversed.
    direction = -1 if traversal == "pre" else 1
    stacks: list[list[Node]] = [[]]  # each bracket begins a stack of its own
    for symbol in list(symbols)[::direction]:
        if not isinstance(symbol, str):
            stacks[-1].append(symbol)
        elif symbol in UNKNOWNS:
            stacks[-1].append(Unknown(symbol))
        elif symbol == _FAR_END[traversal]:
            stacks.append([])
        elif (arguments := _arguments(symbol, stacks)) is None:
            raise malformed
        else:
            stacks[-1].append(Operation(symbol, tuple(arguments[::direction])))
    if [len(stack) for stack in stacks] != [1]:
        raise malformed
    return equation_of(stacks[0][0])


def _arguments(symbol: str, stacks: list[list[Node]]) -> list[Node] | None:
    """Take an operator's arguments off the stacks, if they are there."""
    if symbol not in OPERATORS:
        return None
    if OPERATORS[symbol].rest:
        return stacks.pop() if len(stacks) > 1 else None
    first = len(stacks[-1]) - len(OPERATORS[symbol].takes)
    if first < 0:
        return None
    stacks[-1], arguments = stacks[-1][:first], stacks[-1][first:]
    return arguments


def infix(node: Node) -> Iterator[Symbol]:
    """A node's symbols in order, with brackets only where the tree's shape needs them."""
    if not isinstance(node, Operation):
        yield _leaf(node)
    elif node.operator in PRECEDENCE:
        left, right = node.arguments
        level, groups_right = PRECEDENCE[node.operator], node.operator in "^;"
        yield from _grouped(left, level + 1 if groups_right else level)
        yield node.operator
        yield from _grouped(right, level if groups_right else level + 1)
    else:
        yield node.operator
        for place, argument in enumerate(node.arguments):
            yield "," if place else "("
            yield from infix(argument)
        if node.arguments:
            yield ")"


def _leaf(node: Number | Unknown | Name) -> Symbol:
    return node.letter if isinstance(node, Unknown) else node


def _grouped(node: Node, least: int) -> list[Symbol]:
    is_loose = isinstance(node, Operation) and PRECEDENCE.get(node.operator, least) < least
    return ["(", *infix(node), ")"] if is_loose else list(infix(node))


def _polish(node: Node, traversal: Traversal) -> list[Symbol]:
    if not isinstance(node, Operation):
        return [_leaf(node)]
    below = [symbol for argument in node.arguments for symbol in _polish(argument, traversal)]
    bracket = [_FAR_END[traversal]] if OPERATORS[node.operator].rest else []
    return [node.operator, *below, *bracket] if traversal == "pre" else [*bracket, *below, node.operator]
