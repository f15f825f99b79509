"""An answer of any kind, and its one plain form."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, Self, get_args

from wordsums.errors import UsageError
from wordsums.expression.numerals import clock_text, format_number

AnswerKind = Literal["number", "time", "yes_no", "choice", "ratio", "list", "quotient_remainder"]
ANSWER_KINDS: tuple[AnswerKind, ...] = get_args(AnswerKind)

_SEPARATORS = {"number": ",", "ratio": ":", "list": ", ", "quotient_remainder": " r "}
_NUMBER = re.compile(r"-?[0-9]{1,300}(?:/0*[1-9][0-9]{0,299}|\.[0-9]{1,300})?")
_TIME = re.compile(r"([01]?[0-9]|2[0-3]):([0-5][0-9])")


@dataclass(frozen=True, slots=True)
class Answer:
    """What a label comes to. A time is its minutes after midnight; a choice, or yes or no, is in `words`."""

    kind: AnswerKind
    numbers: tuple[Fraction, ...] = ()
    words: str = ""
    as_fractions: bool = field(default=False, compare=False)
    """Whether a list shows 3/4 rather than 0.75."""
    is_24_hour: bool = field(default=True, compare=False)
    """Whether a time settles am or pm."""

    @classmethod
    def of(cls, number: Fraction) -> Self:
        """The answer that is one number."""
        return cls("number", (number,))

    @classmethod
    def from_value(cls, kind: AnswerKind, value: str) -> Self:
        """The answer whose plain form is `value`."""
        if kind == "choice" or (kind == "yes_no" and value in ("yes", "no")):
            return cls(kind, words=value)
        if kind == "time" and (time := _TIME.fullmatch(value)):
            hour, minute = int(time[1]), int(time[2])
            return cls(kind, (Fraction(hour * 60 + minute),), is_24_hour=not 1 <= hour <= 12)
        if kind in _SEPARATORS:
            pieces = [piece.strip() for piece in value.split(_SEPARATORS[kind].strip())]
            count = {"number": 1, "quotient_remainder": 2}.get(kind, len(pieces))
            if len(pieces) == count and all(map(_NUMBER.fullmatch, pieces)):
                return cls(kind, tuple(map(Fraction, pieces)), as_fractions="/" in value)
        raise UsageError(f"{value[:40]!r} is not an answer of the kind {kind[:40]!r}.")

    @property
    def number(self) -> Fraction | None:
        """The answer, if it is one number."""
        return self.numbers[0] if self.kind == "number" else None

    @property
    def value(self) -> str:
        """The plain form: `7/2`, `19:20`, `yes`, `Mia`, `4:3`, `1, 2, 3, 6` or `7 r 2`."""
        if self.kind == "time":
            return clock_text(self.numbers[0])
        if self.kind not in _SEPARATORS:
            return self.words
        as_fraction = self.as_fractions or self.kind == "number"
        return _SEPARATORS[self.kind].join(format_number(number, as_fraction=as_fraction) for number in self.numbers)

    @property
    def shown(self) -> str:
        """The plain form, but with 3.5 for 7/2."""
        return self.value if self.number is None else format_number(self.number)
