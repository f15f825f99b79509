"""The order in which a product is worked."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise, permutations

from wordsums.expression import Node, Number, Operation, evaluate, walk
from wordsums.expression.numerals import decimal_places
from wordsums.expression.tree import binary
from wordsums.solving.working.arranging.chains import Arrange, Link, chain, converts, factors_of, is_money
from wordsums.solving.working.arranging.percentages import as_percent, with_percentages
from wordsums.solving.working.story import Story

_MOST_REORDERED = 4
_ONE = Number(Fraction(1))
_PI = (Fraction("3.14"), Fraction("3.142"), Fraction(22, 7))


def arranged_product(node: Operation, story: Story, arrange: Arrange) -> Node:
    """A product as a percentage, a share, a proportion or a fraction of an amount, if it is one."""
    factors = factors_of(node, story)
    top, bottom = node.arguments
    if node.operator == "/" and _is_percentage_of_amount(bottom, story) and evaluate(bottom):
        return binary("/", arrange(top), arrange(bottom))
    if len(rest := [own for own in factors if own.node != _ONE]) < len(factors) and rest and not rest[0].is_inverse:
        return arrange(chain(rest, "*/"))
    if percentage := as_percent(factors, story, arrange) or with_percentages(factors, story, arrange):
        return percentage
    better = _with_conversions(factors, story) or _with_pi_last(factors, story) or _with_sides_first(factors, story)
    if better and better != factors:
        return arrange(chain(better, "*/"))
    if unitary := _unitary(factors, story, arrange):
        return unitary
    has_fractions = any(isinstance(own, Number) and own.as_fraction for own in walk(node))
    if 2 < len(factors) <= _MOST_REORDERED and not has_fractions and not _all_end(factors):
        orders = (order for order in permutations(factors) if not order[0].is_inverse and _all_end(order))
        if order := next(orders, None):
            return chain([Link(arrange(link.node), link.is_inverse) for link in order], "*/")
    left, right = node.arguments
    for fraction, amount in ((left, right), (right, left)):
        if (
            node.operator == "*"
            and _is_share(fraction, story)
            and _divides(evaluate(fraction).denominator, amount, story)
        ):
            return binary("fraction_of", arrange(fraction), arrange(amount))
    is_of_whole = node.operator == "/" and _is_share(right, story) and story.says("of") and not _is_share(left, story)
    if is_of_whole and _divides(evaluate(right).numerator, left, story):
        return binary("whole_of", arrange(right), arrange(left))
    return binary(node.operator, arrange(left), arrange(right))


def _is_percentage_of_amount(node: Node, story: Story) -> bool:
    """Whether a node is such as 10% of $150, and not only 10%."""
    given = [own.node for own in factors_of(node, story) if story.quantity(own.node)]
    return len({story.is_percent(own) for own in given}) == 2


def _with_conversions(factors: list[Link], story: Story) -> list[Link] | None:
    """The factors, with an amount and the constant after it made one change of units: `3 * (2 * 7)` for 2 weeks."""
    has_rate = any((own := story.quantity(factor.node)) and own.measure.per for factor in factors)
    for place, (amount, constant) in enumerate(pairwise(factors)):
        change = binary("/" if constant.is_inverse != amount.is_inverse else "*", amount.node, constant.node)
        is_change = place and not amount.is_inverse and converts(change, story)
        if is_change and (has_rate or evaluate(change).denominator == 1):
            return [*factors[:place], Link(change), *factors[place + 2 :]]
    return None


def _with_pi_last(factors: list[Link], story: Story) -> list[Link] | None:
    """The factors of a circle's formula, with the lengths before pi, and any fraction or price after it."""
    pis = [factor for factor in factors if isinstance(factor.node, Number) and factor.node.value in _PI]
    if len(factors) < 3 or len(pis) != 1 or pis[0].is_inverse:
        return None
    rest = [factor for factor in factors if factor not in pis]
    later = [own for own in rest if own.is_inverse or _is_share(own.node, story) or is_money(own.node, story)]
    return [*(factor for factor in rest if factor not in later), *pis, *later]


def _with_sides_first(factors: list[Link], story: Story) -> list[Link] | None:
    """The factors of an area or a volume, with the sides before the number of shapes."""
    units = [(factor, own.measure.unit) for factor in factors if (own := story.quantity(factor.node))]
    sides = [factor for factor, unit in units if unit and unit.measure == "length" and not factor.is_inverse]
    if len(sides) < 2 or not any((own := story.quantity(factor.node)) and own.measure.noun for factor in factors):
        return None
    return sorted(factors, key=lambda factor: factor not in sides)


def _unitary(factors: list[Link], story: Story, arrange: Arrange) -> Node | None:
    """Two factors and a divisor, with the division first if it comes out well."""
    if len(factors) != 3 or sum(factor.is_inverse for factor in factors) != 1:
        return None
    (divisor,) = (factor.node for factor in factors if factor.is_inverse)
    first, second = (factor.node for factor in factors if not factor.is_inverse)
    is_ratio = all(_is_in_ratio(node, story) for node in walk(divisor) if isinstance(node, Number))
    for whole, count in ((first, second), (second, first)):
        if is_ratio and _is_in_ratio(count, story) and not _is_in_ratio(whole, story):
            return Operation("share", tuple(arrange(node) for node in (whole, divisor, count)))
    is_divided_first = factors[1].is_inverse
    given = story.quantity(divisor)
    if given is None or not given.value or story.asked.measures in (("area",), ("volume",)):
        return None
    for whole, count in ((first, second), (second, first)):
        is_like = (own := story.quantity(count)) and own.measure == given.measure and story.is_told_with(whole, divisor)
        if (is_divided_first or is_like) and _is_neat(evaluate(whole) / evaluate(divisor), whole, story):
            return Operation("unitary", tuple(arrange(node) for node in (whole, divisor, count)))
    return None


def _is_in_ratio(node: Node, story: Story) -> bool:
    """Whether every number in a node is a term of a ratio that the text gives."""
    if isinstance(node, Operation):
        return node.operator in ("+", "-") and all(_is_in_ratio(part, story) for part in node.arguments)
    quantity = story.quantity(node)
    if quantity is None or quantity.measure.unit:
        return False
    before, after = story.around(quantity)
    is_spelt = story.says("ratio") and (before.endswith(" to ") or after.startswith(" to "))
    return is_spelt or bool(re.search(r"\d ?: ?$", before) or re.match(r" ?: ?\d", after))


def _is_neat(value: Fraction, origin: Node, story: Story) -> bool:
    """Whether a value is whole, or a whole number of cents."""
    return (100 if is_money(origin, story) else 1) % value.denominator == 0


def _is_share(node: Node, story: Story) -> bool:
    """Whether a node is a proper fraction of some whole. "3/4 kg" and "1/2 of a pie" are amounts of their own."""
    if isinstance(node, Operation):
        terms = [term for term in node.arguments if not (isinstance(term, Number) and term.value == 1)]
        is_sum = node.operator in ("+", "-") and bool(terms) and all(_is_share(term, story) for term in terms)
        return is_sum and 0 < evaluate(node) < 1
    quantity = story.quantity(node)
    if quantity is None or not isinstance(node, Number) or not node.as_fraction or not 0 < node.value < 1:
        return False
    return not quantity.measure.unit and not re.match(r"(?: of)? an? ", story.around(quantity)[1])


def _divides(divisor: int, amount: Node, story: Story) -> bool:
    """Whether an amount can be split into so many parts without a fraction."""
    part = evaluate(amount) / divisor
    is_decimal = not story.asked.wants_fraction and decimal_places(part) is not None and not _is_share(amount, story)
    return part > 0 and (is_decimal or _is_neat(part, amount, story))


def _all_end(factors: Sequence[Link]) -> bool:
    """Whether every value on the way to a product is a decimal that ends."""
    value = Fraction(1)
    for factor in factors[:-1]:
        value = value / evaluate(factor.node) if factor.is_inverse else value * evaluate(factor.node)
        if decimal_places(value) is None:
            return False
    return True
