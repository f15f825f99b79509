"""The lines for the four operations, and for changes of units."""

from dataclasses import replace
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from wordsums.expression.operators import OPERATORS
from wordsums.solving.working import labels, measures, times
from wordsums.solving.working.board import Board, joined, unending
from wordsums.solving.working.story import Amount
from wordsums.text.measuring import UNMEASURED, Measure
from wordsums.units.table import CENTS, MONEY, PERCENT

_VERBS = {"+": "add", "-": "subtract", "*": "multiply", "/": "divide"}
_COINS = {"nickels": 5, "dimes": 10, "quarters": 25}
_LARGEST_PLAIN_DENOMINATOR = 12


class Goal(NamedTuple):
    """What is known of a step's result from the steps that follow it."""

    measure: Measure | None = None
    label: str | None = None
    is_answer: bool = False
    is_factor: bool = False
    places: int | None = None
    """The decimal places to which it will be rounded."""


def outcome(board: Board, value: Fraction, inferred: Measure | None, goal: Goal) -> Amount:
    """A step's result, in the unit that the question needs there, or else in the one that its operands give it."""
    wanted = goal.measure
    if wanted and inferred and wanted.unit != inferred.unit and (inferred.unit or inferred.noun):
        board.has_misfit = True
    if not board.infers_units:
        inferred = None
    is_more_exact = inferred and inferred.noun and not goal.is_answer
    measure = wanted if wanted and not is_more_exact else inferred
    return Amount(value, measure or UNMEASURED, is_obscure=measure is None)


def operate(board: Board, operator: str, operands: list[Amount], goal: Goal) -> Amount:
    """Write one line of arithmetic. Only a sum has more than two operands."""
    story, (left, right, *more) = board.story, operands
    value = OPERATORS[operator].apply(left.value, right.value) + sum(extra.value for extra in more)
    if operator in "+-" and not more and (moved := times.moved(board, operator, left, right)):
        return moved
    if operator in "*/" and (converted := _converted(board, operator, left, right, goal)):
        return converted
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
    sum_ = joined(operator, (_operand(board, operand, operands, result) for operand in operands))
    way = _by_fractions(board, operator, operands, result)
    if operator == "/" and board.uses_fractions and _is_own_fraction(left, right, result):
        _write_fraction(board, left, right, result, label)
        return result
    board.write(f"{sum_} = {way}{shown(board, result, goal)}", f"work out {sum_}", _VERBS[operator], label)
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


def shown(board: Board, result: Amount, goal: Goal) -> str:
    """A result with its unit. One that is about to be rounded is a decimal, even if that never ends."""
    text, number = board.full(result), board.number(result)
    is_unwieldy = not board.uses_fractions and result.value.denominator > _LARGEST_PLAIN_DENOMINATOR
    is_decimal = is_unwieldy or result.measure.unit == MONEY or board.story.asked.form == "decimal"
    if "/" in number and (goal.places is not None or (goal.is_answer and is_decimal)):
        places = max(3 if abs(result.value) >= 1 else 5, (goal.places or 0) + 1)
        digits = unending(result.value, places)
        is_exact = (result.value * 10**places).denominator == 1
        return text.replace(number.lstrip("−"), (digits.rstrip("…0") if is_exact else digits).lstrip("−"))
    return text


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
    return event or (labels.of_sum(operands, result.measure, board.story) if operator == "+" else None)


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
    return "" if way == joined(operator, map(board.number, operands)) else f"{way} = "


def _is_own_fraction(top: Amount, bottom: Amount, result: Amount) -> bool:
    is_whole = top.value.denominator == bottom.value.denominator == 1
    return is_whole and 0 < result.value < 1 and top.value > 0 and not (result.measure.unit or result.measure.noun)


def _write_fraction(board: Board, top: Amount, bottom: Amount, result: Amount, label: str | None) -> None:
    part, whole = board.number(top), board.number(bottom)
    lowest = "" if result.value.denominator == bottom.value else f" = {result.value}"
    text = f"{part} out of {whole} is {top.value}/{bottom.value}{lowest}"
    board.write(text, f"write {part} out of {whole} as a fraction", "write the part over the whole", label)
    board.record("fraction", [top, bottom], result.value)


def _converted(board: Board, operator: str, left: Amount, right: Amount, goal: Goal) -> Amount | None:
    """Write a product or a quotient as a change of units, if it is one."""
    amount, factor = (right, left) if operator == "*" and left.is_constant else (left, right)
    if not factor.is_constant or not (amount.source or board.infers_units):
        return None
    value = OPERATORS[operator].apply(amount.value, factor.value)
    if operator == "*" and _COINS.get(_coin(board, amount)) == factor.value:
        result = outcome(board, value, board.story.cents, goal)
        sum_ = f"{board.number(amount)} × {board.number(factor)}"
        label = f"Value of the {_coin(board, amount)}"
        board.write(f"{sum_} = {board.full(result)}", f"work out {sum_}", "find what the coins are worth", label)
        board.record("coins", [amount], value)
        return result
    unit = amount.measure.unit
    if not unit or not (found := board.story.conversion(unit, factor.value, to_smaller=operator == "*")):
        return None
    conversion, measure = found
    if (per := amount.measure.per) and any(
        board.story.conversion(per, factor.value, to_smaller=way) for way in (True, False)
    ):
        return None
    if not conversion.is_exact or (goal.measure and goal.measure.unit != measure.unit):
        return None
    result, amount = Amount(value, measure), amount._replace(measure=amount.measure.without_rate())
    large, small = (amount.measure, measure) if operator == "*" else (measure, amount.measure)
    fact = f"{board.full(Amount(Fraction(1), large))} = {board.full(Amount(factor.value, small))}"
    change = f"{board.full(amount)} = {shown(board, result, goal)}"
    text = change if 1 in (amount.value, value) else f"{fact}, so {change}"
    board.write(text, f"change {board.full(amount)} to {measure.name}", f"change to {measure.name}", goal.label)
    board.record(
        "coins" if unit.measure == "money" else "to_smaller" if operator == "*" else "to_larger", [amount], value
    )
    return result._replace(measure=replace(measure, per=per, per_name=per and per.name))


def _coin(board: Board, amount: Amount) -> str:
    quantity = board.story.quantity(amount.source)
    return (quantity and (quantity.measure.noun or quantity.measure.name)) or ""


def compound(board: Board, operands: list[Amount], goal: Goal) -> Amount:
    """Write an amount that has two units in the smaller."""
    large, factor, small = operands
    result = Amount(large.value * factor.value + small.value, Measure(small.measure.unit, small.measure.name))
    both = (" and " if large.measure.unit == MONEY else " ").join([board.full(large), board.full(small)])
    middle = board.number(large.value * factor.value)
    text = f"{both} = {middle} + {board.number(small)} = {board.full(result)}"
    board.write(text, f"change {both} to {small.measure.name}", f"change to {small.measure.name}", goal.label)
    board.record("to_smaller", [large], result.value)
    return result
