"""`normal_form` against SymPy, where each value of the text is a symbol."""

import operator
from collections import defaultdict
from fractions import Fraction
from random import Random

import pytest
import sympy

from wordsums.expression import Equation, Number, Operation, X, parse_equation, replace_numbers
from wordsums.expression.forms import equivalent_forms
from wordsums.expression.normal import normal_form

ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
GIVEN = [Number(Fraction(value), index) for index, value in enumerate((2, 4, 6))]
CONSTANTS = [Number(Fraction(1)), Number(Fraction(2))]
FIELD, UNKNOWN, *SYMBOLS = sympy.field("x,a,b,c", sympy.QQ)


def tree(random, operations, leaves):
    if not operations:
        return random.choice(leaves)
    left = random.randrange(operations)
    sides = tree(random, left, leaves), tree(random, operations - 1 - left, leaves)
    return Operation(random.choice("+-*/"), sides)


def in_sympy(node):
    if isinstance(node, Operation):
        return ARITHMETIC[node.operator](*map(in_sympy, node.arguments))
    if node == X:
        return UNKNOWN
    return FIELD(int(node.value)) if node.index is None else SYMBOLS[node.index]


def sympy_form(equation):
    """The cancelled numerator, made monic in x. None if there is no x to solve for."""
    try:
        numerator = (in_sympy(equation.left) - in_sympy(equation.right)).numer
    except ZeroDivisionError:
        return None
    degree = numerator.degree(0)
    return FIELD(numerator) / FIELD(numerator.coeff_wrt(0, degree)) if degree >= 1 else None


def over_text(written):
    """Numbers above 10, and 2, are the text's; the others are constants."""
    return replace_numbers(
        parse_equation(written), lambda n: Number(n.value, 0 if n.value > 10 or n.value == 2 else None)
    )


def isolated(random):
    return Equation(X, tree(random, random.randint(1, 3), GIVEN + CONSTANTS))


def implicit(random):
    leaves = [X, X, *GIVEN[:2], CONSTANTS[0]]
    return Equation(tree(random, random.randint(1, 2), leaves), tree(random, random.randint(0, 1), leaves))


@pytest.mark.parametrize("draw", [isolated, implicit])
def test_two_equations_share_a_form_exactly_when_they_do_in_sympy(draw):
    random = Random(0)
    ours, theirs = defaultdict(set), defaultdict(set)
    for equation in (draw(random) for _ in range(400)):
        if (form := sympy_form(equation)) is not None:
            ours[normal_form(equation)].add(equation)
            theirs[form].add(equation)
    assert set(map(frozenset, ours.values())) == set(map(frozenset, theirs.values()))
    assert sum(len(group) > 1 for group in theirs.values()) >= 20


def test_rearranging_a_longer_equation_keeps_both_forms():
    random = Random(1)
    equations = [Equation(X, tree(random, 5, GIVEN)) for _ in range(25)]
    families = [equivalent_forms(equation, 5) for equation in equations if sympy_form(equation) is not None]
    assert sum(map(len, families)) > 50
    for forms in families:
        assert len(set(map(normal_form, forms))) == len(set(map(sympy_form, forms))) == 1


@pytest.mark.parametrize(
    ("a", "b", "is_same"),
    [
        ("11 * (12 + 13)", "13 * 11 + 11 * 12", True),
        ("x + 11 = 12", "12 - 11", True),
        ("11 / x = 12", "11 / 12", True),
        ("floor((11 + 12) / 13)", "floor(12 / 13 + 11 / 13)", True),
        ("gcd(12, 18)", "gcd(18, 12)", True),
        ("2 + 2", "2 * 2", False),
        ("24 - 12", "12", False),
        ("floor(24 / 12)", "24 / 12", False),
        ("floor(25 / 12)", "ceil(25 / 12)", False),
        ("gcd(12, 18)", "lcm(12, 18)", False),
        ("25 % 12", "12 % 25", False),
        ("11 / (12 - 12)", "13 / (12 - 12)", False),
    ],
)
def test_examples(a, b, is_same):
    assert (normal_form(over_text(a)) == normal_form(over_text(b))) == is_same
