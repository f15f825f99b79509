"""The order in which a sum is worked."""

from itertools import accumulate

from wordsums.expression import Node, Number, Operation, evaluate, walk
from wordsums.expression.tree import binary
from wordsums.solving.working.arranging.chains import Arrange, Link, chain, converts
from wordsums.solving.working.story import Story


def arranged_sum(terms: list[Link], story: Story, arrange: Arrange) -> Node:
    """A sum in whole steps, in the order of the story."""
    is_flat = all(story.quantity(term.node) and not _is_time(term.node) for term in terms)
    if len(terms) == 3 and is_flat and terms[0] == terms[1] and story.compares:
        return binary("+", terms[0].node, chain(terms[1:], "+-"))
    if len(terms) > 2 and is_flat and any(term.is_inverse for term in terms):
        terms = _in_story_order(terms, story)
    links: list[Link] = []
    for before, term in zip([None, *terms], terms, strict=False):
        if before and before.is_inverse == term.is_inverse and _finishes(before.node, term.node, story):
            links[-1] = Link(Operation("compound", (*_arguments(before.node), term.node)), term.is_inverse)
        else:
            links.append(Link(arrange(term.node), term.is_inverse))
    if _is_time(links[0].node):
        links = [Link(_as_span(link.node, story), link.is_inverse) for link in links]
    added = next((place for place, link in enumerate(links) if link.is_inverse), len(links))
    if added > 2 and not any(map(_is_time, walk(Operation("add", tuple(link.node for link in links))))):
        links[:added] = [Link(Operation("add", tuple(link.node for link in links[:added])))]
    return chain(links, "+-")


def _as_span(node: Node, story: Story) -> Node:
    match node:
        case Operation("compound", (hours, Number(60) as factor, minutes)):
            return Operation("span", (binary("+", binary("*", hours, factor), minutes),))
        case Operation("*", (Number(hours), Number(60))) if hours.denominator == 1 and converts(node, story):
            return Operation("span", (node,))
    return node


def _in_story_order(terms: list[Link], story: Story) -> list[Link]:
    """The terms in the text's order, or else with the additions first, if that keeps the total from going negative."""
    told = sorted(terms, key=lambda term: own.start if (own := story.quantity(term.node)) else 0)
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


def _arguments(node: Node) -> tuple[Node, ...]:
    return node.arguments if isinstance(node, Operation) else ()


def _is_time(node: Node) -> bool:
    return isinstance(node, Number) and node.is_time
