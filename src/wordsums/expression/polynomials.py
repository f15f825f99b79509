"""One equation in `x` as a polynomial, and its rational roots."""

import math
from fractions import Fraction
from itertools import zip_longest

from wordsums.errors import EquationError
from wordsums.expression.evaluation import BY_ZERO, evaluate
from wordsums.expression.operators import OPERATORS
from wordsums.expression.tree import Equation, Node, Operation, X, has_unknown

Polynomial = tuple[Fraction, ...]
"""Coefficients from the constant term up, without trailing zeros."""

_ONE: Polynomial = (Fraction(1),)
_MOST_WORKING_DEGREE = 8
_TOO_HIGH = "The equation's degree is above 2."


def standard_form(equation: Equation) -> Polynomial:
    """The polynomial that the equation sets to zero, once its denominators are cleared."""
    numerator, denominator = _ratio(Operation("-", (equation.left, equation.right)))
    if not numerator:
        raise EquationError("The equation holds for every x.")
    common = _common_factor(numerator, denominator)
    return _divide(numerator, tuple(c / common[-1] for c in common))[0]


def rational_roots(polynomial: Polynomial) -> list[Fraction]:
    """The roots of a linear or quadratic polynomial, smallest first."""
    match polynomial:
        case (_,):
            return []
        case (b, a):
            return [-b / a]
        case (c, b, a):
            discriminant = b * b - 4 * a * c
            if discriminant < 0:
                return []
            root = Fraction(math.isqrt(discriminant.numerator), math.isqrt(discriminant.denominator))
            if root * root != discriminant:
                raise EquationError("The equation's roots are irrational.")
            return sorted({(-b - root) / (2 * a), (-b + root) / (2 * a)})
    raise EquationError(_TOO_HIGH)


def _ratio(node: Node) -> tuple[Polynomial, Polynomial]:
    """A node as one polynomial in x over another."""
    if not has_unknown(node):
        return _trim([evaluate(node)]), _ONE
    if node == X:
        return (Fraction(0), Fraction(1)), _ONE
    if not isinstance(node, Operation):
        raise EquationError("One equation cannot settle two unknowns.")
    if node.operator == "^" and not has_unknown(node.arguments[1]) and evaluate(node.arguments[1]) == 2:
        a, b = _ratio(node.arguments[0])
        return _multiply(a, a), _multiply(b, b)
    if node.operator not in ("+", "-", "*", "/"):
        raise EquationError(f"x cannot stand inside {node.operator!r}.")
    (a, b), (c, d) = map(_ratio, node.arguments)
    if node.operator == "*":
        return _multiply(a, c), _multiply(b, d)
    if node.operator == "/":
        if not c:
            raise EquationError(BY_ZERO)
        return _multiply(a, d), _multiply(b, c)
    terms = zip_longest(_multiply(a, d), _multiply(c, b), fillvalue=Fraction(0))
    return _trim([Fraction(OPERATORS[node.operator].apply(p, q)) for p, q in terms]), _multiply(b, d)


def _trim(coefficients: list[Fraction]) -> Polynomial:
    while coefficients and not coefficients[-1]:
        coefficients.pop()
    return tuple(coefficients)


def _multiply(a: Polynomial, b: Polynomial) -> Polynomial:
    if len(a) + len(b) - 2 > _MOST_WORKING_DEGREE:
        raise EquationError(_TOO_HIGH)
    product = [Fraction(0)] * (len(a) + len(b))
    for i, p in enumerate(a):
        for j, q in enumerate(b):
            product[i + j] += p * q
    return _trim(product)


def _divide(a: Polynomial, b: Polynomial) -> tuple[Polynomial, Polynomial]:
    rest = list(a)
    quotient = [Fraction(0)] * (len(a) - len(b) + 1)
    for shift in reversed(range(len(quotient))):
        quotient[shift] = rest[shift + len(b) - 1] / b[-1]
        for i, q in enumerate(b):
            rest[shift + i] -= quotient[shift] * q
    return _trim(quotient), _trim(rest)


def _common_factor(a: Polynomial, b: Polynomial) -> Polynomial:
    while b:
        a, b = b, _divide(a, b)[1]
    return a
