"""The lines for equations: name the unknowns, write the equations, and solve them as a school does."""

import re
from fractions import Fraction
from math import lcm

from wordsums.errors import EquationError
from wordsums.expression import Equation, Node, Number, Operation, Unknown, X, evaluate, walk
from wordsums.expression.evaluation import value_of
from wordsums.expression.polynomials import standard_form
from wordsums.expression.systems import Row, linear_form, solve_system, statements, zero_form
from wordsums.expression.tree import UNKNOWNS, binary, has_unknown, is_known_number, rewrite
from wordsums.solving.working.arithmetic import Goal
from wordsums.solving.working.arranging import arranged
from wordsums.solving.working.board import Board, bracketed, in_prose
from wordsums.solving.working.formulas import Formulas
from wordsums.solving.working.sentence import unknown_in_words
from wordsums.solving.working.walking import work

_PLAIN_SUM = ("+", "-", "*", "/", "^")


def solve_equation(board: Board, equation: Equation, root: Fraction) -> None:
    """Write one equation in one unknown, and its solving."""
    formulas = Formulas(board, ["x"])
    left, right = _introduced(board, formulas, [binary("=", equation.left, equation.right)])[0].arguments
    try:
        sides = linear_form(left), linear_form(right)
    except EquationError:
        _solve_polynomial(board, formulas, Equation(left, right), root)
        return
    if not has_unknown(right) and sum(node == X for node in walk(left)) == 1:
        _undo(board, formulas, left, evaluate(right))
        return
    is_both = has_unknown(left) and has_unknown(right)
    board.record("both_sides" if is_both else "equation")
    tidied = f"{formulas.linear(sides[0])} = {formulas.linear(sides[1])}"
    if tidied != board.steps[-1].line.text:
        board.write(tidied, "multiply out any brackets, and collect like terms")
    if sides[0][0] < sides[1][0]:
        sides = sides[1], sides[0]
    if sides[1][0] and sides[0][-1]:
        moved = [sides[0][0] - sides[1][0], *sides[0][1:]]
        board.write(f"{formulas.linear(moved)} = {board.number(sides[1][-1])}", "gather the unknown on one side")
    _finish(board, formulas, [a - b for a, b in zip(*sides, strict=True)], constant=sides[0][-1])


def solve_together(board: Board, system: Node) -> None:
    """Write a system of linear equations, and solve it by substitution or by elimination."""
    values = solve_system(system)
    formulas, told = Formulas(board, list(values)), statements(system)
    equations = _introduced(
        board, formulas, [one for one in told if one.operator == "="], asks_all=told[-1].operator != "="
    )
    board.record("system")
    rows = [linear_form(zero_form(*one.arguments)) for one in equations]
    asked = {"x"} if told[-1].operator == "=" else {n.letter for n in walk(told[-1]) if isinstance(n, Unknown)}
    subjects = [
        (UNKNOWNS.index(one.arguments[0].letter), row)
        for one, row in zip(equations, rows, strict=True)
        if isinstance(one.arguments[0], Unknown)
    ]
    with_x = [row for row in rows if row[0]]
    if len(with_x) == 1 and len(values) == len(rows) > 1:
        rows.remove(with_x[0])
        removed = [(0, with_x[0]), *_reduce(board, formulas, rows, subjects)]
    else:
        removed = _reduce(board, formulas, rows, subjects)
    for place, (column, row) in reversed(list(enumerate(removed))):
        if any(UNKNOWNS[own] in asked for own, _ in removed[: place + 1]):
            _substitute_back(board, formulas, column, row, values)
    if told[-1].operator != "=":
        known = rewrite(told[-1], lambda node: Number(value_of(node, values)) if isinstance(node, Unknown) else node)
        work(board, arranged(known, board.story), Goal())


def _introduced(
    board: Board, formulas: Formulas, equations: list[Operation], *, asks_all: bool = False
) -> list[Operation]:
    """Name the unknowns and write the equations, once their known parts have been worked out."""
    equations = [binary("=", *(_simplified(board, side) for side in one.arguments)) for one in equations]
    letter, *helpers = formulas.letters.values()
    if not formulas.is_from_text:
        others = (
            f", and {in_prose(helpers)} the other unknown amount{'s' if len(helpers) > 1 else ''}" if helpers else ""
        )
        prompt = "give what you do not know a letter, and write the story as an equation"
        meaning = f"{letter} be {unknown_in_words(board.story)}{others}"
        if asks_all and helpers:
            meaning = f"{in_prose([letter, *helpers])} be the unknown amounts, in the order of the problem"
        board.note(f"Let {meaning}.", prompt)
    for one in equations:
        text = " = ".join(map(formulas.expression, one.arguments))
        board.note(text, None if formulas.is_from_text else f"use the equation {text}")
    return equations


def _simplified(board: Board, node: Node) -> Node:
    if not isinstance(node, Operation):
        return node
    if (
        node.operator == "/"
        and board.story.is_percent(node.arguments[0])
        and node.arguments[1] == Number(Fraction(100))
    ):
        board.record("percent")
        return Number(evaluate(node))
    if is_known_number(node):
        return Number(work(board, arranged(node, board.story), Goal()).value, as_fraction=board.uses_fractions)
    return Operation(node.operator, tuple(_simplified(board, argument) for argument in node.arguments))


def _undo(board: Board, formulas: Formulas, side: Node, value: Fraction) -> None:
    """Undo the operations on the unknown, from the outside in."""
    while isinstance(side, Operation):
        operator, (left, right) = side.operator, side.arguments
        side, known = (left, right) if has_unknown(left) else (right, left)
        undoing = {"+": "-", "-": "+", "*": "/", "/": "*"}[operator]
        way = binary(undoing, Number(value, as_fraction=board.uses_fractions), known)
        if operator == "-" and side is right:
            way = binary("-", known, way.arguments[0])
        value = evaluate(way)
        text = f"{formulas.expression(side)} = {formulas.expression(way)} = {board.number(value)}"
        name = {"+": "addition", "-": "subtraction", "*": "multiplication", "/": "division"}[operator]
        board.write(text, f"undo the {name}: work out {formulas.expression(way)}", f"undo the {name}")
        board.record("undo", [board.story.amount(n) for n in walk(way) if isinstance(n, Number)], value)


def _finish(board: Board, formulas: Formulas, row: Row, constant: Fraction) -> None:
    """Solve a row with one unknown. `constant` stands beside the unknown in the line above."""
    column = next(column for column, size in enumerate(row) if size)
    term, total = formulas.linear([*row[:-1], Fraction(0)]), -row[-1]
    if constant:
        sign = "−" if constant > 0 else "+"
        way = f"{board.number(total + constant)} {sign} {board.number(abs(constant))}"
        board.write(f"{term} = {way} = {board.number(total)}", "get the unknown's term on its own")
    if row[column] != 1:
        way = f"{board.number(total)} ÷ {bracketed(board.number(row[column]))}"
        text = f"{formulas.letters[UNKNOWNS[column]]} = {way} = {board.number(total / row[column])}"
        board.write(text, f"work out {way}", "divide to find the unknown")


def _solve_polynomial(board: Board, formulas: Formulas, equation: Equation, root: Fraction) -> None:
    coefficients = standard_form(equation)
    scale = lcm(*(size.denominator for size in coefficients)) * (1 if coefficients[-1] > 0 else -1)
    constant, *higher = (size * scale for size in coefficients)
    letter = formulas.letters["x"]
    terms = [(size, letter + "²" * power) for power, size in enumerate(higher)][::-1]
    text = f"{formulas.sum(terms)} = {board.number(-constant)}"
    if text != board.steps[-1].line.text:
        board.write(f"Multiply out: {text}", "multiply out, and collect like terms")
    board.record("equation" if len(higher) == 1 else "quadratic")
    if len(higher) == 1:
        _finish(board, formulas, [higher[0], Fraction(0), Fraction(0), constant], Fraction(0))
        return
    check = re.sub(rf"(\d?){letter}", lambda m: f"{m[1]}{' × ' if m[1] else ''}{_base(board, root)}", text)
    board.write(f"{letter} = {board.number(root)} fits, because {check}", "try numbers until one fits")


def _base(board: Board, value: Fraction) -> str:
    number = board.number(value)
    return f"({number})" if value < 0 or "/" in number else number


def _reduce(
    board: Board, formulas: Formulas, rows: list[Row], subjects: list[tuple[int, Row]]
) -> list[tuple[int, Row]]:
    """Remove unknowns until one is left, and find it. Gives each one that was removed, with the row that finds it.

    `subjects` are the unknowns that stand alone on the left of an equation, which go first.
    """
    removed: list[tuple[int, Row]] = []
    while len(columns := [c for c in range(len(UNKNOWNS)) if any(row[c] for row in rows)]) > 1:
        pivots = [(column, row) for column in columns for row in rows if row[column]]
        column, pivot = min(
            pivots,
            key=lambda pair: (abs(pair[1][pair[0]]) != 1, pair not in subjects, pair[0] == 0, _awkwardness(*pair)),
        )
        rows.remove(pivot)
        removed.append((column, pivot))
        remove = _substitute if abs(pivot[column]) == 1 else _eliminate
        rows = [remove(board, formulas, column, pivot, row) if row[column] else row for row in rows]
    row = next((row for row in rows if any(row[:-1])), None)
    if row:
        _finish(board, formulas, _positive(row), Fraction(0))
    return removed


def _awkwardness(column: int, row: Row) -> int:
    """How many terms are subtracted when a row is solved for one unknown."""
    return sum(size * row[column] > 0 for size in row)


def _solved_for(column: int, row: Row) -> Row:
    return [Fraction(0) if own == column else -size / row[column] for own, size in enumerate(row)]


def _positive(row: Row) -> Row:
    return row if next((size for size in row if size), 0) >= 0 else [-size for size in row]


def _substitute(board: Board, formulas: Formulas, column: int, pivot: Row, row: Row) -> Row:
    letter, rest = formulas.letters[UNKNOWNS[column]], _solved_for(column, pivot)
    row = _positive(row)
    put = f"{formulas.linear([*row[:-1], Fraction(0)], {column: formulas.linear(rest)})} = {board.number(-row[-1])}"
    prompt = f"write {letter} in terms of the rest, and put that into another equation"
    board.write(f"Put in {letter} = {formulas.linear(rest)}: {put}", prompt)
    merged = [Fraction(0) if own == column else row[own] + row[column] * rest[own] for own in range(len(row))]
    constant = row[column] * rest[-1]
    tidied = f"{formulas.linear([*merged[:-1], constant])} = {board.number(-row[-1])}"
    if tidied != put:
        board.write(tidied, "collect like terms")
    if constant or merged != _positive(merged):
        board.write(formulas.equation(_positive(merged)), "get the unknown's term on its own")
    return merged


def _eliminate(board: Board, formulas: Formulas, column: int, pivot: Row, row: Row) -> Row:
    first, second = _positive(pivot), _positive(row)
    ratio = abs(second[column] / first[column])
    scaled = [[size * times for size in own] for own, times in ((first, ratio.numerator), (second, ratio.denominator))]
    letter = formulas.letters[UNKNOWNS[column]]
    for old, new, times in zip((first, second), scaled, ratio.as_integer_ratio(), strict=True):
        if times != 1:
            text = f"Multiply {formulas.equation(old)} by {times:,}: {formulas.equation(new)}"
            board.write(text, f"multiply so that two equations have the same amount of {letter}")
    is_added = scaled[0][column] != scaled[1][column]
    merged = _positive([a + b if is_added else a - b for a, b in zip(*scaled, strict=True)])
    way = "Add the two equations" if is_added else "Subtract one equation from the other"
    board.write(f"{way}: {formulas.equation(merged)}", f"{way.lower()}, so that {letter} drops out")
    return merged


def _substitute_back(board: Board, formulas: Formulas, column: int, row: Row, values: dict[str, Fraction]) -> None:
    known = {own: bracketed(board.number(values[name])) for own, name in enumerate(UNKNOWNS) if name in values}
    size = abs(row[column])
    way = formulas.linear([term * size for term in _solved_for(column, row)], known, are_numbers=True)
    way = way if size == 1 else f"({way}) ÷ {board.number(size)}"
    letter, value = formulas.letters[UNKNOWNS[column]], board.number(values[UNKNOWNS[column]])
    board.write(
        f"{letter} = {way}" + (f" = {value}" if way != value else ""), f"use what you have found to find {letter}"
    )
