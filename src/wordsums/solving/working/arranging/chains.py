"""Sums and products as lists of terms and of factors."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from wordsums.expression import Node, Number, Operation, walk
from wordsums.expression.tree import binary
from wordsums.solving.working.story import Story
from wordsums.units.table import MONEY

Arrange = Callable[[Node], Node]
"""Arranges a part of the tree."""


class Link(NamedTuple):
    """One term of a sum or one factor of a product. An inverse one is subtracted or divided by."""

    node: Node
    is_inverse: bool = False


def terms_of(node: Node) -> list[Link]:
    """The terms of a sum, from the left. Brackets are kept, since they say what belongs together."""
    if isinstance(node, Operation) and node.operator in ("+", "-"):
        return [*terms_of(node.arguments[0]), Link(node.arguments[1], node.operator == "-")]
    return [Link(node)]


def factors_of(node: Node, story: Story, *, is_inverse: bool = False) -> list[Link]:
    """The factors of a product. A change of units stays in one piece."""
    if not isinstance(node, Operation) or node.operator not in ("*", "/") or converts(node, story):
        return [Link(node, is_inverse)]
    left, right = node.arguments
    is_right_inverse = is_inverse != (node.operator == "/")
    return factors_of(left, story, is_inverse=is_inverse) + factors_of(right, story, is_inverse=is_right_inverse)


def chain(links: Sequence[Link], operators: str) -> Node:
    """The links as one tree. `operators` are the plain one and the inverse one, as in "+-"."""
    node = links[0].node
    for link in links[1:]:
        node = binary(operators[link.is_inverse], node, link.node)
    return node


def converts(node: Operation, story: Story) -> bool:
    """Whether a product or a quotient changes the unit of one of the text's amounts."""
    quantity, factor = story.quantity(node.arguments[0]), node.arguments[1]
    if not (quantity and quantity.measure.unit and isinstance(factor, Number) and factor.index is None):
        return False
    return story.conversion(quantity.measure.unit, factor.value, to_smaller=node.operator == "*") is not None


def is_money(node: Node, story: Story) -> bool:
    """Whether a node has an amount of money in it."""
    return any((own := story.quantity(leaf)) and own.measure.unit == MONEY for leaf in walk(node))
