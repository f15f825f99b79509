"""Whether the numbers that follow a right yes, no or name are true."""

import re
from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, permutations

from wordsums.errors import EquationError, UnreadableError
from wordsums.expression import Node, Operation, evaluate
from wordsums.solving.comparing.match import SAME, Match, doubt
from wordsums.solving.comparing.target import Target
from wordsums.text.numeral import Numeral
from wordsums.text.numerals import find_numerals
from wordsums.text.stated.directions import COMPARATIVE

_AFTER_MARGIN = re.compile(rf" ?(?:(?!is|are|was)[a-z¢%]+ )?(?:{COMPARATIVE}|short|left|spare|too|extra)\b", re.I)
_BEFORE_MARGIN = re.compile(r"\b(?:by|another) \W?$", re.IGNORECASE)
_SCALES = (Fraction(1), Fraction(100), Fraction(1, 100))


def with_reasons(text: str, target: Target) -> Match:
    """The fit of a right answer in words, which is in doubt if it goes on to a number that we do not reach."""
    known = target.wording.values | _values(target.equation.nodes() if target.equation else ())
    known |= _differences(known) | {Fraction(a // b) for a, b in permutations(target.wording.values, 2) if b}
    root = target.equation.right if target.equation else None
    margins = _differences(_values(map(_compared, root.arguments))) if isinstance(root, Operation) else set()

    def is_reached(numeral: Numeral) -> bool:
        after = _AFTER_MARGIN.match(text, numeral.end)
        is_what_is_compared = after and after[0].endswith("left") and "left" in target.wording.question
        is_margin = (after and not is_what_is_compared) or _BEFORE_MARGIN.search(text[: numeral.start])
        values = margins if margins and is_margin else known
        return numeral.style == "ordinal" or any(numeral.value * scale in values for scale in _SCALES)

    with suppress(UnreadableError):
        if all(map(is_reached, find_numerals(text)[0])):
            return SAME
    return doubt("aside", "begins rightly, but goes on to a number that we do not reach.")


def _compared(side: Node) -> Node:
    """A side of a comparison, without the name that it may have."""
    return side.arguments[-1] if isinstance(side, Operation) and side.operator == ":" else side


def _values(nodes: Iterable[Node]) -> set[Fraction]:
    values = set()
    for node in nodes:
        with suppress(EquationError):
            values.add(evaluate(node))
    return values


def _differences(values: Iterable[Fraction]) -> set[Fraction]:
    return {abs(a - b) for a, b in combinations(values, 2)}
