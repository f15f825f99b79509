"""Which of some options are our answer. An option may also be the calculation that gives it."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from wordsums.errors import EquationError
from wordsums.expression import Equation, Node, Number, Operation, X, evaluate, solve, walk
from wordsums.expression.tree import has_unknown
from wordsums.solving.comparing import compare
from wordsums.solving.comparing.match import DIFFERS, SAME, Fit, Match, doubt
from wordsums.solving.comparing.target import Target
from wordsums.text.stated.statement import Statement, read_statement
from wordsums.text.stated.sums import sides_of

_NONE_OF_THESE = re.compile(r"\W*(?:none|neither)(?: of (?:the |these|them).*)?\W*|\W*not (?:here|given)\W*", re.I)


def is_none_of_these(option: str) -> bool:
    """Whether an option says that the others are wrong."""
    return bool(_NONE_OF_THESE.fullmatch(option))


def match_option(option: str, target: Target, *, decimal_comma: bool = False) -> Match:
    """The fit of one option, by itself."""
    value, (statement, sides) = target.answer.number, _read(option, decimal_comma)
    if value is not None and any(isinstance(side, Operation) for side in sides):
        return _calculation(sides, value, target)
    if is_none_of_these(option) and option.strip(" .").lower() != target.answer.words.lower():
        return DIFFERS
    return compare(statement, target)


def right_options(options: Sequence[str], matches: Sequence[Match]) -> list[int]:
    """The places of the options that fit best. If every other plainly differs, that is "none of these"."""
    ranks = [_rank(option, match) for option, match in zip(options, matches, strict=True)]
    if any(match.fits for match in matches):
        return [place for place, rank in enumerate(ranks) if rank == max(ranks)]
    if any(match.fit for match in matches):
        return []
    return [place for place, option in enumerate(options) if is_none_of_these(option)]


@lru_cache(maxsize=64)
def _read(option: str, decimal_comma: bool) -> tuple[Statement, tuple[Node, ...]]:
    """Remembered, because each of a problem's candidate answers is compared with each option."""
    return read_statement(option, decimal_comma=decimal_comma), sides_of(option)


def _rank(option: str, match: Match) -> tuple[Fit, bool, bool]:
    """Of two equal options, the better has no flaw, and then is in its lowest terms."""
    return match.fit, match.gap is None, not any(amount.is_reducible for amount in _read(option, False)[0].amounts)


def _calculation(sides: Sequence[Node], value: Fraction, target: Target) -> Match:
    """An expression or number sentence is ours if it has our value over our numbers."""
    numbers = _values(sides)
    try:
        if any(map(has_unknown, sides)):
            if len(sides) != 2:
                return doubt("unread", "is an expression with a letter, and not a value.")
            is_equal = value in solve(Equation(X, sides[0]) if sides[1] == X else Equation(*sides))
        else:
            results = {evaluate(side) for side in sides}
            is_equal = results == {value} or (len(sides) == 2 and len(results) == 1 and value in numbers)
            if len(sides) > 1 and value in numbers:
                numbers.remove(value)
    except EquationError:
        return DIFFERS
    own = _values([target.equation.left, target.equation.right]) if target.equation else []
    if is_equal and numbers == own:
        is_turned = len(sides) > 1 and not any(side == X or _values([side]) == [value] for side in sides)
        return Match(Fit.CLOSE, "is a related fact.") if is_turned else SAME
    is_value = any(map(has_unknown, sides)) or evaluate(sides[0]) == value
    return Match(Fit.CLOSE, "has our value, over other numbers.", "form") if is_equal and is_value else DIFFERS


def _values(sides: Sequence[Node]) -> list[Fraction]:
    return sorted(node.value for side in sides for node in walk(side) if isinstance(node, Number))
