"""The lines that compare amounts, for answers such as yes, no or a name."""

from math import isqrt, lcm

from wordsums.expression import Answer
from wordsums.expression.functions.words import compare
from wordsums.solving.working.board import Board, in_prose
from wordsums.solving.working.methods import functions, remainders
from wordsums.solving.working.methods.goals import Goal
from wordsums.solving.working.methods.lists import Test
from wordsums.solving.working.story import Amount

_IN_WORDS = {"<": "is less than", ">": "is more than", "=": "is equal to"}


def make_comparable(board: Board, amounts: list[Amount]) -> None:
    """Write fractions that are to be compared over a common denominator."""
    fractions = [amount for amount in amounts if "/" in board.number(amount)]
    if not fractions or len({amount.value.denominator for amount in amounts}) < 2:
        return
    common = lcm(*(amount.value.denominator for amount in amounts))
    forms = [(board.number(amount), f"{amount.value * common}/{common}") for amount in amounts]
    changes = [f"{old} = {new}" for old, new in forms if old != new]
    board.write(f"With a common denominator, {in_prose(changes)}", "give the fractions a common denominator")
    board.record("compare_fractions")


def _alike(board: Board, amounts: list[Amount]) -> list[str]:
    """Amounts with their unit, if they all have the same."""
    is_alike = len({amount.measure.unit for amount in amounts}) == 1
    return [board.measured(amount) if is_alike else board.number(amount) for amount in amounts]


def compared(board: Board, operands: list[Amount]) -> None:
    """Write which of two amounts is the greater."""
    make_comparable(board, operands)
    sign = compare(operands[0].value, operands[1].value).words
    left, right = _alike(board, operands)
    words = _IN_WORDS[sign]
    if operands[0].is_time and operands[1].is_time:
        words = {"<": "is earlier than", ">": "is later than", "=": "is the same time as"}[sign]
    board.write(f"{left} {words} {right}", f"compare {left} with {right}", "compare the two amounts")


def chosen(board: Board, operator: str, entries: list[tuple[str, Amount]], answer: Answer) -> None:
    """Write which of some named amounts is the greatest or the least."""
    amounts = [amount for _, amount in entries]
    make_comparable(board, amounts)
    texts = _alike(board, amounts)
    place = [name for name, _ in entries].index(answer.words)
    best, others = texts[place], texts[:place] + texts[place + 1 :]
    words = "more" if operator == "greatest" else "less"
    if all(amount.is_time for amount in amounts):
        words = "later" if operator == "greatest" else "earlier"
    board.write(f"{best} is {words} than {in_prose(others)}", f"compare {in_prose(texts)}", "compare the amounts")


def tested(board: Board, operator: str, test: Test, amount: Amount, bound: Amount | None) -> None:
    """Write why a number passes a test or fails it. `bound` is the test's own number."""
    if operator in ("prime", "composite") and amount.value.denominator == 1:
        functions.primality(board, amount)
    elif operator in ("even", "odd"):
        functions.parity(board, amount)
    else:
        if bound and operator in ("multiple_of", "factor_of") and amount.value > 0 < bound.value:
            remainders.remainder(board, [amount, bound] if operator == "multiple_of" else [bound, amount], Goal())
        if operator == "square" and amount.value > 0:
            side = isqrt(int(amount.value))
            sides = [side] if test.passes(amount.value) else [side, side + 1]
            board.note(in_prose([f"{own:,} × {own:,} = {own * own:,}" for own in sides]))
        verb, number = "is" if test.passes(amount.value) else "is not", board.number(amount)
        board.write(f"{number} {verb} {test.words}", f"decide whether {number} is {test.words}", "test the number")
