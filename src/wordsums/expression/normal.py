"""A key that algebraically equal equations share."""

import hashlib
from fractions import Fraction

from wordsums.errors import EquationError
from wordsums.expression.evaluation import evaluate
from wordsums.expression.operators import OPERATORS
from wordsums.expression.polynomials import standard_form
from wordsums.expression.tree import Equation, Name, Node, Number, Operation, rewrite

NormalForm = tuple[Fraction, ...] | Equation


def normal_form(equation: Equation) -> NormalForm:
    """Equal for `a * (b + c)` and `a * b + c * a`, and unequal for `2 + 2` and `2 * 2` over the text's own numbers.

    Each value that the text gives is a variable, and constants are themselves. The variables are set to fixed 128-bit
    numbers, and the key is the monic polynomial in x that results. Two different rational functions agree at such a
    point with negligible probability (the Schwartz-Zippel lemma). Functions and `%` are opaque, as they are in SymPy.
    """
    try:
        coefficients = standard_form(equation.map_sides(lambda side: rewrite(side, _generic)))
    except EquationError:
        return equation
    return tuple(coefficient / coefficients[-1] for coefficient in coefficients)


def _generic(node: Node) -> Node:
    if isinstance(node, Number) and node.index is not None:
        return _arbitrary("quantity", [node.value])
    if isinstance(node, Operation) and node.operator not in ("+", "-", "*", "/"):
        values = [evaluate(argument) for argument in node.arguments]
        return _arbitrary(node.operator, sorted(values) if OPERATORS[node.operator].is_symmetric else values)
    if isinstance(node, Name):
        return _arbitrary(f"name {node.text.lower()}", [])
    return node


def _arbitrary(name: str, values: list[Fraction]) -> Number:
    digest = hashlib.sha256(f"{name}{[(hex(v.numerator), hex(v.denominator)) for v in values]}".encode()).digest()
    return Number(Fraction(int.from_bytes(digest[:16], "big") + 1))
