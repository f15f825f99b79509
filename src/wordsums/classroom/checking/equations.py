"""The problem that an item poses, and its solution by the bank's own equation."""

import re
from contextlib import suppress
from fractions import Fraction

from wordsums.classroom.checking.choices import separate_options
from wordsums.datasets.labels import has_explained_constants
from wordsums.errors import EquationError, UnreadableError
from wordsums.expression import Answer, Equation, Name, Number, answer_of, parse_equation, replace_numbers
from wordsums.files.banks.item import Item
from wordsums.problem import Problem
from wordsums.solving import screening
from wordsums.solving.comparing import Target, compare
from wordsums.solving.presenting import solution_by
from wordsums.solving.reasons import TWO_ROOTS
from wordsums.solving.solution import Solution
from wordsums.text import Reading, read
from wordsums.text.alignment import align
from wordsums.text.decimal_commas import from_european, with_decimal_points
from wordsums.text.parts import split_parts
from wordsums.text.stated.statement import read_statement
from wordsums.units.currencies import SIGN

_EITHER_WAY = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")


def problem_text(item: Item) -> str:
    """What the solver should read: the text without its options, and with decimal points."""
    return _with_points(separate_options(item).text, item)


def bank_solution(item: Item) -> Solution | None:
    """The solution by the bank's equation, with no confidence. None unless it has one that fits the text."""
    if not item.equation:
        return None
    try:
        reading = read(problem_text(item))
        equation = align(typed_equation(item), reading)
        solution = solution_by(equation, reading)
    except (EquationError, UnreadableError):
        return None
    is_unclear = solution.code == TWO_ROOTS.code or screening.reason_to_decline(reading) or split_parts(reading)
    return None if is_unclear or not _fits(equation, reading) else solution


def typed_equation(item: Item) -> Equation:
    """An item's equation, as a teacher types it. Raises `EquationError` if it cannot be read."""
    return parse_equation(_as_equation(_with_points(item.equation or "", item)))


def contradiction(item: Item, solution: Solution) -> str | None:
    """A sentence that says so, if the bank's equation gives another answer than one that the solver is sure of."""
    own, sure = bank_solution(item), Target.of(solution, problem_text(item))
    if own is None or sure is None or solution.status != "solved" or own.result == solution.result:
        return None
    if compare(read_statement(own.written or ""), sure).fits:
        return None
    return f"The bank's equation gives {own.written}, which contradicts our sure answer, {solution.written}."


def with_european_numbers(solution: Solution) -> Answer | None:
    """What a solution comes to if "1,250" in its text is one and a quarter, and "12.500" is twelve thousand odd."""

    def reread(number: Number) -> Number:
        written = "" if number.index is None else solution.quantities[number.index].text
        return Number(Fraction(from_european(written))) if _EITHER_WAY.fullmatch(written) else number

    try:
        return answer_of(replace_numbers(solution.tree, reread)) if solution.tree else None
    except EquationError:
        return None


def _with_points(text: str, item: Item) -> str:
    is_european = item.decimal_comma and not re.search(r"gcd|lcm", text)
    return with_decimal_points(text) if is_european else text


def _as_equation(typed: str) -> str:
    """Teachers write `4 x 12 - 9 = 39` or `n = 4 * 12 - 9`. A stated result is left out, as it may be the slip."""
    with suppress(EquationError):
        if not parse_equation(typed).is_arithmetic:
            return typed
    typed = re.sub(rf"{SIGN}|^=|(?<=\d),(?=\d{{3}}\b)", "", typed.strip())
    typed = re.sub(
        r"\b(\d{1,9}) (\d{1,9})/(\d{1,9})\b", lambda m: f"[{int(m[1]) * int(m[3]) + int(m[2])}/{m[3]}]", typed
    )
    typed = re.sub(r"(\d+(?:\.\d+)?)%(?! ?[\d(])", r"(\1 / 100)", typed).replace(" of ", " * ")
    typed = re.sub(r"(?<=[\d)\]]) ?[xX] ?(?=[\d(])", " * ", typed)
    typed = re.sub(r"(?<![A-Za-z])[A-Za-z](?![A-Za-z])|\?|(?<![A-Za-z])_+", "x", typed)
    sides = typed.split("=")
    has_result = len(sides) > 1 + ("x" in typed) and re.fullmatch(r"[-\d./ ]*", sides[-1])
    return "=".join(sides[:-1]) if has_result else typed


def _fits(equation: Equation, reading: Reading) -> bool:
    """A small number that the text lacks passes for a constant, so an equation left from an older wording could too."""
    used = {number.index for number in equation.numbers} - {None}
    given = [(number.index, reading.quantities[number.index or 0]) for number in reading.operands]
    # "Two angles" and "one of them" are seldom operands.
    amounts = {index for index, q in given if q.kind == "amount" and not (q.style == "words" and q.value <= 2)}
    is_explained = amounts <= used or has_explained_constants(Problem(reading.plain, equation))
    has_names = any(isinstance(node, Name) for node in equation.nodes())
    return bool((used or has_names) and equation.operators and is_explained)
