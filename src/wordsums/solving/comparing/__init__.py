"""The one comparison of a typed answer with ours, for options, keys and pupils' responses."""

from wordsums.solving.comparing.amounts import match_amounts
from wordsums.solving.comparing.kinds import match_other_kind
from wordsums.solving.comparing.match import Fit, Match
from wordsums.solving.comparing.target import Target
from wordsums.text.stated.statement import Statement

__all__ = ["Fit", "Match", "Target", "compare"]


def compare(statement: Statement, target: Target) -> Match:
    """How well a typed answer states ours. It fits only if all of it is accounted for."""
    if target.answer.number is None:
        return match_other_kind(statement, target)
    return match_amounts(statement, target, target.answer.number)
