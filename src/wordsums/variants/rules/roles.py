"""Whether a number in an equation is the text's own, or a constant that happens to equal it.

A gym that charges $12 a month for 2 years takes `12 * 2 * 12`, and only one of those twelves is the price.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import product

from wordsums.english.inflecting import singular
from wordsums.expression import Equation, Node, Number, Operation, replace_numbers, walk
from wordsums.expression.normal import normal_form
from wordsums.text import Quantity, Reading
from wordsums.text.asked import asked_for
from wordsums.text.measuring import UNMEASURED, Measure
from wordsums.text.mentions import mentions
from wordsums.units.constants import UNWRITTEN, is_implied
from wordsums.units.scales import DIMENSIONS, PLAIN, WHOLE, Scale, conversions, scale_of
from wordsums.variants.rules.draft import has

_MOST_READINGS = 250
_AGE_FOLLOWS = re.compile(r"(?:\b(?:[A-Z]\w+|s?he|who) (?:is|was|turns)|\baged) $")
_RATIO = re.compile(r" ?: ?\d")
_AGE_PRECEDES = re.compile(r"[ -]years?[ -]old")


@lru_cache(maxsize=256)
def settled(equation: Equation, reading: Reading, value: Fraction) -> Equation | None:
    """The equation with each use of a value that is a constant marked as one. None if that cannot be told."""
    uses = _Uses(equation, reading, value)
    if not uses.is_doubtful():
        return equation
    if not uses.is_reused and uses.belongs_to_story():
        return equation
    readings = uses.readings()
    return readings[0] if len(readings) == 1 else None


class _Uses:
    """The uses of one value in an equation, and the text's numbers that have that value."""

    def __init__(self, equation: Equation, reading: Reading, value: Fraction) -> None:
        self._equation, self._reading, self._value = equation, reading, value
        self._asked = asked_for(reading)
        self._twins = {place: q for place, q in enumerate(reading.quantities) if (q.value, q.kind) == (value, "amount")}
        self._count = sum(map(self._is_use, equation.numbers))
        self.is_reused = self._count > len(self._twins)
        units = sorted({WHOLE, *(mention.unit for mention in mentions(reading.plain))}, key=lambda unit: unit.name)
        self._factors = {Fraction(c.factor): c.scale for c in sorted(conversions(units), key=lambda c: c.is_exact)}
        is_hinted = has(UNWRITTEN[2], reading.plain) if value == 2 else is_implied(value, reading.plain)
        self._is_hinted = is_hinted or value in self._factors

    def is_doubtful(self) -> bool:
        """Whether the text, or the equation's shape, leaves room for a constant of this value."""
        operations = [node for node in self._equation.nodes() if isinstance(node, Operation)]
        if self.is_reused:
            return self._is_hinted or self._may_be_worked_out() or self._is_reused_oddly(operations)
        stands_like_one = any(
            any(map(self._is_use, node.arguments[:1] if node.operator == "-" else node.arguments))
            for node in operations
            if node.operator in ("*", "/", "%", "divmod", "-")
        )
        return stands_like_one and (self._is_hinted or any(map(self._is_idle_age, self._twins.values())))

    def readings(self) -> list[Equation]:
        """The different ways to read the uses, as givens or as constants, in which the units work out."""
        is_stated = any(_scale_of(twin.measure) == self._factors.get(self._value) for twin in self._twins.values())
        choices = [*self._twins] if is_stated else [*self._twins, None]
        if len(choices) ** self._count > _MOST_READINGS:
            return []
        found: dict[object, Equation] = {}
        for places in product(choices, repeat=self._count):
            equation = self._pointing(iter(places))
            if self._is_wanted(self._scale(equation.root)):
                if None not in places:
                    found["givens"] = self._equation
                else:
                    is_sound = self._is_hinted and set(self._twins) <= set(places)
                    equation = equation if is_sound else self._pointing(iter([None] * self._count))
                    found[normal_form(equation)] = equation
        return list(found.values())

    def belongs_to_story(self) -> bool:
        """Whether the rest of the text has a use for each of these numbers, so that none is a mere aside."""
        amounts = [q for q in self._reading.quantities if q.kind == "amount"]
        return len(amounts) == 1 or (self._value not in self._factors and all(map(self._is_tied, self._twins.values())))

    def _may_be_worked_out(self) -> bool:
        """Whether a number that the equation leaves out could make it, as "Ann and 4 friends" make 5."""
        given = {quantity.value for quantity in self._reading.quantities if quantity.kind == "amount"}
        unused = given - {number.value for number in self._equation.numbers if number.index is not None} - {1}
        others = given - {self._value} | {Fraction(1)}
        return any(self._value in (a + b, abs(a - b), a * b) for a in unused for b in others)

    def _is_reused_oddly(self, operations: list[Operation]) -> bool:
        """Whether it is small, or multiplies itself, or its units clash. A ratio's terms are always used twice."""
        text, twins = self._reading.plain, self._twins.values()
        if any(text[: q.plain_span[0]].rstrip().endswith(":") or _RATIO.match(text, q.plain_span[1]) for q in twins):
            return not has("ratio", text)
        if self._count == 2 and any(map(self._is_part_over_whole, operations)):
            return False
        meets_itself = any(
            all(any(map(self._is_use, walk(side))) for side in node.arguments)
            for node in operations
            if node.operator == "*" or (node.operator == "/" and not _is_sum(node.arguments[1]))
        )
        readings = self.readings() if any(twin.measure.unit for twin in twins) else []
        return self._value <= 4 or meets_itself or (bool(readings) and self._equation not in readings)

    def _is_part_over_whole(self, node: Operation) -> bool:
        """Whether it is divided by a sum that holds it, as in a probability, or divides what is left of it."""
        match node:
            case Operation("/", (part, Operation("+") as terms)) | Operation("/", (Operation("-") as terms, part)):
                return self._is_use(part) and any(map(self._is_use, walk(terms)))
        return False

    def _is_use(self, node: Node) -> bool:
        return isinstance(node, Number) and node.index in self._twins

    def _is_idle_age(self, quantity: Quantity) -> bool:
        text, (start, end) = self._reading.plain, quantity.plain_span
        is_age = _AGE_PRECEDES.match(text, end) or (
            quantity.measure == UNMEASURED and _AGE_FOLLOWS.search(text[:start])
        )
        return bool(is_age) and not has(r"old\w*|young\w*|ages?|born|years", self._asked.question or text)

    def _is_tied(self, quantity: Quantity) -> bool:
        text, measure = self._reading.plain, quantity.measure
        if self._is_idle_age(quantity):
            return False
        if measure.noun and self._multiplies_a_constant():
            return True
        if measure.unit:
            others = [self._reading.quantities[n.index] for n in self._equation.numbers if n.index is not None]
            if any(other.measure.unit == measure.unit and other.value != self._value for other in others):
                return False
            is_asked = self._asked.is_money and measure.unit.measure == "money"
            return bool(is_asked or measure.per or sum(m.unit == measure.unit for m in mentions(text)) > 1)
        before, after = text[: quantity.plain_span[0]], text[quantity.plain_span[1] :]
        if measure.per or re.search(r"\b(?:among|between|into|by|of) $", before):
            return True
        if measure.noun is None:
            return has("ages?|old|older|younger", self._asked.question or "") or after.startswith(" times")
        noun = measure.noun.split()[-1]
        is_named_again = len(re.findall(rf"\b(?:{re.escape(noun)}|{re.escape(singular(noun))})\b", text.lower())) > 1
        return is_named_again or after.startswith((f" {measure.noun} of ", f" {measure.noun} with "))

    def _multiplies_a_constant(self) -> bool:
        """Whether it is one of just two factors, of which the other is a constant, as 6 hens are of 2 legs."""
        products = [node for node in self._equation.nodes() if isinstance(node, Operation) and node.operator == "*"]
        factors = [factor for node in products for factor in node.arguments]
        return any(
            node not in factors
            and any(map(self._is_use, node.arguments))
            and any(isinstance(factor, Number) and factor.index is None for factor in node.arguments)
            for node in products
        )

    def _pointing(self, places: Iterator[int | None]) -> Equation:
        return replace_numbers(self._equation, lambda n: replace(n, index=next(places)) if self._is_use(n) else n)

    def _scale(self, node: Node) -> Scale | None:
        """What a node is measured in. None if its units clash or cannot be worked out."""
        match node:
            case Number(value, None):
                return self._factors.get(value, PLAIN)
            case Number(_, int(place)) if not node.is_time:
                return _scale_of(self._reading.quantities[place].measure)
            case Operation("floor" | "ceil" | "round" | "places" | "abs", (inner, *_)):
                return self._scale(inner)
            case Operation("*" | "/" | "+" | "-" as operator, (first, second)):
                left, right = self._scale(first), self._scale(second)
                if left is None or right is None:
                    return None
                if operator in "*/":
                    return left.times(right) if operator == "*" else left.over(right)
                if (
                    isinstance(first, Number)
                    and first.index is None
                    and (self._is_hinted or first.value != self._value)
                ):
                    return right  # as in the 180 degrees, or the 24 hours, that something is taken from
                return left if left == right else None
        return None

    def _is_wanted(self, scale: Scale | None) -> bool:
        asked = self._asked
        if scale is None:
            return False
        if asked.named:
            return scale == _scale_of(asked.named)
        measures = asked.measures or (("money",) if asked.currency and has("much", asked.question or "") else ())
        return any(scale.dimension == DIMENSIONS.get(measure) for measure in measures)


def _is_sum(node: Node) -> bool:
    return isinstance(node, Operation) and node.operator == "+"


def _scale_of(measure: Measure) -> Scale:
    scale = scale_of(measure.unit) if measure.unit else PLAIN
    return scale.over(scale_of(measure.per)) if measure.per else scale
