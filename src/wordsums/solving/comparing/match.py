"""How well a typed answer fits ours. A near miss is a doubt, and not a difference."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

Gap = Literal[
    "unread",
    "unit",
    "other_unit",
    "no_unit",
    "unknown_unit",
    "noun",
    "word",
    "aside",
    "form",
    "rounding",
    "inexact",
    "remainder",
    "sign",
]
"""What keeps a typed answer from being plainly ours."""


class Fit(IntEnum):
    """From worst to best."""

    DIFFERS = 0
    DOUBTFUL = 1
    CLOSE = 2
    SAME = 3


@dataclass(frozen=True, slots=True)
class Match:
    """A fit, with its cause unless the two answers are plainly the same or plainly differ."""

    fit: Fit
    remark: str = ""
    """The rest of a sentence that begins "The key" or "The response"."""
    gap: Gap | None = None

    @property
    def fits(self) -> bool:
        """Whether the typed answer is ours, exactly or near enough for a key."""
        return self.fit >= Fit.CLOSE

    def sentence(self, subject: str) -> str:
        """The remark as a sentence, if there is one."""
        return f"{subject} {self.remark}" if self.remark else ""


SAME, DIFFERS = Match(Fit.SAME), Match(Fit.DIFFERS)


def doubt(gap: Gap, remark: str) -> Match:
    """A match that a person has to settle."""
    return Match(Fit.DOUBTFUL, remark, gap)


def best(matches: Iterable[Match]) -> Match:
    """The first of the best matches. Of two differences, one with a known cause is the better."""
    return max(matches, key=lambda match: (match.fit, not match.fit and bool(match.gap)), default=DIFFERS)
