"""The lines for divisions with a remainder."""

import math
from fractions import Fraction

from wordsums.solving.working.board import Board
from wordsums.solving.working.methods.goals import Goal, outcome
from wordsums.solving.working.story import Amount


def _division(board: Board, operands: list[Amount]) -> tuple[str, str, int]:
    """A division, what it comes to, and its whole quotient."""
    top, bottom = operands
    quotient, rest = divmod(top.value, bottom.value)
    board.record("remainder" if rest else "/", operands, Fraction(quotient))
    division = f"{board.priced(top)} ÷ {board.priced(bottom)}"
    left_over = board.priced(top._replace(value=rest, source=None))
    return division, f"{quotient:,} remainder {left_over}" if rest else f"{quotient:,}", quotient


def round_up(board: Board, operands: list[Amount], goal: Goal) -> Amount:
    """Write a division whose remainder needs one more group."""
    division, quotient, whole = _division(board, operands)
    result = outcome(board, Fraction(math.ceil(operands[0].value / operands[1].value)), None, goal)
    needed = f"{board.full(result)} {'is' if result.value == 1 else 'are'} needed"
    ending = f", so {needed}" if result.measure.noun else f", so round up to {board.full(result)}"
    ending = ending if result.value > whole else ""
    prompt = f"work out {division}, and think what to do with any remainder"
    board.write(f"{division} = {quotient}{ending}", prompt, "divide, and think about the remainder", goal.label)
    return result


def round_down(board: Board, operands: list[Amount], goal: Goal) -> Amount:
    """Write a division whose remainder makes no whole group."""
    division, quotient, whole = _division(board, operands)
    result = outcome(board, Fraction(whole), None, goal)
    ending = f", so round down to {board.full(result)}" if "remainder" in quotient else ""
    prompt = f"work out {division}, and think what to do with any remainder"
    board.write(f"{division} = {quotient}{ending}", prompt, "divide, and think about the remainder", goal.label)
    return result


def remainder(board: Board, operands: list[Amount], goal: Goal) -> Amount:
    """Write a division for the sake of its remainder."""
    division, quotient, _ = _division(board, operands)
    rest = operands[0].value % operands[1].value
    text = f"{division} = {quotient}" if rest else f"{division} = {quotient} remainder 0"
    board.write(
        text, f"work out {division}, and look at the remainder", "divide, and look at the remainder", goal.label
    )
    return outcome(board, rest, operands[0].measure.without_rate() if operands[0].measure.unit else None, goal)
