"""The unit or noun of a result. It is `None` wherever the operands leave it in doubt."""

import re
from dataclasses import replace

from wordsums.solving.working.story import Amount, Story
from wordsums.text.asked import name_of
from wordsums.text.measuring import UNMEASURED, Measure
from wordsums.units.table import CENTS, MONEY, PERCENT, SPELLINGS, raised

_FACTORS = (16, 24, 60, 100, 1000, 3600)
"""Constants that more often change a unit than share an amount."""


def of_difference(left: Amount, right: Amount, story: Story) -> Measure | None:
    """What a difference measures or counts. A bare number that is taken from some things is some of them."""
    is_taken = left.measure.noun and right.measure == UNMEASURED and story.quantity(right.source) and not story.compares
    return left.measure.without_rate() if is_taken else of_sum([left, right])


def of_sum(terms: list[Amount]) -> Measure | None:
    """What a sum measures or counts."""
    measures = [term.measure for term in terms]
    if units := {measure.unit for measure in measures if measure.unit}:
        is_mixed = len(units) > 1 or any(measure.noun for measure in measures)
        measured = next(measure for measure in measures if measure.unit)
        is_rate = all(measure.per == measured.per for measure in measures)
        is_mixed = is_mixed or (
            not is_rate and any(name_of(measure) != measure.name for measure in measures)
        )  # a speed
        return None if is_mixed else replace(measured, continues=False) if is_rate else measured.without_rate()
    if all(measure.noun and measure.noun == measures[0].noun for measure in measures):
        return measures[0].without_rate()
    heads = {measure.noun.split()[-1] if measure.noun else None for measure in measures}
    if len(heads) == 1 and None not in heads:
        return Measure(noun=heads.pop())
    return None if any(term.is_obscure for term in terms) else UNMEASURED


def of_product(left: Amount, right: Amount, story: Story, *, is_factor: bool) -> Measure | None:
    """What a product measures or counts. One that `is_factor` of a longer product need not stand for anything."""
    pairs = ((left, right), (right, left))
    for rate, other in pairs:
        if rate.measure.per and rate.measure.per == other.measure.unit:
            return rate.measure.without_rate()
    for one, other in pairs:
        if _is_scalar(other, story):
            return None if one.is_obscure else _scaled(one, other, story)
    if left.measure.unit and right.measure.unit and (solid := _of_sides(left.measure, right.measure, story)):
        return solid
    for one, other in pairs:
        unit = one.measure.unit
        if unit in (MONEY, CENTS) and other.measure.unit:
            is_price = not (is_factor or one.measure.per) and other.measure.unit not in (MONEY, CENTS, PERCENT)
            return one.measure if is_price else None
        if unit in (MONEY, CENTS):
            return None if is_factor and (other.is_obscure or other.is_constant) else one.measure.without_rate()
        if unit and unit != PERCENT and not other.measure.unit and not other.measure.per and not other.is_obscure:
            is_side = is_factor and unit.measure == "length" and story.says("area|volume|square|cubic")
            is_sure = story.is_group(other) or (unit.measure in ("length", "mass", "volume") and not is_factor)
            return one.measure if is_sure and not is_side and name_of(one.measure) == one.measure.name else None
    for one, other in pairs:
        if one.measure.noun and story.is_in_each(one, other):
            return one.measure.without_rate()
    return None


def of_quotient(top: Amount, bottom: Amount, story: Story) -> Measure | None:
    """What a quotient measures or counts."""
    over, under = top.measure, bottom.measure
    if top.is_obscure or bottom.is_obscure or PERCENT in (over.unit, under.unit):
        return None
    if _is_scalar(bottom, story):
        return _scaled(top, bottom, story)
    if (over.unit or over.noun) and (over.unit, over.noun) == (under.unit, under.noun):
        return Measure(under.per, under.per_name) if under.per and not over.per else None
    if under.per:
        return None
    if over.unit and under.unit:
        kinds = {over.unit.measure, under.unit.measure}
        is_rate = len(kinds) == 2 and not kinds <= {"length", "area", "volume"} and not kinds <= {"time", "age"}
        return replace(over.without_rate(), per=under.unit, per_name=under.name) if is_rate and not over.per else None
    if over.unit:
        is_share = under == UNMEASURED and story.asks(r"probability|chance|fraction|percent\w*|ratio|times|part")
        may_convert = (bottom.is_constant and bottom.value in _FACTORS) or (over.unit == CENTS and bottom.value == 100)
        return None if is_share or may_convert else over.without_rate()
    if over.noun and under.unit and under.unit.measure == "time":
        return Measure(noun=over.noun, per=under.unit, per_name=under.name)
    return over.without_rate() if over.noun and story.is_group(bottom) and not story.is_group(top) else None


def _scaled(amount: Amount, scalar: Amount, story: Story) -> Measure | None:
    """Twice as many birds as squirrels are not squirrels."""
    noun, quantity = amount.measure.noun, story.quantity(scalar.source)
    is_of_others = (
        noun and quantity and re.match(r"(?: times)? as many \w+(?: \w+)? as [a-z]", story.around(quantity)[1])
    )
    is_unasked = noun and noun.split()[-1] not in (story.asked.unit or "").split()
    return None if is_of_others or is_unasked else replace(amount.measure, continues=False)


def _is_scalar(amount: Amount, story: Story) -> bool:
    """Whether a number only scales another, as "twice", "3 times" and "half of" do."""
    quantity = story.quantity(amount.source)
    if quantity is None:
        return amount.is_constant and amount.value == 2 and story.says("twice|half|double|perimeter|triangle|back")
    after = story.around(quantity)[1]
    is_part = amount.value < 1 and after.startswith((" of the", " as "))
    return not quantity.measure.unit and (quantity.style == "multiplier" or is_part or after.startswith(" times as "))


def _of_sides(left: Measure, right: Measure, story: Story) -> Measure | None:
    """The area or the volume that two measures span."""
    side, other = (left, right) if left.unit and left.unit.measure == "length" else (right, left)
    if side.per or other.per or not side.unit or side.unit.measure != "length":
        return None
    if other.unit not in (side.unit, raised(side.unit, 2)) or story.says("scale|map|plan|model|represents?|stands"):
        return None
    if not story.says(
        r"area|volume|squares?|cubic|sq|cover\w*|tiles?|space|capacity|lit(?:re|er)s|holds?|cuboid|c?m[²³]"
    ):
        return None
    unit = raised(side.unit, 2 if other.unit == side.unit else 3)
    is_symbol = SPELLINGS.get(side.name or "") == side.unit and side.name == side.unit.symbol
    return Measure(unit, unit.symbol if is_symbol else f"{unit.name.split()[0]} {side.name}")
