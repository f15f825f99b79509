"""An expression in the form that a school teaches.

Besides the label language's operators, the result has these, each of which is one idea on the board:

    add(a, b, ...)       a sum of several numbers
    compound(a, k, b)    a * k + b, for an amount in two units such as 1 hour 17 minutes
    percent_of(p, a)     p / 100 * a
    as_percent(a, b)     a / b * 100
    whole_from_percent(p, a)    a / p * 100
    fraction_of(f, a)    f * a
    whole_of(f, a)       a / f
    span(a)              a duration in hours and minutes, which is counted on from a clock time as it stands
    share(a, p, n)       a / p * n, where p counts the parts of a ratio
    unitary(a, b, c)     a / b * c
    round_up(a, b), round_down(a, b)    a quotient made whole
"""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, pairwise, permutations
from typing import NamedTuple

from wordsums.expression import Node, Number, Operation, evaluate, walk
from wordsums.expression.numerals import decimal_places
from wordsums.expression.tree import binary
from wordsums.solving.working.story import Story
from wordsums.units.table import MONEY

_MOST_REORDERED = 4
_PI = (Fraction("3.14"), Fraction("3.142"), Fraction(22, 7))


class Link(NamedTuple):
    """One term of a sum or one factor of a product. An inverse one is subtracted or divided by."""

    node: Node
    is_inverse: bool = False


def arranged(node: Node, story: Story) -> Node:
    """A tree without unknowns, rearranged. Its value is the same."""
    match node:
        case Operation("+" | "-"):
            return _sum(_terms(node), story)
        case Operation("*" | "/"):
            return _product(node, story)
        case Operation("ceil" | "floor" as way, (Operation("/", (top, bottom)),)) if (
            evaluate(top) > 0 < evaluate(bottom)
        ):
            return binary("round_up" if way == "ceil" else "round_down", arranged(top, story), arranged(bottom, story))
        case Operation(operator, arguments):
            return Operation(operator, tuple(arranged(argument, story) for argument in arguments))
    return node


def _terms(node: Node) -> list[Link]:
    """The terms of a sum, from the left. Brackets are kept, since they say what belongs together."""
    if isinstance(node, Operation) and node.operator in ("+", "-"):
        return [*_terms(node.arguments[0]), Link(node.arguments[1], node.operator == "-")]
    return [Link(node)]


def _sum(terms: list[Link], story: Story) -> Node:
    is_flat = all(story.quantity(term.node) and not _is_time(term.node) for term in terms)
    if len(terms) == 3 and is_flat and terms[0] == terms[1] and story.compares:
        return binary("+", terms[0].node, _chain(terms[1:], "+-"))
    if len(terms) > 2 and is_flat and any(term.is_inverse for term in terms):
        terms = _in_story_order(terms, story)
    links: list[Link] = []
    for before, term in zip([None, *terms], terms, strict=False):
        if before and before.is_inverse == term.is_inverse and _finishes(before.node, term.node, story):
            links[-1] = Link(Operation("compound", (*_arguments(before.node), term.node)), term.is_inverse)
        else:
            links.append(Link(arranged(term.node, story), term.is_inverse))
    if _is_time(links[0].node):
        links = [Link(_as_span(link.node, story), link.is_inverse) for link in links]
    added = next((place for place, link in enumerate(links) if link.is_inverse), len(links))
    if added > 2 and not any(map(_is_time, walk(Operation("add", tuple(link.node for link in links))))):
        links[:added] = [Link(Operation("add", tuple(link.node for link in links[:added])))]
    return _chain(links, "+-")


def _as_span(node: Node, story: Story) -> Node:
    match node:
        case Operation("compound", (hours, Number(60) as factor, minutes)):
            return Operation("span", (binary("+", binary("*", hours, factor), minutes),))
        case Operation("*", (Number(hours), Number(60))) if hours.denominator == 1 and _converts(node, story):
            return Operation("span", (node,))
    return node


def _in_story_order(terms: list[Link], story: Story) -> list[Link]:
    """The terms in the text's order, or else with the additions first, if that keeps the total from going negative."""
    told = sorted(terms, key=lambda term: term.node.index or 0 if isinstance(term.node, Number) else 0)
    orders = [terms] if story.compares or told[0] != terms[0] else [told, terms]
    for order in [*orders, sorted(terms, key=lambda term: term.is_inverse)]:
        totals = accumulate(-evaluate(term.node) if term.is_inverse else evaluate(term.node) for term in order)
        if min(totals) >= 0:
            return order
        if story.asked.may_be_negative:
            break
    return terms


def _finishes(large: Node, small: Node, story: Story) -> bool:
    """Whether two terms are one amount of the text, as `1 * 60` and `17` are in "1 hour 17 minutes"."""
    match large, small:
        case Operation("*", (Number(index=int(first)), Number(factor))), Number(index=int(second)):
            one, other = (story.reading.quantities[index].measure for index in (first, second))
            is_next = second == first + 1 and other.continues
            return bool(is_next and one.unit and other.unit and one.unit.size == factor * other.unit.size)
    return False


def _product(node: Operation, story: Story) -> Node:
    factors = _factors(node, story)
    if percentage := _as_percent(factors, story) or _with_percentages(factors, story):
        return percentage
    if (better := _with_conversions(factors, story) or _with_pi_last(factors, story)) and better != factors:
        return arranged(_chain(better, "*/"), story)
    if (
        len(factors) == 3
        and sum(factor.is_inverse for factor in factors) == 1
        and (unitary := _unitary(factors, story))
    ):
        return unitary
    if 2 < len(factors) <= _MOST_REORDERED and not _all_end(factors):
        orders = (order for order in permutations(factors) if not order[0].is_inverse and _all_end(order))
        if order := next(orders, None):
            return _chain([Link(arranged(link.node, story), link.is_inverse) for link in order], "*/")
    left, right = node.arguments
    for fraction, amount in ((left, right), (right, left)):
        if (
            node.operator == "*"
            and _is_share(fraction, story)
            and _divides(evaluate(fraction).denominator, amount, story)
        ):
            return binary("fraction_of", arranged(fraction, story), arranged(amount, story))
    is_of_whole = node.operator == "/" and _is_share(right, story) and story.says("of") and not _is_share(left, story)
    if is_of_whole and _divides(evaluate(right).numerator, left, story):
        return binary("whole_of", arranged(right, story), arranged(left, story))
    return binary(node.operator, arranged(left, story), arranged(right, story))


def _factors(node: Node, story: Story, *, is_inverse: bool = False) -> list[Link]:
    """The factors of a product. A change of units stays in one piece."""
    if not isinstance(node, Operation) or node.operator not in ("*", "/") or _converts(node, story):
        return [Link(node, is_inverse)]
    left, right = node.arguments
    is_right_inverse = is_inverse != (node.operator == "/")
    return _factors(left, story, is_inverse=is_inverse) + _factors(right, story, is_inverse=is_right_inverse)


def _with_conversions(factors: list[Link], story: Story) -> list[Link] | None:
    """The factors, with an amount and the constant after it made one change of units: `3 * (2 * 7)` for 2 weeks."""
    for place, (amount, constant) in enumerate(pairwise(factors)):
        change = binary("/" if constant.is_inverse != amount.is_inverse else "*", amount.node, constant.node)
        if place and not amount.is_inverse and _converts(change, story):
            return [*factors[:place], Link(change), *factors[place + 2 :]]
    return None


def _with_pi_last(factors: list[Link], story: Story) -> list[Link] | None:
    """The factors of a circle's formula, with the lengths before pi, and any fraction of the whole after it."""
    pis = [factor for factor in factors if isinstance(factor.node, Number) and factor.node.value in _PI]
    if len(factors) < 3 or len(pis) != 1 or pis[0].is_inverse:
        return None
    return sorted(
        factors, key=lambda own: 1 if own in pis else 2 if own.is_inverse or _is_share(own.node, story) else 0
    )


def _converts(node: Operation, story: Story) -> bool:
    quantity, factor = story.quantity(node.arguments[0]), node.arguments[1]
    if not (quantity and quantity.measure.unit and isinstance(factor, Number) and factor.index is None):
        return False
    return story.conversion(quantity.measure.unit, factor.value, to_smaller=node.operator == "*") is not None


def _as_percent(factors: list[Link], story: Story) -> Node | None:
    """`a / b * 100`, where a percentage is asked for."""
    rest = [factor for factor in factors if factor.is_inverse or not _is_hundred(factor.node)]
    is_asked = story.asked.form == "percent" or story.asks("rate")
    if not is_asked or len(factors) != len(rest) + 1 or any(story.is_percent(factor.node) for factor in rest):
        return None
    sides = [[Link(factor.node) for factor in rest if factor.is_inverse == side] for side in (False, True)]
    return Operation("as_percent", tuple(arranged(_chain(side, "*/"), story) for side in sides)) if all(sides) else None


def _with_percentages(factors: list[Link], story: Story) -> Node | None:
    """A product in which each percentage is taken of what stands before it, or else of what follows it."""
    factors = [own for factor in factors for own in _in_hundredths(factor, story)]
    rates = [factor for factor in factors if _is_percentage(factor.node, story)]
    for rate in rates:
        hundred = next((f for f in factors if f.is_inverse != rate.is_inverse and _is_hundred(f.node)), None)
        if hundred is None:
            return None
        factors.remove(hundred)
    amounts = [factor for factor in factors if factor not in rates]
    if not rates or not amounts or amounts[0].is_inverse:
        return None
    if story.says("interest"):
        sums = [own for own in amounts if not own.is_inverse and _is_money(own.node, story)]
        sums = sums or amounts[:1] if story.quantity(amounts[0].node) and not story.says("years?") else sums
        if len(sums) != 1 or len(rates) > 1 or rates[0].is_inverse:
            return None
        amounts.remove(sums[0])
        factors = [sums[0], *rates, *amounts]
    elif factors[0] in rates:
        factors = [*amounts, *rates]
    count = factors.index(rates[0])
    node = arranged(_chain(factors[:count], "*/"), story)
    for factor in factors[count:]:
        own = arranged(factor.node, story)
        if factor in rates:
            node = binary("whole_from_percent" if factor.is_inverse else "percent_of", own, node)
        else:
            node = binary("/" if factor.is_inverse else "*", node, own)
    return node


def _in_hundredths(factor: Link, story: Story) -> list[Link]:
    """A sum such as `1 + p / 100` as `(100 + p) / 100`."""
    terms, hundred = [], Number(Fraction(100))
    for term in _terms(factor.node):
        match term.node:
            case Operation("/", (rate, Number(100))) if story.is_percent(rate):
                terms.append(Link(rate, term.is_inverse))
            case Number(1) if not terms:
                terms.append(Link(hundred))
            case _:
                return [factor]
    if len(terms) < 2:
        return [factor]
    return [Link(_chain(terms, "+-"), factor.is_inverse), Link(hundred, not factor.is_inverse)]


def _is_hundred(node: Node) -> bool:
    return isinstance(node, Number) and node.value == 100


def _is_money(node: Node, story: Story) -> bool:
    return any((own := story.quantity(leaf)) and own.measure.unit == MONEY for leaf in walk(node))


def _is_percentage(node: Node, story: Story) -> bool:
    """Whether a node is a percentage of the text, or a sum of them with 100."""
    if isinstance(node, Operation) and node.operator in ("+", "-"):
        parts = [part for part in node.arguments if not _is_hundred(part)]
        return bool(parts) and all(_is_percentage(part, story) for part in parts)
    return story.is_percent(node)


def _unitary(factors: list[Link], story: Story) -> Node | None:
    """Two factors and a divisor, with the division first if it comes out well."""
    (divisor,) = (factor.node for factor in factors if factor.is_inverse)
    first, second = (factor.node for factor in factors if not factor.is_inverse)
    is_ratio = all(_is_in_ratio(node, story) for node in walk(divisor) if isinstance(node, Number))
    for whole, count in ((first, second), (second, first)):
        if is_ratio and _is_in_ratio(count, story) and not _is_in_ratio(whole, story):
            return Operation("share", tuple(arranged(node, story) for node in (whole, divisor, count)))
    is_divided_first = factors[1].is_inverse
    if not story.quantity(divisor) or not evaluate(divisor) or story.asked.measures in (("area",), ("volume",)):
        return None
    for whole, count in ((first, second), (second, first)):
        is_like = (own := story.quantity(count)) and own.measure == story.amount(divisor).measure  # type: ignore[arg-type]
        if (is_divided_first or is_like) and _is_neat(evaluate(whole) / evaluate(divisor), whole, story):
            return Operation("unitary", tuple(arranged(node, story) for node in (whole, divisor, count)))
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
    return (
        is_spelt or (before.rstrip(" ")[-1:] == ":" and before.rstrip(" :")[-1:].isdigit()) or after.lstrip()[:1] == ":"
    )


def _is_neat(value: Fraction, origin: Node, story: Story) -> bool:
    """Whether a value is whole, or a whole number of cents."""
    return (100 if _is_money(origin, story) else 1) % value.denominator == 0


def _is_share(node: Node, story: Story) -> bool:
    """Whether a node is a proper fraction of some whole. "3/4 kg" and "1/2 of a pie" are amounts of their own."""
    if isinstance(node, Operation):
        terms = [term for term in node.arguments if term != Number(Fraction(1))]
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


def _chain(links: Sequence[Link], operators: str) -> Node:
    node = links[0].node
    for link in links[1:]:
        node = binary(operators[link.is_inverse], node, link.node)
    return node


def _arguments(node: Node) -> tuple[Node, ...]:
    return node.arguments if isinstance(node, Operation) else ()


def _is_time(node: Node) -> bool:
    return isinstance(node, Number) and node.is_time
