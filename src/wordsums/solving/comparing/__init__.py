"""The one comparison of a typed answer with ours, for options, keys and pupils' responses."""

from wordsums.solving.comparing.accounting import unaccounted_words
from wordsums.solving.comparing.amounts import match_amounts
from wordsums.solving.comparing.kinds import match_other_kind
from wordsums.solving.comparing.match import Fit, Match, doubt
from wordsums.solving.comparing.reasons import unaccounted_numbers
from wordsums.solving.comparing.target import Target
from wordsums.text.stated.statement import Statement, read_statement

__all__ = ["Fit", "Match", "Target", "compare"]


def compare(statement: Statement, target: Target) -> Match:
    """How well a typed answer states ours. It fits only if all of it is accounted for."""
    match = _match_value(statement, target)
    if not match.fits or statement.text == target.answer.words:
        return match

    def is_ours(piece: str) -> bool:
        own = _match_value(read_statement(piece), target)
        return own.fits or own.gap == "form"

    remark = unaccounted_words(statement, target) or unaccounted_numbers(statement, target, is_ours)
    return doubt(match.gap or "word", remark) if remark else match


def _match_value(statement: Statement, target: Target) -> Match:
    if target.answer.number is None:
        return match_other_kind(statement, target)
    return match_amounts(statement, target, target.answer.number)
