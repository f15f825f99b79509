"""The bar model of a share in a ratio: a bar for each term, with the amount that is given and the one that is asked."""

import re

from wordsums.expression import Node, Number, Operation, walk
from wordsums.solving.working.board import Board, capital
from wordsums.solving.working.pictures.bars import MOST_BOXES, ONE, Bar, Box, Bracket, draw_bars
from wordsums.solving.working.story import Amount

_RATIO = re.compile(r"(?<![\d:.])\d+(?: ?: ?\d+){1,2}(?![\d:]|\.\d)|(?<=ratio of )\d+ to \d+")
_NAME = r"((?:[a-z]+ )?[^\W\d]+(?:'s)?)"
_NAMES = (
    re.compile(rf"ratio of (?:the number of )?{_NAME} to (?:the number of )?{_NAME}(?: to {_NAME})? (?:is|was) $"),
    re.compile(
        rf"(?:between|among|^|(?<=\. )) ?(?:{_NAME}, )?{_NAME} and {_NAME}"
        r"(?: shared? [^,]+)? in (?:the|a) ratio (?:of )?$"
    ),
)


def ratio_model(board: Board, amount: Amount, parts: Node, count: Node) -> str | None:
    """The picture of `amount / parts * count`, where the text has one ratio and those two are made of its terms."""
    reading = board.story.reading
    ratios = list(_RATIO.finditer(reading.plain))
    if len(ratios) != 1:
        return None
    start, end = ratios[0].span()
    places = [place for place, quantity in enumerate(reading.quantities) if start <= quantity.plain_span[0] < end]
    terms = [int(reading.quantities[place].value) for place in places]
    if len(terms) < 2 or min(terms) < 1 or max(terms) > MOST_BOXES:
        return None
    names = _names(reading.plain[:start], len(terms))
    bars, total = [Bar([Box(ONE)] * term, name) for term, name in zip(terms, names, strict=True)], ""
    for node, text in ((parts, board.full(amount)), (count, "?")):
        rows = [places.index(own.index) for own in walk(node) if isinstance(own, Number) and own.index in places]
        operators = {own.operator for own in walk(node) if isinstance(own, Operation)}
        if not operators and rows:
            bars[rows[0]] = _marked(bars[rows[0]], text, 0, is_last=rows[0] == len(terms) - 1)
        elif operators == {"-"} and len(rows) == 2 and terms[rows[0]] > terms[rows[1]]:
            bars[rows[0]] = _marked(bars[rows[0]], text, terms[rows[1]], is_last=rows[0] == len(terms) - 1)
        elif "-" not in operators and sorted(rows) == list(range(len(terms))) and not total:
            total = text
        else:
            return None
    title = f"A bar model of the ratio {' : '.join(map(str, terms))}, with {board.full(amount)} marked."
    return draw_bars(title, bars, total)


def _names(before: str, count: int) -> list[str]:
    """What the terms stand for, if the words before the ratio list them."""
    found = next(filter(None, (pattern.search(before) for pattern in _NAMES)), None)
    names = [capital(name) for name in found.groups() if name] if found else []
    return names if len(names) == count else [""] * count


def _marked(bar: Bar, text: str, start: int, *, is_last: bool) -> Bar:
    """A bar with a bracket from one of its boxes to its end, on the side where there is room."""
    bracket = Bracket(text, start, len(bar.boxes) - start)
    if text == "?":
        bar = bar._replace(boxes=[*bar.boxes[:start], *(box._replace(shade="asked") for box in bar.boxes[start:])])
    is_above = bar.above is None and (not is_last or bar.below is not None)
    return bar._replace(above=bracket) if is_above else bar._replace(below=bracket)
