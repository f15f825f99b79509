"""ALG514's and DRAW's equations, which are rearranged and in `m` and `n`, as our labels."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce

from wordsums.datasets.asked import asked_unknowns
from wordsums.datasets.labels import LABEL_TOLERANCE
from wordsums.errors import EquationError
from wordsums.expression import (
    Answer,
    Equation,
    Node,
    Number,
    Operation,
    Unknown,
    X,
    evaluate,
    parse_equation,
    root_of,
    walk,
)
from wordsums.expression.systems import is_system, solve_system, statements
from wordsums.expression.tree import binary, has_unknown, rewrite
from wordsums.problem import Problem

Term = tuple[int, Node]
"""A sign, and what it stands before."""

_Y = Unknown("y")


def algebra_problem(text: str, equations: str, stated: Sequence[Fraction]) -> Problem:
    """The problem, with no label or key unless the equations give the stated values and the question is settled."""
    written = re.sub(r"\b0\.01\*([\d.]+)", r"(\1/100)", equations).replace("m", "x").replace("n", "y")
    try:
        root = parse_equation(written).root
        values = solve_system(root) if is_system(root) else {"x": root_of(parse_equation(written))}
    except EquationError:
        return Problem(text)
    if not all(any(abs(v - s) <= LABEL_TOLERANCE * abs(s) for v in values.values()) for s in stated):
        return Problem(text)
    sides = [one.arguments for one in statements(root)] if X in walk(root) else [(X, root)]
    asked = asked_unknowns(text, values, _coefficients(sides))
    if not asked:
        return Problem(text)
    if len(values) == 1:
        return Problem(text, _unwound(*sides[0]), stated[0])
    parts: list[Node] = [binary("=", *_tidy(left, right)) for left, right in sides]
    if asked[0] == "y":
        parts = [rewrite(part, lambda node: _Y if node == X else X if node == _Y else node) for part in parts]
    parts = [rewrite(part, _x_first) for part in parts] + [Operation("both", (X, _Y))] * (len(asked) - 1)
    equation = Equation(X, reduce(lambda rest, part: binary(";", part, rest), reversed(parts)))
    found = tuple(values[letter] for letter in asked)
    if len(found) == 1:
        return Problem(text, equation, found[0])
    return Problem(text, equation, keys=(Answer("list", found), Answer("list", found[::-1])))


def _coefficients(sides: Sequence[Sequence[Node]]) -> dict[str, set[Fraction]]:
    """The numbers that stand in a term with each unknown."""
    found: dict[str, set[Fraction]] = {"x": set(), "y": set()}
    for _, term in (term for pair in sides for side in pair for term in _terms(side)):
        for letter in found:
            if Unknown(letter) in walk(term):
                found[letter] |= {node.value for node in walk(term) if isinstance(node, Number)}
    return found


def _terms(node: Node, sign: int = 1) -> Iterator[Term]:
    match node:
        case Operation("+" | "-" as operator, (left, right)):
            yield from _terms(left, sign)
            yield from _terms(right, sign if operator == "+" else -sign)
        case Operation("*", (Number(factor), rest)) if abs(factor) == 1:
            yield sign * int(factor), rest
        case Number(value) if value == 0:
            pass
        case _:
            yield sign, node


def _total(terms: Sequence[Term]) -> Node:
    """The terms as one expression, which starts with one that is added if there is any."""
    ordered = sorted(terms, key=lambda term: -term[0])
    start = ordered.pop(0)[1] if ordered and ordered[0][0] > 0 else Number(Fraction(0))
    return reduce(lambda total, term: binary("+" if term[0] > 0 else "-", total, term[1]), ordered, start)


def _moved(terms: Sequence[Term]) -> list[Term]:
    return [(-sign, term) for sign, term in terms]


def _tidy(left: Node, right: Node) -> tuple[Node, Node]:
    """Nearer to the text's order: `x - 3 * y = 0` is `x = 3 * y`, and `2 * x - y = 3` is `y = 2 * x - 3`."""
    lefts, rights = list(_terms(left)), list(_terms(right))
    added, taken = ([term for term in lefts if term[0] == sign] for sign in (1, -1))
    if _Y not in walk(left) and _Y not in walk(right) and taken:
        terms = lefts + _moved(rights)
        return _total([t for t in terms if t[0] > 0]), _total(_moved([t for t in terms if t[0] < 0]))
    if len(added) == len(taken) == 1:
        is_first_bare, is_second_bare = (isinstance(terms[0][1], Unknown) for terms in (added, taken))
        if is_second_bare and not is_first_bare:
            return taken[0][1], _total(added + _moved(rights))
        if not (is_second_bare and rights):
            return added[0][1], _total(_moved(taken) + rights)
    if not rights or all(sign < 0 for sign, _ in rights):
        return _total(added + _moved(rights)), _total(_moved(taken))
    return _total(lefts), _total(rights)


def _unwound(left: Node, right: Node) -> Equation:
    """Plain arithmetic where every term on the left is a multiple of x: `3 * x + 4 * x = 21` is `21 / (3 + 4)`."""
    factors = [(sign, factor) for sign, term in _terms(left) if (factor := _factor(term))]
    if len(factors) < len(list(_terms(left))) or has_unknown(right):
        return Equation(*_tidy(left, right))
    top, bottom = list(_terms(right)), factors
    if all(sign < 0 for sign, _ in top) or (len(bottom) > 1 and evaluate(_total(bottom)) < 0):
        top, bottom = _moved(top), _moved(bottom)
    return Equation(X, binary("/", _total(top), _total(bottom)))


def _factor(term: Node) -> Node | None:
    match term:
        case Operation("*", (factor, Unknown())) if not has_unknown(factor):
            return factor
    return None


def _x_first(node: Node) -> Node:
    match node:
        case Operation("+", (left, right)) if _Y in walk(left) and X not in walk(left) and X in walk(right):
            return binary("+", right, left)
    return node
