"""What new numbers must keep for a problem to practise the same skill."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise

from wordsums.expression import Node, Number, Operation, evaluate, walk
from wordsums.expression.tree import rewrite
from wordsums.variants.rules.draft import Draft
from wordsums.variants.rules.story import Condition, Trial, holding

_CLOSE = Fraction(5, 4)
_LEEWAY_MINUTES = Fraction(40)


def skill_conditions(draft: Draft, original: Trial) -> list[Condition]:
    """What keeps a problem as hard: a ratio needs simplifying if it did, and a prime is not ruled out at sight."""
    found: list[Condition] = []
    text, quantities = draft.original.plain, draft.original.quantities
    ratios = [
        [a.value, b.value] for a, b in pairwise(quantities) if text[a.plain_span[1] : b.plain_span[0]].strip() == ":"
    ]
    for node in draft.equation.nodes() if draft.equation else ():
        if isinstance(node, Operation) and node.operator == "ratio":
            ratios.append([number.value for number in walk(node) if isinstance(number, Number)])
    for terms in ratios:
        found.append(holding(terms, lambda *new: math.gcd(*map(int, new)) == 1))
        found.append(holding(terms, lambda *new: math.gcd(*map(int, new)) > 1))
    if not draft.operators.isdisjoint(("prime", "composite", "primality")):
        found += [holding([quantity.value], lambda new: new % 2 == 1) for quantity in quantities]
    match draft.equation and draft.equation.root:
        case Operation(">=" | "<=" | ">" | "<", sides):
            found.append(partial(_is_close, sides))
    if "lcm" in draft.operators:
        found.append(lambda trial: trial.results[0] <= 3 * original.results[0])
        found.append(lambda trial: trial.results[0] not in trial.of(*(quantity.value for quantity in quantities)))
    for step in range(len(original.results)) if "until" in draft.operators else ():
        found.append(partial(_lasts_about_as_long, original, step))
    return [condition for condition in found if condition(original)]


def _lasts_about_as_long(original: Trial, step: int, trial: Trial) -> bool:
    old = original.results[step]
    leeway = max(old / 4, min(old, _LEEWAY_MINUTES))
    return abs(trial.results[step] - old) <= leeway


def _is_close(sides: Sequence[Node], trial: Trial) -> bool:
    """Whether two amounts are so near that a pupil must work out which is larger, and either may be."""

    def renewed(node: Node) -> Node:
        return Number(trial.of(node.value)[0]) if isinstance(node, Number) and node.index is not None else node

    smaller, larger = sorted(evaluate(rewrite(side, renewed)) for side in sides)
    return larger <= smaller * _CLOSE
