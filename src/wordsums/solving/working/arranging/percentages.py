"""The percentages in a product."""

from fractions import Fraction

from wordsums.expression import Node, Number, Operation
from wordsums.expression.tree import binary
from wordsums.solving.working.arranging.chains import Arrange, Link, chain, is_money, terms_of
from wordsums.solving.working.story import Story


def as_percent(factors: list[Link], story: Story, arrange: Arrange) -> Node | None:
    """`a / b * 100`, where a percentage is asked for."""
    rest = [factor for factor in factors if factor.is_inverse or not _is_hundred(factor.node)]
    is_asked = story.asked.form == "percent" or story.asks("rate")
    if not is_asked or len(factors) != len(rest) + 1 or any(story.is_percent(factor.node) for factor in rest):
        return None
    sides = [[Link(factor.node) for factor in rest if factor.is_inverse == side] for side in (False, True)]
    return Operation("as_percent", tuple(arrange(chain(side, "*/")) for side in sides)) if all(sides) else None


def with_percentages(factors: list[Link], story: Story, arrange: Arrange) -> Node | None:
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
    if story.says("interest") and not rates[0].is_inverse:
        sums = [own for own in amounts if not own.is_inverse and is_money(own.node, story)]
        if not sums and (first := story.quantity(amounts[0].node)) and not first.measure.unit:
            sums = amounts[:1]
        if len(sums) != 1 or len(rates) > 1:
            return None
        amounts.remove(sums[0])
        factors = [sums[0], *rates, *amounts]
    elif factors[0] in rates:
        shares = [own for own in amounts[1:] if isinstance(own.node, Number) and own.node.as_fraction]
        factors = [*(own for own in amounts if own not in shares), *rates, *shares]
    count = factors.index(rates[0])
    node = arrange(chain(factors[:count], "*/"))
    for factor in factors[count:]:
        own = arrange(factor.node)
        if factor in rates:
            node = binary("whole_from_percent" if factor.is_inverse else "percent_of", own, node)
        else:
            node = binary("/" if factor.is_inverse else "*", node, own)
    return node


def _in_hundredths(factor: Link, story: Story) -> list[Link]:
    """A sum such as `1 + p / 100` as `(100 + p) / 100`."""
    terms, hundred = [], Number(Fraction(100))
    for term in terms_of(factor.node):
        match term.node:
            case Operation("/", (rate, Number(100))) if story.is_percent(rate):
                terms.append(Link(rate, term.is_inverse))
            case Number(1) if not terms:
                terms.append(Link(hundred))
            case _:
                return [factor]
    if len(terms) < 2:
        return [factor]
    return [Link(chain(terms, "+-"), factor.is_inverse), Link(hundred, not factor.is_inverse)]


def _is_hundred(node: Node) -> bool:
    return isinstance(node, Number) and node.value == 100


def _is_percentage(node: Node, story: Story) -> bool:
    """Whether a node is a percentage of the text, or a sum of them with 100."""
    if isinstance(node, Operation) and node.operator in ("+", "-"):
        parts = [part for part in node.arguments if not _is_hundred(part)]
        return bool(parts) and all(_is_percentage(part, story) for part in parts)
    return story.is_percent(node)
