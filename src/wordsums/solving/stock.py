"""Whether a story, as an equation reads it, has someone part with more than they have."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from wordsums.errors import EquationError
from wordsums.expression import Equation, Node, Number, Operation, evaluate, walk
from wordsums.text import Reading
from wordsums.text.asked import Asked

_HOLDS = re.compile(
    r"\b(?:ha[sd]|have|there (?:is|are|was|were)|holds?|held|contain(?:s|ed)?|owns?|owned|(?:starts?|started) with"
    r"|b(?:uys?|ought)|bake[sd]?|ma[kd]es?|pick(?:s|ed)?|collect(?:s|ed)?|save[sd])\b",
    re.IGNORECASE,
)
_PARTS_WITH = re.compile(
    r"\b(?:g[ia]ves?|eats?|ate|spen[dt]s?|sells?|sold|use[sd]?|los(?:es?|t)|dr[ia]nks?|donate[sd]?|pays?|paid"
    r"|thr[oe]ws?|br(?:eaks?|oke)|pours?|poured|cuts?|len[dt]s?|(?:takes?|took) (?:out|away)|g[eo]ts? off)\b",
    re.IGNORECASE,
)
_GAINS = re.compile(
    r"\b(?:b(?:uys?|ought)|g[eo]ts?|f(?:inds?|ound)|receive[sd]?|pick(?:s|ed)?|earn(?:s|ed)?|w(?:ins?|on)|bake[sd]?"
    r"|ma[kd]es?|collect(?:s|ed)?|add(?:s|ed)?|(?:is|was) given|g[ia]ves? (?:him|her|them|me|us))\b",
    re.IGNORECASE,
)
_LATER = re.compile(r"\b(?:then|later|next|afterwards?|after that|finally)\b", re.IGNORECASE)
_OUT_OF_ORDER = re.compile(r"\b(?:after(?! that)|before|earlier|already|previously|yesterday|meanwhile|while)\b", re.I)
_MAY_OWE = re.compile(
    r"\b(?:owe[sd]?|debts?|borrow\w*|overdra\w+|credit|account|loan|points?|scores?|yards?|profit|loss|needs?|short"
    r"|wants?|plans?)\b",
    re.IGNORECASE,
)
_CLAUSE_START = re.compile(r"[.?!;,] | (?:and|but) (?=(?:then )?[a-z]{3,})", re.IGNORECASE)


class _Event(NamedTuple):
    start: int
    """Where the text tells of it."""
    change: Fraction


def is_impossible(equation: Equation, reading: Reading, asked: Asked) -> bool:
    """Whether an aligned equation adds up a stock that, in the story's order, would fall below nothing.

    The equation's own order does not matter, so `8 + 10 - 12` is caught when the 12 go before the 10 come.
    """
    text = reading.plain
    if asked.may_be_negative or not equation.is_isolated:
        return False
    try:
        events = sorted(_events(equation.right, 1, reading))
    except EquationError:
        return False
    stock = Fraction(0)
    for place, event in enumerate(events):
        stock += event.change
        if stock < 0:
            return place > 0 and _is_shortfall(text, events[0], event, events[place + 1 :])
    return False


def _events(node: Node, sign: int, reading: Reading) -> Iterator[_Event]:
    if isinstance(node, Operation) and node.operator in ("+", "-"):
        yield from _events(node.arguments[0], sign, reading)
        yield from _events(node.arguments[1], -sign if node.operator == "-" else sign, reading)
    elif isinstance(node, Number) or (isinstance(node, Operation) and node.operator in ("*", "/")):
        places = [n.index for n in walk(node) if isinstance(n, Number) and n.index is not None]
        start = max((reading.quantities[place].plain_span[0] for place in places), default=0)
        yield _Event(start, sign * evaluate(node))
    else:
        raise EquationError("The equation is not a sum of amounts.")


def _is_shortfall(text: str, first: _Event, loss: _Event, later: list[_Event]) -> bool:
    """Whether the words bear it out: a stock, then a loss, and whatever is gained comes only afterwards."""
    if _MAY_OWE.search(text) or _OUT_OF_ORDER.search(text) or first.start == loss.start:
        return False
    gains = [event for event in later if event.change > 0]
    if gains and not _LATER.search(text, loss.start, gains[0].start):
        return False
    is_loss = _PARTS_WITH.search(told := _clause(text, loss)) and not _GAINS.search(told)
    return bool(is_loss and _HOLDS.search(_clause(text, first)) and all(_GAINS.search(_clause(text, g)) for g in gains))


def _clause(text: str, event: _Event) -> str:
    """The words that lead up to an event's number, and the two that follow it."""
    start = max((boundary.end() for boundary in _CLAUSE_START.finditer(text, 0, event.start)), default=0)
    following = re.compile(r"[^\s.,]*(?: (?!and\b|but\b)[\w']+){0,3}").match(text, event.start)
    return text[start : following.end() if following else event.start]
