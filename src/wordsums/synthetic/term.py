"""Numbers that remember how they were worked out, so that one line of arithmetic gives equation and answer."""

import math
from dataclasses import dataclass
from fractions import Fraction

from wordsums.expression import Node, Number, Operation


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


def constant(value: int) -> Term:
    """A number that the reader is expected to know, such as the minutes in an hour."""
    return Term(Fraction(value), Number(Fraction(value)), str(value))


def floor(term: Term) -> Term:
    """Round down."""
    return _apply("floor", math.floor(term.value), term)


def ceil(term: Term) -> Term:
    """Round up."""
    return _apply("ceil", math.ceil(term.value), term)


def gcd(a: Term, b: Term) -> Term:
    """The greatest common divisor."""
    return _apply("gcd", math.gcd(int(a.value), int(b.value)), a, b)


def lcm(a: Term, b: Term) -> Term:
    """The least common multiple."""
    return _apply("lcm", math.lcm(int(a.value), int(b.value)), a, b)


def _apply(operator: str, value: Fraction | int, *arguments: Term) -> Term:
    tree = Operation(operator, tuple(argument.tree for argument in arguments))
    return Term(Fraction(value), tree, sensible=value > 0 and all(argument.sensible for argument in arguments))


ONE, TWO, HUNDRED = constant(1), constant(2), constant(100)
