"""The lines for an equation in one unknown: name it, write the equation, and solve it as a school does."""

from fractions import Fraction
from math import lcm

from wordsums.errors import EquationError
from wordsums.expression import Equation, Node, Number, Operation, Unknown, X, evaluate, walk
from wordsums.expression.polynomials import standard_form
from wordsums.expression.systems import linear_form
from wordsums.expression.tree import binary, has_unknown, is_known_number, rewrite
from wordsums.solving.working.arranging import arranged
from wordsums.solving.working.board import Board
from wordsums.solving.working.methods.formulas import BOX, Formulas
from wordsums.solving.working.methods.goals import Goal
from wordsums.solving.working.methods.walking import work
from wordsums.solving.working.story import Amount
from wordsums.solving.working.wording.unknowns import introduction

_UNDOING = {"+": ("-", "addition"), "-": ("+", "subtraction"), "*": ("/", "multiplication"), "/": ("*", "division")}


def solve_equation(board: Board, equation: Equation, root: Fraction) -> None:
    """Write one equation in `x`, and its solving."""
    formulas = Formulas(board, ["x"])
    (told,) = introduced(board, formulas, [binary("=", equation.left, equation.right)])
    if sum(node == X for node in walk(told)) == 1 and "^" not in equation.operators:
        solve_linear(board, formulas, told)
        return
    try:
        linear_form(binary("-", *told.arguments))
    except EquationError:
        _solve_polynomial(board, formulas, told, root)
    else:
        solve_linear(board, formulas, told)


def introduced(board: Board, formulas: Formulas, told: list[Operation], *, asks_all: bool = False) -> list[Operation]:
    """Name the unknowns and write the equations, once their known parts have been worked out."""
    equations = [binary("=", *(_simplified(board, side) for side in one.arguments)) for one in told]
    if not formulas.is_from_text:
        prompt = "give what you do not know a letter, and write the story with it"
        board.note(introduction(board, told, list(formulas.letters), asks_all=asks_all), prompt)
    for text in map(formulas.written, equations):
        board.note(text, None if formulas.is_from_text else f"use the equation {text}")
    return equations


def _simplified(board: Board, node: Node) -> Node:
    match node:
        case Operation("/", (rate, Number(100))) if board.story.is_percent(rate):
            board.record("percent")
            return Number(evaluate(node))
        case Operation() if is_known_number(node):
            return Number(work(board, arranged(node, board.story), Goal()).value, as_fraction=board.uses_fractions)
        case Operation(operator, arguments):
            return Operation(operator, tuple(_simplified(board, argument) for argument in arguments))
    return node


def solve_linear(board: Board, formulas: Formulas, equation: Operation) -> None:
    """Solve a linear equation that has just been written, and that has one unknown."""
    left, right = equation.arguments if has_unknown(equation.arguments[0]) else equation.arguments[::-1]
    if sum(isinstance(node, Unknown) for node in walk(equation)) > 1:
        board.record("both_sides" if has_unknown(right) else "equation")
        first, second = sorted(map(linear_form, (left, right)), key=lambda row: (not any(row[:-1]), -sum(row[:-1])))
        left, right = formulas.linear(first), formulas.linear(second)
        if sorted(formulas.written(binary("=", left, right))) != sorted(formulas.written(equation)):
            board.write(formulas.written(binary("=", left, right)), "remove any brackets, and collect like terms")
        if has_unknown(right):
            gathered = [own - other for own, other in zip(first[:-1], second, strict=False)]
            left, right = formulas.linear([*gathered, first[-1]]), formulas.number(second[-1])
            moved = formulas.written(formulas.linear([*map(abs, second[:-1]), Fraction(0)]))
            way = f"Take {moved} from both sides" if sum(second[:-1]) > 0 else f"Add {moved} to both sides"
            board.write(f"{way}: {formulas.written(binary('=', left, right))}", "gather the unknown on one side")
    elif isinstance(right, Operation):
        board.write(f"{formulas.written(left)} = {board.number(evaluate(right))}", "work out the other side")
    if has_unknown(left):
        _undo(board, formulas, left, right if isinstance(right, Number) else formulas.number(evaluate(right)))


def _undo(board: Board, formulas: Formulas, side: Node, other: Number) -> None:
    """Undo the operations on the unknown, from the outside in."""
    while isinstance(side, Operation):
        operator, (left, right) = side.operator, side.arguments
        side, known = (left, right) if has_unknown(left) else (right, left)
        undoing, name = _UNDOING[operator]
        way = binary(operator, known, other) if operator in "-/" and side is right else binary(undoing, other, known)
        value = evaluate(way)
        other = formulas.number(value)
        text = f"{formulas.written(side)} = {formulas.written(way)} = {formulas.written(other)}"
        board.write(text, f"undo the {name}: work out {formulas.written(way)}", f"undo the {name}")
        board.record(way.operator, [Amount(evaluate(operand)) for operand in way.arguments], value)
        board.record("blank" if BOX in formulas.letters.values() else "undo" if formulas.is_from_text else "backwards")


def _solve_polynomial(board: Board, formulas: Formulas, equation: Operation, root: Fraction) -> None:
    coefficients = standard_form(Equation(*equation.arguments))
    scale = lcm(*(size.denominator for size in coefficients)) * (1 if coefficients[-1] > 0 else -1)
    constant, *higher = (size * scale for size in coefficients)
    powers: list[Node] = [X, binary("^", X, Number(Fraction(2)))]
    tidied = binary("=", formulas.sum(list(zip(higher, powers, strict=False))[::-1]), formulas.number(-constant))
    if formulas.written(tidied) != formulas.written(equation):
        board.write(f"Multiply out: {formulas.written(tidied)}", "multiply out, and collect like terms")
    board.record("equation" if len(higher) == 1 else "quadratic")
    if len(higher) == 1:
        solve_linear(board, formulas, tidied)
        return
    check = formulas.written(rewrite(tidied, lambda node: formulas.number(root) if node == X else node))
    board.write(f"{formulas.written(X)} = {board.number(root)} fits, because {check}", "try numbers until one fits")
