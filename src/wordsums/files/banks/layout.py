"""What a user tells the reader of a bank, and what the reader has to tell the user."""

from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Layout:
    """What a file does not say about itself. A column is given by its heading, letter or number."""

    text_column: str | Sequence[str] | None = None
    key_column: str | None = None
    option_columns: Sequence[str] = ()
    equation_column: str | None = None
    sheet: str | None = None
    """Left out, every sheet that holds problems is read."""
    encoding: str | None = None


@dataclass(frozen=True, slots=True)
class Skipped:
    """A sheet, a section, a column or a passage of a bank that was left out."""

    place: str
    """Such as `sheet Week 2` or `row 14`."""
    reason: str
    may_hold_questions: bool = True
    """False for what is only named for completeness, such as a class list or a hidden sheet."""

    def __str__(self) -> str:
        return f"{self.place}. {self.reason}"


@dataclass(slots=True)
class Remarks:
    """What reading a bank found beside its items. It is complete once every row has been read."""

    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What was assumed, such as which columns of a sheet without a header are which."""
