"""The lines for changes of units."""

from dataclasses import replace
from fractions import Fraction

from wordsums.expression import Number, Operation, walk
from wordsums.expression.operators import OPERATORS
from wordsums.solving.working.board import Board
from wordsums.solving.working.methods.goals import Goal, outcome, shown
from wordsums.solving.working.story import Amount
from wordsums.text.measuring import Measure
from wordsums.units.table import MONEY

_LARGEST_COUNT = 6
"""A constant up to this is more often a number of sides or of people than a change of units."""
_COINS = {"nickels": 5, "dimes": 10, "quarters": 25}


def converted(board: Board, operator: str, left: Amount, right: Amount, goal: Goal) -> Amount | None:
    """Write a product or a quotient as a change of units, if it is one."""
    for coins, worth in ((left, right), (right, left)):
        if operator == "*" and _COINS.get(_coin(board, coins)) == worth.value:
            return _worth(board, coins, worth.value, goal)
    amount, factor = (right, left) if operator == "*" and left.is_constant else (left, right)
    if not factor.is_constant or not (amount.source or board.infers_units):
        return None
    value = OPERATORS[operator].apply(amount.value, factor.value)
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
    return result._replace(measure=replace(measure, per=per, per_name=per.name if per else None))


def source(board: Board, node: Operation, wanted: Measure) -> Measure | None:
    """The unit that a last multiplication or division by a constant changes into the one that is wanted."""
    amount, factor = node.arguments
    if not (wanted.unit and isinstance(factor, Number) and factor.index is None and factor.value > _LARGEST_COUNT):
        return None
    found = board.story.conversion(wanted.unit, factor.value, to_smaller=node.operator == "/")
    given = [own.measure for leaf in walk(amount) if (own := board.story.quantity(leaf))]
    units = {unit for own in given for unit in (own.unit, own.per) if unit and unit.measure == wanted.unit.measure}
    return found[1] if found and found[0].is_exact and units == {found[1].unit} else None


def _worth(board: Board, coins: Amount, cents: Fraction, goal: Goal) -> Amount:
    result = outcome(board, coins.value * cents, board.story.cents, goal)
    product, label = f"{board.number(coins)} × {cents}", f"Value of the {_coin(board, coins)}"
    board.write(f"{product} = {board.full(result)}", f"work out {product}", "find what the coins are worth", label)
    board.record("coins", [coins], result.value)
    return result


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
