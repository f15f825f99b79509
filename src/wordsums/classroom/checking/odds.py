"""The chance that a key is wrong, by Bayes' rule, from our calibrated confidence and how the key stands to our answer.

The rates were counted on the school papers' validation and calibration splits, with the slips of
`benchmarks/key_checking.py`. They describe how people and solvers go wrong, and not how often, so they need no
refitting for a new model.
"""

from fractions import Fraction
from typing import NamedTuple

from wordsums.expression import format_number
from wordsums.solving.comparing import Match
from wordsums.text.stated.statement import read_statement

LEAST_TO_DISAGREE = 0.8
"""The chance of being wrong from which a key disagrees with an unsure answer."""
MOST_TO_AGREE = 0.02
"""The chance of being wrong up to which a key agrees with an unsure answer."""

_WRONG_KEYS = 0.2
"""The share of a bank's keys that is taken to be wrong before any is checked."""


class Rates(NamedTuple):
    """How often a key stands to our answer in some way, in each of the three cases in which it can."""

    only_key_wrong: float
    both_wrong: float
    only_we_wrong: float


SLIPPED = Rates(0.33, 0.01, 0.006)
"""The key is our answer but for its unit, its point, or the order of two digits. We seldom miss in these ways."""
UNRELATED = Rates(0.55, 0.9, 0.35)
"""The key is neither that, nor any other reading that the solver lists."""
_SHARED_MISTAKE = 0.04
"""How often a wrong key is the very answer that we wrongly give, where any number is possible."""


def wrong_if_different(confidence: float, rates: Rates) -> float:
    """The chance that a key is wrong, if it is not our answer."""
    wrong = _WRONG_KEYS * (confidence * rates.only_key_wrong + (1 - confidence) * rates.both_wrong)
    right = (1 - _WRONG_KEYS) * (1 - confidence) * rates.only_we_wrong
    return wrong / (wrong + right)


def wrong_if_same(confidence: float, options: int = 0) -> float:
    """The chance that a key is wrong, if it is our answer. Among a few `options`, two mistakes often meet."""
    shared = max(1 / (options - 1), _SHARED_MISTAKE) if options > 1 else _SHARED_MISTAKE
    wrong = _WRONG_KEYS * (1 - confidence) * shared
    return wrong / (wrong + (1 - _WRONG_KEYS) * confidence)


def is_slip(key: str, match: Match, answer: Fraction | None) -> bool:
    """Whether a key that differs from our answer is that answer with a slip of the pen."""
    amounts = read_statement(key).amounts
    if match.gap == "unit" or not (amounts and answer):
        return match.gap == "unit"
    typed, own = format_number(amounts[0].value), format_number(answer)
    changed = [place for place, pair in enumerate(zip(typed, own, strict=False)) if pair[0] != pair[1]]
    is_swapped = sorted(typed) == sorted(own) and len(changed) == 2 and own[changed[0] : changed[1] + 1].isdigit()
    return is_swapped or amounts[0].value / answer in (10, Fraction(1, 10))
