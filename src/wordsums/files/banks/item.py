"""One question of a bank, whatever file it came from."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from string import ascii_uppercase

LETTERS = ascii_uppercase


@dataclass(frozen=True, slots=True)
class Item:
    """A question with its answer key."""

    text: str
    key: str = ""
    """As typed, such as `$4.50` or `7 r 2`. With options, a letter, a position or a value."""
    options: tuple[str, ...] = ()
    """Multiple-choice options that are kept apart from the text. The first is A."""
    tolerance: Fraction | None = None
    """How far from the key a response may be."""
    equation: str | None = None
    """The bank's own equation, as typed."""
    steps: tuple[str, ...] = ()
    name: str = ""
    category: str = ""
    other_keys: tuple[str, ...] = ()
    """Further answers that earn full credit."""
    decimal_comma: bool = False
    """Whether its file writes 4,5 for 4.5."""
    fault: str | None = None
    """Why it cannot be checked, if the file shows that."""
    warning: str | None = None
    """Something wrong with it that does not stop a check."""
    place: str = field(default="", compare=False)
    """Where it is in its file, such as `row 7` or `line 12`."""
    id_number: str = field(default="", compare=False)
    """Moodle's ID number."""

    def __post_init__(self) -> None:
        """From Python, a key or an option may be a number."""
        object.__setattr__(self, "key", "" if self.key is None else str(self.key))
        for name in ("options", "other_keys"):
            object.__setattr__(self, name, tuple(map(str, getattr(self, name))))

    @property
    def label(self) -> str:
        """What finds it again, such as `question 6 (Change v2; ID 7; Year 4/Money)`."""
        category = re.sub(r"^\$\w+\$/(?:top(?:/|$))?", "", self.category)
        details = "; ".join(filter(None, (self.name, self.id_number and f"ID {self.id_number}", category)))
        return f"{self.place} ({details})" if details else self.place
