"""Whether any fair reading of a text lets an equation stand as it is.

Texts leave rates unsaid ("On 3 days he ran 5 km"), and constants stand for amounts (24 for the hours of "a day"). So
before an equation is faulted or repaired, each of its numbers is given every unit that it might have.
"""

from collections import Counter
from fractions import Fraction
from functools import reduce
from itertools import combinations

from wordsums.expression import Node, Number, Operation, X, walk
from wordsums.solving.dimensions import rules
from wordsums.solving.dimensions.setting import Setting, is_silent, scale_of_measure
from wordsums.text import Quantity
from wordsums.text.mentions import mentions
from wordsums.units.constants import is_implied
from wordsums.units.scales import PLAIN, Scale, scale_of
from wordsums.units.table import DAYS, MINUTES, PERCENT, Unit

Scales = frozenset[Scale] | None
"""The scales that a node might have. None is any scale at all, and the empty set is a misfit."""

PLAIN_CONSTANTS = (1, 2, 3, 4, Fraction("3.14"))
"""The constants that are seldom anything but plain numbers."""
_ROUND_CONSTANTS = (100, 1000, 3600, 10_000, 100_000, 1_000_000)
_COUNTABLE = ("cups", "teaspoons", "tablespoons", "feet", "pints")
_DOZEN = 12
_MOST_SCALES = 64


class LenientWorking:
    """With `is_wide`, days and cups may be mere counts, and any rate may be for just one of its unit."""

    def __init__(self, setting: Setting, root: Node, *, is_wide: bool) -> None:
        self._setting, self._root, self._is_wide = setting, root, is_wide
        self._uses = Counter(node.value for node in walk(root) if isinstance(node, Number))
        self._borrowed = {*map(scale_of, setting.names), *setting.scales} - {scale_of(PERCENT)}
        """The units that a number with none of its own might share."""
        self._slack = self._unsaid_factors()

    def fits(self) -> bool:
        """Whether the units might fit each other and the question."""
        scales = self._work(self._root)
        if scales is None or (isinstance(self._root, Operation) and self._root.operator in rules.HAS_NO_UNIT):
            return scales != frozenset()
        if not self._setting.targets:
            return bool(scales)
        return bool(self._shared(scales, self._wanted()))

    def _wanted(self) -> frozenset[Scale]:
        setting, named = self._setting, self._setting.asked.named
        wanted = {target.scale for target in setting.targets}
        if named and named.unit:
            wanted.add(scale_of(named.unit))
            if self._is_countable(named.unit):
                wanted.add(PLAIN)
        rates = [setting.period] if setting.period else [measure.per for measure in setting.asked.given if measure.per]
        return frozenset(wanted | {scale.over(scale_of(per)) for scale in wanted for per in rates})

    def _unsaid_factors(self) -> frozenset[Scale]:
        """What a side of a sum might be multiplied by: one or two of the units that the text has just one of."""
        setting = self._setting
        singles = Counter(mention.unit for mention in mentions(setting.reading.plain) if mention.is_single)
        singles |= Counter(q.measure.unit for q in self._twins(Fraction(1)) if q.measure.unit and self._is_wide)
        tied = Counter(m.per for m in (*setting.asked.given, setting.asked.named) if m and m.per)
        tied |= Counter([setting.period] if setting.period else [])
        loose = set(singles - tied)
        units = set(singles) if self._is_wide else loose
        factors = {scale_of(unit).to_the(power) for unit in units for power in (1, -1)}
        factors |= {scale_of(unit).to_the(power) for unit in loose if unit.measure == "length" for power in (-2, -3)}
        for first, second in combinations(units, 2):
            if first in loose or second in loose or scale_of(first).dimension != scale_of(second).dimension:
                factors |= {
                    scale_of(first).to_the(a).times(scale_of(second).to_the(b)) for a in (1, -1) for b in (1, -1)
                }
        return frozenset({PLAIN, *factors})

    def _is_countable(self, unit: Unit) -> bool:
        is_calendar = unit.measure == "age" or (unit.measure == "time" and unit.size >= DAYS.size)
        return self._is_wide and (is_calendar or unit.name in _COUNTABLE)

    def _work(self, node: Node) -> Scales:
        if isinstance(node, Number):
            return self._constant(node.value) if node.index is None else self._stated(node.value)
        if not isinstance(node, Operation):
            return self._wanted() if node == X and self._setting.targets else None
        if node.operator in rules.ALIKE or node.operator in rules.ALIKE_IF_COMPARABLE:
            amounts = [rules.amount_of(argument) for argument in node.arguments]
            firm = [self._work(amount) for amount in amounts if not self._is_free(amount)]
            return reduce(self._shared, firm) if firm else None
        if node.operator == "until":
            return frozenset({scale_of(MINUTES)})
        if node.operator in ("*", "/"):
            return self._product(node)
        inner = self._work(node.arguments[0]) if node.arguments else None
        if inner and node.operator in ("^", "sqrt"):
            return frozenset(filter(None, (rules.power_of(scale, node) for scale in inner))) or None
        return inner if node.operator in (*rules.KEEPS_UNIT, "clock") else None

    def _product(self, node: Operation) -> Scales:
        left, right = map(self._work, node.arguments)
        if frozenset() in (left, right):
            return frozenset()
        if left is None or right is None or len(left) * len(right) > _MOST_SCALES:
            return None
        return frozenset(a.times(b) if node.operator == "*" else a.over(b) for a in left for b in right)

    def _shared(self, left: Scales, right: Scales) -> Scales:
        if left is None or right is None:
            return right if left is None else left
        return frozenset(scale for a in left for b in right if a.over(b) in self._slack for scale in (a, b))

    def _is_free(self, node: Node) -> bool:
        """Whether it takes the unit of whatever it is added to."""
        if not isinstance(node, Number):
            return False
        return node.index is None or self._may_be_constant(node.value) or any(map(is_silent, self._twins(node.value)))

    def _twins(self, value: Fraction) -> list[Quantity]:
        """The quantities with a value. An equation may point at any of them, whichever it means."""
        return [quantity for quantity in self._setting.reading.quantities if quantity.value == value]

    def _may_be_constant(self, value: Fraction) -> bool:
        """Whether a number of the text may be standing in for the constant with the same value."""
        is_reused = self._uses[value] > len(self._twins(value))
        if is_reused:
            is_small = value in PLAIN_CONSTANTS or (self._is_wide and value in range(_DOZEN))
            return is_small or is_implied(value, self._setting.reading.plain)
        return self._is_wide and value == 1

    def _constant(self, value: Fraction) -> Scales:
        own = [conversion for conversion in self._setting.conversions if conversion.factor == value]
        if not own and value not in (*PLAIN_CONSTANTS, *_ROUND_CONSTANTS):
            return None
        scales = {scale for conversion in own for scale in (conversion.scale, scale_of(conversion.small))}
        if value in _ROUND_CONSTANTS:
            scales.add(Scale(PLAIN.dimension, 1 / value))
        if value <= _DOZEN or not own or any(self._is_countable(conversion.small) for conversion in own):
            scales.add(PLAIN)
        if value <= _DOZEN:
            scales |= {scale_of(unit) for unit in self._setting.names if value == 1 or self._is_countable(unit)}
        return frozenset(scales)

    def _stated(self, value: Fraction) -> Scales:
        scales: set[Scale] = set()
        for quantity in self._twins(value):
            unit, per = quantity.measure.unit, quantity.measure.per
            if quantity.kind not in ("amount", "time"):
                return None
            scales.add(scale_of(MINUTES) if quantity.kind == "time" else scale_of_measure(quantity.measure))
            if is_silent(quantity) and quantity.style != "multiplier":
                scales |= self._borrowed
            elif per and not (unit or quantity.measure.noun):
                scales |= {scale.over(scale_of(per)) for scale in self._borrowed}
            if unit and self._is_countable(unit):
                scales.add(PLAIN.over(scale_of(per)) if per else PLAIN)
        is_factor = value in self._setting.factors and (value not in PLAIN_CONSTANTS or PLAIN in scales)
        if is_factor or self._may_be_constant(value) or (self._is_wide and value in PLAIN_CONSTANTS):
            constant = self._constant(value)
            return None if constant is None else constant | scales
        return frozenset(scales)
