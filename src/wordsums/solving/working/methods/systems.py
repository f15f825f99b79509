"""The lines for several equations at once: substitution where an unknown stands alone, and else elimination."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from wordsums.errors import EquationError
from wordsums.expression import Node, Operation, Unknown, walk
from wordsums.expression.systems import Row, linear_form, solve_system, statements, zero_form
from wordsums.expression.tree import UNKNOWNS, binary, rewrite
from wordsums.solving.working.arranging import arranged
from wordsums.solving.working.board import Board
from wordsums.solving.working.methods.algebra import introduced, solve_linear
from wordsums.solving.working.methods.formulas import Formulas
from wordsums.solving.working.methods.goals import Goal
from wordsums.solving.working.methods.walking import work


class Pivot(NamedTuple):
    """An unknown, and the equation by which it is removed from the others."""

    letter: str
    equation: Operation


def solve_together(board: Board, system: Node) -> None:
    """Write a system of linear equations, and its solving."""
    values, told = solve_system(system), statements(system)
    formulas, listed = Formulas(board, list(values)), None if told[-1].operator == "=" else told.pop()
    equations = introduced(board, formulas, told, asks_all=listed is not None)
    board.record("system")
    asked = _letters(listed) if listed else {"x"}
    pivots = _reduce(board, formulas, [_linear(board, formulas, equation) for equation in equations])
    known = {letter: formulas.number(value) for letter, value in values.items()}
    while asked & {pivot.letter for pivot in pivots}:
        letter, equation = pivots.pop()
        way, value = (
            formulas.written(_put(_solved_for(formulas, letter, equation), known)),
            formulas.written(known[letter]),
        )
        text = f"{letter} = {value}" if way == value else f"{letter} = {way} = {value}"
        board.write(text, f"use what you have found to find {letter}")
    if listed:
        work(board, arranged(_put(listed, known), board.story), Goal())


def _linear(board: Board, formulas: Formulas, equation: Operation) -> Operation:
    """An equation with no unknown under a division."""
    try:
        linear_form(binary("-", *equation.arguments))
    except EquationError:
        cleared = zero_form(*equation.arguments)
        assert isinstance(cleared, Operation)
        equation = binary("=", *cleared.arguments)
        board.write(f"Multiply out: {formulas.written(equation)}", "multiply out the division")
    return equation


def _reduce(board: Board, formulas: Formulas, equations: list[Operation]) -> list[Pivot]:
    """Remove unknowns until one is left, and find it. Gives those that were removed, in order."""
    pivots: list[Pivot] = []
    while len(letters := {letter for equation in equations for letter in _sizes(equation)}) > 1:
        choices = [Pivot(letter, one) for letter in sorted(letters) for one in equations if letter in _sizes(one)]
        pivot = min(choices, key=lambda pivot: _effort(pivot, equations))
        equations.remove(pivot.equation)
        pivots.append(pivot)
        remove = _substitute if abs(_sizes(pivot.equation)[pivot.letter]) == 1 else _eliminate
        equations = [remove(board, formulas, pivot, one) if pivot.letter in _sizes(one) else one for one in equations]
    if last := next(filter(_sizes, equations), None):
        solve_linear(board, formulas, last if len(_letters(last)) == 1 else _tidied(formulas, _row(last)))
    return pivots


def _effort(pivot: Pivot, equations: list[Operation]) -> tuple[bool, ...]:
    """Least for an unknown that no other equation has, then for one that stands alone, then for any but `x`."""
    letter, equation = pivot
    is_shared = sum(letter in _sizes(other) for other in equations) > 1
    return is_shared, abs(_sizes(equation)[letter]) != 1, Unknown(letter) not in equation.arguments, letter == "x"


def _substitute(board: Board, formulas: Formulas, pivot: Pivot, equation: Operation) -> Operation:
    rest = _solved_for(formulas, *pivot)
    merged = binary("=", *(_put(side, {pivot.letter: rest}) for side in equation.arguments))
    prompt = f"write {pivot.letter} in terms of the rest, and put that into another equation"
    board.write(f"Put in {pivot.letter} = {formulas.written(rest)}: {formulas.written(merged)}", prompt)
    return merged


def _eliminate(board: Board, formulas: Formulas, pivot: Pivot, equation: Operation) -> Operation:
    rows, column = [_row(pivot.equation), _row(equation)], UNKNOWNS.index(pivot.letter)
    for place, times in enumerate(abs(rows[1][column] / rows[0][column]).as_integer_ratio()):
        before = formulas.written(_tidied(formulas, rows[place]))
        rows[place] = [size * times for size in rows[place]]
        if times != 1:
            text = f"Multiply {before} by {times:,}: {formulas.written(_tidied(formulas, rows[place]))}"
            board.write(text, f"multiply so that two equations have the same amount of {pivot.letter}")
    is_added = rows[0][column] != rows[1][column]
    merged = _tidied(formulas, _positive([a + b if is_added else a - b for a, b in zip(*rows, strict=True)]))
    way = "Add the two equations" if is_added else "Subtract one equation from the other"
    board.write(f"{way}: {formulas.written(merged)}", f"{way.lower()}, so that {pivot.letter} drops out")
    return merged


def _solved_for(formulas: Formulas, letter: str, equation: Operation) -> Node:
    """What an equation makes one of its unknowns equal to."""
    for side, other in (equation.arguments, equation.arguments[::-1]):
        if side == Unknown(letter) and _letters(other) == set(_sizes(equation)) - {letter}:
            return other
    row, column = _row(equation), UNKNOWNS.index(letter)
    sign = -1 if row[column] > 0 else 1
    rest = formulas.linear([Fraction(0) if own == column else size * sign for own, size in enumerate(row)])
    return rest if abs(row[column]) == 1 else binary("/", rest, formulas.number(abs(row[column])))


def _put(node: Node, values: Mapping[str, Node]) -> Node:
    return rewrite(node, lambda own: values.get(own.letter, own) if isinstance(own, Unknown) else own)


def _letters(node: Node) -> set[str]:
    return {own.letter for own in walk(node) if isinstance(own, Unknown)}


@lru_cache(maxsize=16)
def _row(equation: Operation) -> Row:
    return _positive(linear_form(binary("-", *equation.arguments)))


def _sizes(equation: Operation) -> dict[str, Fraction]:
    """The coefficient of each unknown that does not cancel out."""
    return {letter: size for letter, size in zip(UNKNOWNS, _row(equation), strict=False) if size}


def _positive(row: Row) -> Row:
    return row if next(filter(None, row), 0) >= 0 else [-size for size in row]


def _tidied(formulas: Formulas, row: Row) -> Operation:
    """The equation that sets a row to zero, with its constant on the right."""
    return binary("=", formulas.linear([*row[:-1], Fraction(0)]), formulas.number(-row[-1]))
