"""The lines for the four operations."""

from math import lcm

from wordsums.expression.operators import OPERATORS
from wordsums.solving.working.board import Board, joined
from wordsums.solving.working.methods import times
from wordsums.solving.working.methods.conversions import converted
from wordsums.solving.working.methods.goals import Goal, outcome, shown
from wordsums.solving.working.story import Amount
from wordsums.solving.working.wording import labels, measures
from wordsums.text.measuring import UNMEASURED, Measure
from wordsums.units.table import CENTS, MONEY, PERCENT

_VERBS = {"+": "add", "-": "subtract", "*": "multiply", "/": "divide"}


def operate(board: Board, operator: str, operands: list[Amount], goal: Goal) -> Amount:
    """Write one line of arithmetic. Only a sum has more than two operands."""
    story, (left, right, *more) = board.story, operands
    value = OPERATORS[operator].apply(left.value, right.value) + sum(extra.value for extra in more)
    if operator in "+-" and not more and (moved := times.moved(board, operator, left, right)):
        return moved
    if operator in "*/" and (changed := converted(board, operator, left, right, goal)):
        return changed
    if operator == "/" and story.is_percent(left.source) and right.value == 100:
        return _as_decimal(board, left, goal)
    result = outcome(board, value, _measure(board, operator, operands, goal), goal)
    if operator == "/" and left.is_constant and left.value == 1 < right.value and right.source and not goal.is_answer:
        return Amount(value, as_fraction=True)
    has_decimal = any(operand.source and "." in board.number(operand) for operand in operands)
    if not has_decimal and any("/" in board.number(operand) for operand in operands):
        operands = [operand._replace(as_fraction=True) for operand in operands]
        result = result._replace(as_fraction=not goal.is_answer)
    if operator == "-" and goal.is_answer and story.asks_difference:
        goal = goal._replace(label="Difference")
        result = result if result.measure.unit else result._replace(measure=UNMEASURED)
    owner = None if more else labels.people(operator, left, right, story)[0]
    if owner is None and operator in "+*" and not more:
        owner = labels.people(operator, right, left, story)[0]
    if operator == "-" and (fact := labels.fact(left, story)):
        board.note(fact)
    label = goal.label or owner or _label(board, operator, operands, result, goal)
    if operator in "+-" and result.measure.unit in (MONEY, CENTS):
        operands = [own._replace(measure=result.measure) if own.measure == UNMEASURED else own for own in operands]
    sum_ = joined(operator, (_operand(board, operand, operands, result) for operand in operands))
    way = _by_fractions(board, operator, operands, result)
    if operator == "/" and board.uses_fractions and _is_own_fraction(left, right, result):
        _write_fraction(board, left, right, result, label)
        return result
    per = result.measure.per
    rate = f" per {per.singular}" if per and goal.label and not goal.is_factor and result.measure.noun else ""
    board.write(f"{sum_} = {way}{shown(board, result, goal)}{rate}", f"work out {sum_}", _VERBS[operator], label)
    board.record(operator, operands, value)
    return result._replace(owner=owner)


def _measure(board: Board, operator: str, operands: list[Amount], goal: Goal) -> Measure | None:
    left, right, *_ = operands
    if operator == "*":
        return measures.of_product(left, right, board.story, is_factor=goal.is_factor)
    if operator == "+":
        return measures.of_sum(operands)
    return (measures.of_difference if operator == "-" else measures.of_quotient)(left, right, board.story)


def _as_decimal(board: Board, rate: Amount, goal: Goal) -> Amount:
    result, number = Amount(rate.value / 100), board.number(rate)
    way = f"{number}/100" if number.isdecimal() else f"{number} ÷ 100"
    ending = "" if board.number(result) == way else f" = {board.number(result)}"
    board.write(f"{number}% = {way}{ending}", f"write {number}% as hundredths", "divide by 100", goal.label)
    board.record("percent", [rate], result.value)
    return result


def _operand(board: Board, operand: Amount, operands: list[Amount], result: Amount) -> str:
    """An operand has its unit where the line then still balances: money, percentages, and sums of like measures."""
    unit = operand.measure.unit
    is_like = all(other.measure.unit == unit for other in operands)
    if unit in (MONEY, CENTS, PERCENT) and (unit == result.measure.unit or is_like):
        return board.full(operand._replace(measure=Measure(unit, operand.measure.name)))
    if result.measure.unit == PERCENT and operand.value == 100 and any(o.measure.unit == PERCENT for o in operands):
        return "100%"
    return board.number(operand)


def _label(board: Board, operator: str, operands: list[Amount], result: Amount, goal: Goal) -> str | None:
    if not board.infers_units:
        return None
    if operator == "*":
        return labels.of_product(operands[0], operands[1], result.measure, board, is_factor=goal.is_factor)
    if operator == "/":
        return labels.of_quotient(operands[1], result.measure, board)
    event = labels.of_event(operator, operands, board)
    if event or operator == "-":
        return event
    return labels.of_sum(operands, result.measure, board.story, is_term=not (goal.is_factor or goal.is_answer))


def _by_fractions(board: Board, operator: str, operands: list[Amount], result: Amount) -> str:
    """The middle of a line with fractions: a common denominator, improper fractions, or a reciprocal."""
    if not any("/" in board.number(operand) for operand in operands) or any(o.value <= 0 for o in operands):
        return ""
    if any("." in board.number(operand) for operand in operands) or result.measure.unit in (MONEY, PERCENT):
        return ""
    values = [operand.value for operand in operands]
    if operator in "+-":
        common = lcm(*(value.denominator for value in values))
        way = joined(operator, (f"{value * common}/{common}" for value in values))
    else:
        way = f"{values[0]} × {values[1] if operator == '*' else 1 / values[1]}"
    return "" if way == joined(operator, map(board.number, operands)).replace(",", "") else f"{way} = "


def _is_own_fraction(top: Amount, bottom: Amount, result: Amount) -> bool:
    is_whole = top.value.denominator == bottom.value.denominator == 1
    return is_whole and 0 < result.value < 1 and top.value > 0 and not (result.measure.unit or result.measure.noun)


def _write_fraction(board: Board, top: Amount, bottom: Amount, result: Amount, label: str | None) -> None:
    part, whole = board.number(top), board.number(bottom)
    lowest = "" if result.value.denominator == bottom.value else f" = {result.value}"
    text = f"{part} out of {whole} is {top.value}/{bottom.value}{lowest}"
    board.write(text, f"write {part} out of {whole} as a fraction", "write the part over the whole", label)
    board.record("fraction", [top, bottom], result.value)
