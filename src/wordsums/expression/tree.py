"""The one expression tree."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from wordsums.expression.operators import NAME, NUMBER, OPERATORS, Sort

MAX_SYMBOLS = 200
MAX_DEPTH = 30
MAX_DIGITS = 30

UNKNOWNS = ("x", "y", "z")


@dataclass(frozen=True, slots=True)
class Number:
    """A literal. `index` is its place among the text's quantities, or None for a constant."""

    value: Fraction
    index: int | None = None
    as_fraction: bool = field(default=False, compare=False)
    """Print 3/4 rather than 0.75."""
    is_time: bool = False
    """Whether it is a clock time, as minutes after midnight."""

    def __hash__(self) -> int:
        return hash((self.value.as_integer_ratio(), self.index or 0))  # a fraction's own hash is slow


@dataclass(frozen=True, slots=True)
class Unknown:
    """`x` is what is asked. A system may have the helpers `y` and `z` too."""

    letter: str = "x"


@dataclass(frozen=True, slots=True)
class Name:
    """A short phrase of the text: a person, a thing, a day or a date."""

    text: str


@dataclass(frozen=True, slots=True)
class Operation:
    """An operator or function from `OPERATORS`, applied to its arguments."""

    operator: str
    arguments: tuple[Node, ...]


Node = Number | Unknown | Name | Operation
Symbol = Number | Name | str
"""One item of a written-out equation: a number, a name, an unknown, an operator, a function, a bracket or a comma."""

X = Unknown()


@dataclass(frozen=True, slots=True)
class Equation:
    """A label: `x = expression`, or any one equation in `x`.

    A system of equations, or an answer that is not one number, stands on the right, with `x` on the left.
    """

    left: Node
    right: Node

    @property
    def is_isolated(self) -> bool:
        """Whether it has the form `x = expression`."""
        return self.left == X and not has_unknown(self.right)

    @property
    def is_arithmetic(self) -> bool:
        """Whether it is one equation of numbers, with no list, name, time or system in it."""
        return all(sort_of(node) == NUMBER for node in self.nodes()) and not any(n.is_time for n in self.numbers)

    @property
    def root(self) -> Node:
        """The label as one tree. `x = expression` is the expression alone."""
        is_one_side = self.is_isolated or sort_of(self.right) != NUMBER
        return self.right if is_one_side else binary("=", self.left, self.right)

    @property
    def numbers(self) -> list[Number]:
        """Its literals, from left to right."""
        return [node for node in self.nodes() if isinstance(node, Number)]

    @property
    def operators(self) -> list[str]:
        """Its operators and functions, in pre-order."""
        return [node.operator for node in self.nodes() if isinstance(node, Operation)]

    def nodes(self) -> Iterator[Node]:
        """The nodes of both sides, in pre-order."""
        yield from walk(self.left)
        yield from walk(self.right)

    def map_sides(self, change: Callable[[Node], Node]) -> Equation:
        """The equation with `change` applied to each side."""
        return Equation(change(self.left), change(self.right))


def walk(node: Node) -> Iterator[Node]:
    """A node and all below it, in pre-order."""
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        if isinstance(node, Operation):
            waiting += node.arguments[::-1]


def has_unknown(node: Node) -> bool:
    """Whether an unknown occurs in the node."""
    return any(map(has_unknown, node.arguments)) if isinstance(node, Operation) else isinstance(node, Unknown)


def sort_of(node: Node) -> Sort:
    """What a node stands for."""
    if isinstance(node, Operation):
        return OPERATORS[node.operator].gives
    return NAME if isinstance(node, Name) else NUMBER


def is_known_number(node: Node) -> bool:
    """Whether the node can be worked out to one number as it stands."""
    return sort_of(node) == NUMBER and not has_unknown(node)


def depth(node: Node) -> int:
    """The number of operations on the longest path down from the node."""
    return 1 + max(map(depth, node.arguments), default=0) if isinstance(node, Operation) else 0


def binary(operator: str, left: Node, right: Node) -> Operation:
    """An operation on two arguments."""
    return Operation(operator, (left, right))


def rewrite(node: Node, change: Callable[[Node], Node]) -> Node:
    """The tree with `change` applied to every node, leaves first and from left to right."""
    if isinstance(node, Operation):
        node = Operation(node.operator, tuple(rewrite(argument, change) for argument in node.arguments))
    return change(node)


def replace_numbers(equation: Equation, change: Callable[[Number], Node]) -> Equation:
    """The equation with each literal replaced by `change(literal)`, from left to right."""
    return equation.map_sides(lambda side: rewrite(side, lambda n: change(n) if isinstance(n, Number) else n))


def replace_names(equation: Equation, change: Callable[[Name], Node]) -> Equation:
    """The equation with each name replaced by `change(name)`."""
    return equation.map_sides(lambda side: rewrite(side, lambda n: change(n) if isinstance(n, Name) else n))
