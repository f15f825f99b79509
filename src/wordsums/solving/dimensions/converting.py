"""Writing a change of units into an equation."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import combinations

from wordsums.expression import Node, Number, Operation
from wordsums.expression.tree import binary
from wordsums.solving.dimensions.rules import KEEPS_UNIT
from wordsums.solving.dimensions.setting import Setting, with_powers
from wordsums.text import Quantity
from wordsums.units.scales import WHOLE, Conversion, conversions, scale_of, steps_of
from wordsums.units.table import DAYS, WEEKS

_SOME_DAYS_ONLY = re.compile(
    r"\b(?:work|school|class|week ?days?|weekends?|except|other day|\w{3,6}(?<!to)days?\b)", re.I
)

Step = tuple[str, Conversion]
"""Multiply or divide by a conversion's factor."""


def safe_conversions(setting: Setting, used: Sequence[Quantity]) -> list[Conversion]:
    """The conversions that an equation over some quantities could lack, and whose factors are beyond doubt."""
    asked = setting.asked
    measures = [quantity.measure for quantity in used] + [asked.named] * bool(asked.named)
    rates = {measure.per for measure in measures if measure and measure.per} | {setting.period} - {None}
    units = {measure.unit for measure in measures if measure and measure.unit} | rates | {WHOLE}
    if any(quantity.kind == "time" for quantity in used) or not asked.named:
        units |= set(setting.names)
    counts_days = any(measure.unit == DAYS for measure in asked.given)

    def is_safe(conversion: Conversion) -> bool:
        """Nobody works for 24 hours a day, and many work for 5 days a week."""
        large, small = conversion.large, conversion.small
        if any(measure and (measure.per, measure.unit) == (large, small) for measure in measures):
            return False
        if large.measure != "time" or large.size < DAYS.size or not rates:
            return conversion.is_exact
        is_whole_week = not counts_days and not _SOME_DAYS_ONLY.search(setting.reading.plain)
        return conversion.is_exact and (large, small) == (WEEKS, DAYS) and is_whole_week

    return list(filter(is_safe, conversions(sorted(with_powers(filter(None, units)), key=lambda unit: unit.name))))


def steps_for(factor: Fraction, allowed: Iterable[Conversion]) -> list[Step] | None:
    """One conversion, or two of different measures, that multiply a number by `factor`."""
    steps = [(operator, conversion) for conversion in allowed for operator in "*/"]
    for step in steps:
        if _factor(step) == factor:
            return [step]
    for first, second in combinations(steps, 2):
        if first[1].large.measure != second[1].large.measure and _factor(first) * _factor(second) == factor:
            return sorted([first, second], key=lambda step: step[0])
    return None


def converted(node: Node, steps: Iterable[Step], setting: Setting) -> Node:
    """The node with the steps written where a pupil would put them: beside the amount to convert, or at the end."""
    if isinstance(node, Operation) and node.operator in KEEPS_UNIT and not _rounds_coarsely(node):
        first, *rest = node.arguments
        return Operation(node.operator, (converted(first, steps, setting), *rest))
    for step in steps:
        node = _in_quotient(node, step, setting) or _applied(node, step)
    return node


def _rounds_coarsely(node: Operation) -> bool:
    """Whether it rounds to tens or more, which are then of the unit that it has."""
    return node.operator == "round" and isinstance(step := node.arguments[1], Number) and step.value > 1


def _in_quotient(node: Node, step: Step, setting: Setting) -> Node | None:
    """Convert one side of a division, as in `240 / (30 / 60)` and `2 * 1000 / 250`."""
    if not (isinstance(node, Operation) and node.operator == "/") or step[1].large == WHOLE:
        return None
    (top, bottom), (operator, conversion) = node.arguments, step
    source, other = (conversion.large, conversion.small) if operator == "*" else (conversion.small, conversion.large)
    if _is_in(top, scale_of(source), setting):
        return binary("/", _applied(top, step), bottom)
    if _is_in(bottom, scale_of(other), setting):
        return binary("/", top, _applied(bottom, ("/" if operator == "*" else "*", conversion)))
    return None


def _is_in(node: Node, scale: object, setting: Setting) -> bool:
    return isinstance(node, Number) and node.index is not None and setting.scales[node.index] == scale


def _applied(node: Node, step: Step) -> Node:
    for constant in steps_of(step[1].factor):
        node = binary(step[0], node, Number(Fraction(constant)))
    return node


def _factor(step: Step) -> Fraction:
    return Fraction(step[1].factor) ** (1 if step[0] == "*" else -1)
