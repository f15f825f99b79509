from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordsums import EquationError
from wordsums.expression import (
    TRAVERSALS,
    Equation,
    Number,
    Operation,
    X,
    evaluate,
    format_equation,
    format_number,
    from_symbols,
    parse_equation,
    parse_expression,
    solve,
    steps,
    to_symbols,
)
from wordsums.expression.forms import equivalent_forms

ARITY = {"+": 2, "-": 2, "*": 2, "/": 2, "%": 2, "floor": 1, "ceil": 1, "gcd": 2, "lcm": 2}

numbers = st.builds(Number, st.fractions(-50, 50, max_denominator=8), st.none(), st.booleans())


def trees(leaves, operators=tuple(ARITY)):
    def operations(below):
        return st.sampled_from(operators).flatmap(
            lambda name: st.builds(Operation, st.just(name), st.tuples(*[below] * ARITY[name]))
        )

    return st.recursive(leaves, operations, max_leaves=8)


sums = trees(numbers).map(lambda side: Equation(X, side))
algebra = st.builds(lambda a, b: Equation(Operation("+", (X, a)), b), trees(numbers), trees(numbers | st.just(X)))


def roots(equation):
    try:
        return solve(equation)
    except EquationError:
        return None


@given(sums | algebra, st.sampled_from(TRAVERSALS))
def test_every_traversal_gives_the_tree_back(equation, traversal):
    assert from_symbols(to_symbols(equation, traversal), traversal) == equation


@given(sums | algebra)
def test_printed_equation_has_the_same_roots(equation):
    assert roots(parse_equation(format_equation(equation))) == roots(equation)


@given(sums | algebra)
def test_equivalent_forms_have_the_same_roots(equation):
    forms = equivalent_forms(equation, 8)
    assert forms[0] == equation
    if expected := roots(equation):
        assert all(roots(form) in (expected, None) for form in forms)


@given(sums)
def test_each_step_is_true_and_one_gives_the_answer(equation):
    for root in roots(equation) or []:
        sides = [[parse_expression(side) for side in line.split(" = ")] for line in steps(equation, root)]
        assert all(evaluate(left, root) == evaluate(right) for left, right in sides)
        assert evaluate(sides[-1][1]) == root


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ("((4*12)-9)", "x = 4 * 12 - 9"),
        ("56*9=X", "x = 56 * 9"),
        ("10 - (3 + 2)", "x = 10 - (3 + 2)"),
        ("10 + (3 - 2)", "x = 10 + 3 - 2"),
        ("8 / (2 * 2)", "x = 8 / (2 * 2)"),
        ("8 * (7 % 2)", "x = 8 * (7 % 2)"),
        ("96 × [3/8]", "x = 96 * (3/8)"),
        ("-3 - -11", "x = -3 - (-11)"),
        ("5x = 2(x + 1.50)", "5 * x = 2 * (x + 1.5)"),
        ("CEIL(47 ÷ 6) + gcd(4,6)", "x = ceil(47 / 6) + gcd(4, 6)"),
    ],
)
def test_printing(written, printed):
    assert format_equation(parse_equation(written)) == printed


@pytest.mark.parametrize(
    ("equation", "expected"),
    [
        ("0.1 + 0.2", ["3/10"]),
        ("lcm(4, 6) + floor(47 / 6) + 47 % 6", [24]),
        ("5 * x = x + 52", [13]),
        ("12 / (15 + x) = 9 / (15 - x)", ["15/7"]),
        ("x * (x + 3) = 40", [-8, 5]),
        ("x * x / x = 4", [4]),
        ("x * x = 0", [0]),
    ],
)
def test_solving(equation, expected):
    assert solve(parse_equation(equation)) == [Fraction(root) for root in expected]


@pytest.mark.parametrize(
    ("equation", "cause"),
    [
        ("1 / (2 - 2)", "divides by zero"),
        ("x * x = 2", "irrational"),
        ("x * x * x = 8", "degree"),
        ("floor(x) = 2", "inside 'floor'"),
        ("x % 2 = 1", "inside '%'"),
        ("x + 1 = x", "no solution"),
        ("x * x / x = 0", "no solution"),
        ("x + x = 2 * x", "every x"),
        ("gcd(1.5, 3)", "whole numbers"),
        ("", "ends where a number"),
        ("2 +", "ends where a number"),
        ("(2 + 3", r"'\)'"),
        ("2 3", "where an operator"),
        ("1 = 1", "no unknown"),
        ("x + 1", "no '='"),
        ("x = 1 = 1", "where an operator"),
        ("2 ** 3", "where a number"),
        ("__import__('os')", "no number, operator"),
        ("(" * 31 + "1" + ")" * 31, "30 levels"),
        ("1" + "+1" * 40, "30 levels"),
        ("1+" * 200, "200 symbols"),
        ("9" * 31, "30 digits"),
    ],
)
def test_refusals_name_the_cause(equation, cause):
    with pytest.raises(EquationError, match=cause):
        solve(parse_equation(equation))


@pytest.mark.parametrize("traversal", ["pre", "post"])
@pytest.mark.parametrize("symbols", [[], ["+"], ["x", "x"], ["(", "x", ")"], ["=", "x", "="]])
def test_malformed_sequences_are_refused(symbols, traversal):
    with pytest.raises(EquationError):
        from_symbols(symbols, traversal)


@pytest.mark.parametrize(
    ("equation", "lines"),
    [
        ("4 * 12 - 9", ["4 * 12 = 48", "48 - 9 = 39"]),
        ("6", ["x = 6"]),
        ("[3/4] - [1/2]", ["(3/4) - (1/2) = 1/4"]),
        ("3 * x + 5 = 26", ["26 - 5 = 21", "21 / 3 = 7"]),
        ("5 * x = x + 52", ["4 * x = 52", "52 / 4 = 13"]),
        ("x * (x + 3) = 40", ["x * x + 3 * x = 40", "x = 5"]),
    ],
)
def test_steps(equation, lines):
    tree = parse_equation(equation)
    assert steps(tree, solve(tree)[-1]) == lines


def test_equivalent_forms_avoid_negative_steps():
    forms = {tuple(to_symbols(form, "pre")) for form in equivalent_forms(parse_equation("9 + 2 - 5"), 20)}
    assert tuple(to_symbols(parse_equation("9 - 5 + 2"), "pre")) in forms
    assert tuple(to_symbols(parse_equation("2 - 5 + 9"), "pre")) not in forms


def test_numbers_print_exactly():
    assert format_number(Fraction(25, 2), least_places=2) == "12.50"
    assert format_number(Fraction(-1, 8)) == "-0.125"
    assert format_number(Fraction(1, 3)) == "1/3"
