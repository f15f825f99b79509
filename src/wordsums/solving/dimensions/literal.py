"""Work an equation through with each number in the unit that stands beside it, and convert where they differ."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from wordsums.expression import Node, Number, Operation, Unknown, X
from wordsums.expression.tree import binary
from wordsums.solving.dimensions import rules
from wordsums.solving.dimensions.converting import converted, safe_conversions, steps_for
from wordsums.solving.dimensions.setting import Setting, Target, is_silent
from wordsums.text import Quantity
from wordsums.units.scales import DIMENSIONS, PLAIN, Conversion, Scale, scale_of
from wordsums.units.table import MINUTES, PERCENT

Fault = Literal["unlike_units", "wrong_dimension"]


class MisfitError(Exception):
    """The units do not fit. Without a fault, they cannot be worked out."""

    def __init__(self, fault: Fault | None = None) -> None:
        self.fault = fault


class Worked(NamedTuple):
    """A node, with any conversions that it lacked, and its scale."""

    node: Node
    scale: Scale
    is_free: bool = False
    """Whether it has no unit of its own, and so takes that of whatever it is added to."""


class LiteralWorking:
    """One pass over one equation. Its methods raise `MisfitError`."""

    def __init__(self, setting: Setting, used: Sequence[Quantity]) -> None:
        self._setting, self._used = setting, used
        self.is_repaired = False
        self.has_guessed = False
        """Whether a number with no unit was taken to have one."""

    def answer(self, root: Node) -> tuple[Node, str | None]:
        """The label in a unit that answers the question, and the name of that unit."""
        worked = self._work(root)
        if isinstance(root, Operation) and root.operator in rules.HAS_NO_UNIT:
            return worked.node, self._setting.asked.unit if root.operator == "=" else None
        asked = self._setting.asked
        is_open = not (asked.named or asked.measures)
        targets = [target for target in self._targets() if target.scale.dimension == worked.scale.dimension]
        if not targets:
            raise MisfitError("wrong_dimension" if self._setting.targets and not is_open else None)
        target = next((target for target in targets if target.scale == worked.scale), targets[0])
        if is_open and not asked.form and worked.scale == scale_of(PERCENT) != target.scale:
            raise MisfitError  # a percentage may answer a question that does not ask for one
        if is_open and target.name in self._periods_asked_about():
            raise MisfitError  # "How many does he eat in 2 weeks?" does not ask for weeks
        return self._convert(worked, target.scale), target.name

    def _periods_asked_about(self) -> set[str | None]:
        measures = [quantity.measure for quantity in self._used if quantity.plain_span[0] >= self._setting.asked.start]
        periods = [measure for measure in measures if measure.unit and measure.unit.measure in ("time", "age")]
        return {period.name for period in periods} if len(periods) < len(self._used) else set()

    def _targets(self) -> list[Target]:
        """A rate answers a question about one of its units: "$5 an hour" says how much is earned in an hour."""
        setting, named = self._setting, self._setting.asked.named
        if named and named.per and named.unit:
            return [*setting.targets, Target(scale_of(named.unit), setting.asked.unit)]
        rates = [setting.period] if setting.period else [q.measure.per for q in self._used if q.measure.per]
        rated = [Target(own.scale.over(scale_of(per)), own.name) for per in rates for own in setting.targets]
        return setting.targets + rated

    def _work(self, node: Node) -> Worked:
        if isinstance(node, Number):
            if node.index is None:
                return Worked(node, self._setting.factors.get(node.value, PLAIN), is_free=True)
            return Worked(
                node, self._setting.scales[node.index], is_silent(self._setting.reading.quantities[node.index])
            )
        if isinstance(node, Operation):
            return self._operation(node)
        if isinstance(node, Unknown) and node == X and len(self._setting.targets) == 1:
            return Worked(node, self._setting.targets[0].scale)
        raise MisfitError

    def _operation(self, node: Operation) -> Worked:
        operator, (first, *rest) = node.operator, node.arguments or [node]
        if operator in ("*", "/"):
            left, right = self._work(first), self._work(rest[0])
            scale = left.scale.times(right.scale) if operator == "*" else left.scale.over(right.scale)
            return Worked(binary(operator, left.node, right.node), scale, left.is_free and right.is_free)
        if operator in rules.ALIKE or operator in rules.ALIKE_IF_COMPARABLE:
            return self._alike(node)
        if operator == "until":
            return Worked(node, scale_of(MINUTES))
        if operator not in (*rules.KEEPS_UNIT, "clock", "^", "sqrt"):
            raise MisfitError
        inner = self._work(first)
        if operator == "clock":
            wanted = scale_of(MINUTES)
        elif operator in ("floor", "ceil") and inner.scale.dimension == PLAIN.dimension and not self._wants_percent:
            wanted = PLAIN
        else:
            wanted = inner.scale
        result = rules.power_of(wanted, node) if operator in ("^", "sqrt") else wanted
        if result is None or wanted.dimension != inner.scale.dimension:
            raise MisfitError
        return Worked(Operation(operator, (self._convert(inner, wanted), *rest)), result, inner.is_free)

    def _alike(self, node: Operation) -> Worked:
        items = [self._work(rules.amount_of(argument)) for argument in node.arguments]
        scales = [item.scale for item in items if not item.is_free]
        if any(scale.dimension != scales[0].dimension for scale in scales):
            raise MisfitError("unlike_units" if node.operator in rules.ALIKE else None)
        scale = self._common(scales) if scales else PLAIN
        if len(scales) < len(items) and scale != PLAIN:
            is_whole = scale == scale_of(PERCENT) and all(_is_hundred(item.node) for item in items if item.is_free)
            self.has_guessed |= not is_whole
        amounts = [item.node if item.is_free else self._convert(item, scale) for item in items]
        arguments = [
            binary(":", old.arguments[0], new) if isinstance(old, Operation) and old.operator == ":" else new
            for old, new in zip(node.arguments, amounts, strict=True)
        ]
        return Worked(Operation(node.operator, tuple(arguments)), scale, is_free=not scales)

    def _common(self, scales: Sequence[Scale]) -> Scale:
        """The unit in which to add or compare: the one asked for, or dollars, or a plain number, or the smallest."""
        if all(scale == scales[0] for scale in scales):
            return scales[0]
        if self._setting.asked.named and self._setting.targets[0].scale in scales:
            return self._setting.targets[0].scale
        choose = max if scales[0].dimension in (DIMENSIONS["money"], PLAIN.dimension) else min
        return choose(scales, key=lambda scale: scale.size)

    def _convert(self, worked: Worked, scale: Scale) -> Node:
        if worked.scale == scale:
            return worked.node
        steps = steps_for(worked.scale.size / scale.size, self._conversions)
        if steps is None:
            raise MisfitError("unlike_units")
        self.is_repaired = True
        return converted(worked.node, steps, self._setting)

    @cached_property
    def _conversions(self) -> list[Conversion]:
        return safe_conversions(self._setting, self._used)

    @property
    def _wants_percent(self) -> bool:
        return self._setting.asked.form == "percent"


def _is_hundred(node: Node) -> bool:
    return isinstance(node, Number) and node.value == 100
