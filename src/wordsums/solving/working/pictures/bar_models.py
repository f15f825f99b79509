"""Which bar model a problem has: parts and a whole, a comparison, equal groups, a fraction of an amount, or a ratio."""

import re
from fractions import Fraction

from wordsums.expression import Node, Number, Operation, walk
from wordsums.solving.working.board import Board, capital, in_prose
from wordsums.solving.working.pictures.bars import MOST_BOXES, ONE, Bar, Box, Bracket, draw_bars
from wordsums.solving.working.pictures.ratios import ratio_model
from wordsums.solving.working.story import Amount, Story
from wordsums.solving.working.wording import labels

_MOST_PARTS = 6
_IS_DIFFERENCE = re.compile(r"(?: [a-z]+)?? (?:more|fewer|less|[a-z]+er)(?: [a-z]+){0,2} than\b")
_IS_MULTIPLIER = re.compile(r"(?: times)? as [a-z]+\b")


def bar_model(board: Board, root: Node) -> str | None:
    """The bar model of an arranged tree, if the text gives each of its numbers and its shape has one."""
    numbers = [node for node in walk(root) if isinstance(node, Number)]
    if (
        not isinstance(root, Operation)
        or board.has_years
        or any(n.index is None or n.is_time or n.value <= 0 for n in numbers)
    ):
        return None
    given = [board.story.amount(node) for node in root.arguments if isinstance(node, Number)]
    is_simple = len(given) == len(root.arguments)
    match root:
        case Operation("share", (Number() as whole, parts, count)):
            return ratio_model(board, board.story.amount(whole), parts, count)
        case Operation("fraction_of") if is_simple:
            return _fraction(board, given[0].value, board.full(given[1]), "?")
        case Operation("whole_of") if is_simple:
            return _fraction(board, given[0].value, "?", board.full(given[1]))
        case Operation("-", (Number() as whole, Operation("fraction_of", (Number(part), other)))) if whole == other:
            return _fraction(board, part, board.full(board.story.amount(whole)), "?", asks_rest=True)
        case Operation("*" | "/") if is_simple:
            return _times_as_many(board, root.operator, given) or _groups(board, root.operator, given)
        case Operation("+" | "-") if is_simple and (board.story.compares or board.story.asks_difference):
            return _comparison(board, root.operator, given)
    return None if board.story.compares or board.story.says("difference|net|change in") else _part_whole(board, root)


def _after(board: Board, amount: Amount) -> str:
    quantity = board.story.quantity(amount.source)
    return board.story.around(quantity)[1] if quantity else ""


def _added(node: Node) -> list[Node]:
    is_sum = isinstance(node, Operation) and node.operator in ("+", "add")
    return (
        [term for own in node.arguments for term in _added(own)] if isinstance(node, Operation) and is_sum else [node]
    )


def _part_whole(board: Board, root: Node) -> str | None:
    whole = root
    terms: list[Node] = []
    while isinstance(whole, Operation) and whole.operator == "-":
        terms[:0] = _added(whole.arguments[1])
        whole = whole.arguments[0]
    nodes = [whole, *terms] if terms else _added(root)
    amounts = [board.story.amount(node) for node in nodes if isinstance(node, Number)]
    if not 1 < len(amounts) == len(nodes) <= _MOST_PARTS or len({a.measure.unit for a in amounts} - {None}) > 1:
        return None
    parts = amounts[1:] if terms else amounts
    boxes = [Box(part.value, board.measured(part)) for part in parts]
    known = in_prose([box.text for box in boxes])
    if not terms:
        return draw_bars(
            f"A bar model: the parts are {known}, and the whole is unknown.", [Bar(boxes, above=Bracket("?"))]
        )
    rest, total = amounts[0].value - sum(part.value for part in parts), board.measured(amounts[0])
    bar = Bar([*boxes, Box(rest, "?", "asked")], above=Bracket(total))
    return (
        draw_bars(f"A bar model: the whole, {total}, is made of {known} and an unknown part.", [bar])
        if rest > 0
        else None
    )


def _comparison(board: Board, operator: str, given: list[Amount]) -> str | None:
    story, (first, second) = board.story, given
    if operator == "+" and _IS_DIFFERENCE.match(_after(board, first)):
        first, second = second, first
    one, other = board.measured(first), board.measured(second)
    smaller = first.value - second.value if operator == "-" else first.value
    if smaller <= 0 or len({first.measure.unit, second.measure.unit} - {None}) > 1:
        return None
    if _IS_DIFFERENCE.match(_after(board, second)) and not story.asks_difference:
        sought, known = labels.people(operator, first, second, story)
        names = (sought, known) if sought and known else ("", "")
        if operator == "+":
            bars = [Bar([Box(smaller, "", "asked"), Box(second.value, other, "asked")], names[0], Bracket("?"))]
            bars.append(Bar([Box(smaller, one)], names[1]))
        else:
            bars = [Bar([Box(smaller), Box(second.value)], names[1], Bracket(one))]
            bars.append(Bar([Box(smaller, "?", "asked"), Box(second.value, other, "gap")], names[0]))
        return draw_bars(
            f"A bar model: the unknown amount is {other} {'more' if operator == '+' else 'less'} than {one}.", bars
        )
    if operator == "+" or not story.asks_difference or _IS_DIFFERENCE.match(_after(board, second)):
        return None
    more, less = _names(first, second, story)
    lower = Bar([Box(second.value, other), Box(smaller, "?", "gap")], less)
    bars = [Bar([Box(second.value), Box(smaller)], more, Bracket(one)), lower]
    return draw_bars(f"A bar model: the difference between {one} and {other} is unknown.", bars)


def _names(first: Amount, second: Amount, story: Story) -> tuple[str, ...]:
    """What tells two amounts apart: the people who have them, or else the things that they count."""
    for names in ([labels.holder(one, story) for one in (first, second)], [first.measure.noun, second.measure.noun]):
        if all(names) and names[0] != names[1]:
            return tuple(capital(name or "") for name in names)
    return "", ""


def _times_as_many(board: Board, operator: str, given: list[Amount]) -> str | None:
    base, times = given[::-1] if operator == "*" and _IS_MULTIPLIER.match(_after(board, given[0])) else given
    if not _IS_MULTIPLIER.match(_after(board, times)) or times.value not in range(2, MOST_BOXES + 1):
        return None
    sought, known = labels.people(operator, base, times, board.story)
    names, amount, count = (sought, known) if sought and known else ("", ""), board.measured(base), int(times.value)
    if operator == "*":
        bars = [Bar([Box(ONE, amount, "asked")] * count, names[0], Bracket("?")), Bar([Box(ONE, amount)], names[1])]
        return draw_bars(f"A bar model: the unknown amount is {count} times {amount}.", bars)
    bars = [Bar([Box(ONE)] * count, names[1], Bracket(amount)), Bar([Box(ONE, "?", "asked")], names[0])]
    return draw_bars(f"A bar model: {amount} is {count} times the unknown amount.", bars)


def _row(count: int, text: str, *, is_asked: bool = False) -> list[Box]:
    """Equal boxes. Of too many, only the first two and the last are drawn."""
    box = Box(ONE, text, "asked" if is_asked else "known")
    return (
        [box] * count
        if 0 < count * (len(text) + 2) <= 52 and count <= MOST_BOXES
        else [box, box, Box(Fraction(3), "…", "gap"), box]
    )


def _counts_groups(board: Board, groups: Amount, other: Amount) -> bool:
    """Whether an amount is surely the number of groups, and not their size."""
    own, story = groups.measure, board.story
    if groups.value.denominator > 1 or groups.value < 2 or own.per:
        return False
    if own.unit:
        return other.measure.per == own.unit
    return (
        bool(own.noun)
        and own.noun != other.measure.noun
        and (
            bool(other.measure.unit and not other.measure.per) or (story.is_group(groups) and not story.is_group(other))
        )
    )


def _groups(board: Board, operator: str, given: list[Amount]) -> str | None:
    first, second = given
    if board.story.says("area|volume|average|mean|probability|fraction|ways|different|combinations|scale"):
        return None
    if operator == "*":
        for groups, each in ((first, second), (second, first)):
            if _counts_groups(board, groups, each):
                size, count = board.measured(_plain(each)), board.full(groups)
                bar = Bar(_row(int(groups.value), size), above=Bracket("?"), below=Bracket(count))
                return draw_bars(f"A bar model: {count}, with {size} for each, make an unknown total.", [bar])
        return None
    total, quotient = board.full(_plain(first)), first.value / second.value
    if (first.measure.unit, first.measure.noun) == (second.measure.unit, second.measure.noun) != (None, None):
        if quotient.denominator > 1 or quotient < 4 or first.measure.per or board.story.asks("times"):
            return None
        size = board.measured(_plain(second))
        bar = Bar(_row(0, size), above=Bracket(total), below=Bracket("? groups"))
        return draw_bars(f"A bar model: {total} make an unknown number of groups of {size}.", [bar])
    if not _counts_groups(board, second, first):
        return None
    bar = Bar(_row(int(second.value), "?", is_asked=True), above=Bracket(total), below=Bracket(board.full(second)))
    return draw_bars(f"A bar model: {total} in {board.number(second)} equal parts of unknown size.", [bar])


def _plain(amount: Amount) -> Amount:
    return amount._replace(measure=amount.measure.without_rate())


def _fraction(board: Board, fraction: Fraction, whole: str, part: str, *, asks_rest: bool = False) -> str | None:
    top, bottom = fraction.as_integer_ratio()
    if bottom > MOST_BOXES:
        return None
    each = f"1/{bottom}" if bottom < 10 else ""
    taken = Box(ONE, each, "known" if asks_rest or part != "?" else "asked")
    boxes = [taken] * top + [Box(ONE, each, "asked" if asks_rest else "plain")] * (bottom - top)
    below = Bracket(part, top, bottom - top) if asks_rest else Bracket(part, 0, top)
    title = f"A bar model: a whole in {bottom} equal parts, of which {below.length} are marked."
    return draw_bars(title, [Bar(boxes, above=Bracket(whole), below=below)])
