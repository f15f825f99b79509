"""Numbers that remember how they were worked out, so that one line of arithmetic gives equation and answer."""

from dataclasses import dataclass
from fractions import Fraction

from wordsums.errors import EquationError
from wordsums.expression import Name, Node, Number, Operation
from wordsums.expression.evaluation import value_of


@dataclass(frozen=True)
class Term:
    """A value with the tree that gives it. A quantity of the story also has the `text` that it prints as.

    `sensible` is false once any step has come to zero or less.
    """

    value: Fraction
    tree: Node
    text: str = ""
    sensible: bool = True

    def __str__(self) -> str:
        return self.text

    def __int__(self) -> int:
        return int(self.value)

    def __add__(self, other: "Term") -> "Term":
        return _apply("+", self.value + other.value, self, other)

    def __sub__(self, other: "Term") -> "Term":
        return _apply("-", self.value - other.value, self, other)

    def __mul__(self, other: "Term") -> "Term":
        return _apply("*", self.value * other.value, self, other)

    def __truediv__(self, other: "Term") -> "Term":
        return _apply("/", self.value / other.value if other.value else Fraction(0), self, other)

    def __mod__(self, other: "Term") -> "Term":
        return _apply("%", self.value % other.value, self, other)


def constant(value: Fraction | int) -> Term:
    """A number that the reader is expected to know, such as the minutes in an hour."""
    return Term(Fraction(value), Number(Fraction(value)), str(value))


def call(function: str, *arguments: Term) -> Term:
    """A function of the label language. Its `value` is 1 unless it gives a number; it is not `sensible` if it fails."""
    tree = Operation(function, tuple(argument.tree for argument in arguments))
    try:
        value = value_of(tree, {})
    except EquationError:
        return Term(Fraction(0), tree, sensible=False)
    value = value if isinstance(value, Fraction) else Fraction(1)
    return Term(value, tree, sensible=value > 0 and all(argument.sensible for argument in arguments))


def name(text: object) -> Term:
    """A phrase of the text, such as a day, as an argument."""
    return Term(Fraction(1), Name(str(text)), str(text))


def entry(holder: object, amount: Term) -> Term:
    """A name with its amount, for `greatest` and `least`."""
    return call(":", name(holder), amount)


def _apply(operator: str, value: Fraction | int, *arguments: Term) -> Term:
    tree = Operation(operator, tuple(argument.tree for argument in arguments))
    return Term(Fraction(value), tree, sensible=value > 0 and all(argument.sensible for argument in arguments))


ONE, TWO, TEN, SIXTY, HUNDRED = map(constant, (1, 2, 10, 60, 100))
