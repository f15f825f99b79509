"""A worksheet, and the problems that it is made from."""

import re
from dataclasses import dataclass
from fractions import Fraction

from wordsums.classroom.worksheet.json_forms import Basis, ExerciseJson, OriginalJson, WorksheetJson
from wordsums.expression import Equation, format_equation, steps
from wordsums.solving.writing import display, written
from wordsums.text import read
from wordsums.text.asked import asked_for

FORMAT_VERSION = 1
TO_CONFIRM = "To confirm: this key rests on the solver's equation, which nobody has checked."


_SIGNS = {" * ": " × ", " / ": " ÷ ", " - ": " − ", " % ": " mod "}
_ROUNDING = re.compile(r" = (\S+)\n(floor|ceil)\(\(?\1\)?\) =")
_DIRECTIONS = {"floor": "down", "ceil": "up"}


@dataclass(frozen=True, slots=True)
class Original:
    """A problem that a worksheet may put with other numbers, or the reason why it may not."""

    text: str
    equation: str | None = None
    basis: Basis | None = None
    reason: str | None = None
    """Why its equation is missing or unconfirmed."""
    place: str = ""
    """Where it is in its bank, such as `row 12`."""
    key: str = ""
    """Its key as typed, unless that names an option."""

    @property
    def is_trusted(self) -> bool:
        """Whether a key may rest on its equation without the teacher's word."""
        return self.basis not in (None, "unconfirmed")

    def to_json(self) -> OriginalJson:
        """Its JSON form."""
        return {
            "place": self.place,
            "text": self.text,
            "key": self.key,
            "equation": self.equation,
            "basis": self.basis,
            "reason": self.reason,
        }


@dataclass(frozen=True, slots=True)
class Exercise:
    """One problem on one version of a worksheet, with its key."""

    text: str
    equation: Equation
    answer: Fraction
    basis: Basis

    @property
    def number(self) -> str:
        """The answer as a person would write it, without its unit."""
        return display(self.answer, asked_for(read(self.text)))

    @property
    def key(self) -> str:
        """The answer with its unit: `39 buns`, `$12.50`, `25%`."""
        asked = asked_for(read(self.text))
        return written(self.answer, asked.unit, asked)

    @property
    def working(self) -> list[str]:
        """The steps, with the signs that pupils use. An equation that must be rearranged comes first."""
        lines = steps(self.equation, self.answer)
        if not self.equation.is_isolated:
            lines = list(dict.fromkeys([format_equation(self.equation), *lines]))
        return _for_pupils("\n".join(lines)).splitlines()

    @property
    def warning(self) -> str | None:
        """What the key must say beside this answer, if anything."""
        return TO_CONFIRM if self.basis == "unconfirmed" else None

    def to_json(self) -> ExerciseJson:
        """Its JSON form."""
        return {
            "text": self.text,
            "key": self.key,
            "exact": str(self.answer),
            "equation": format_equation(self.equation),
            "working": self.working,
            "basis": self.basis,
            "warning": self.warning,
        }


@dataclass(frozen=True, slots=True)
class Version:
    """The sheet that one group of pupils gets."""

    label: str
    exercises: tuple[Exercise, ...]


@dataclass(frozen=True, slots=True)
class Worksheet:
    """Versions whose problems match place by place, and the originals that could not be used."""

    title: str
    seed: int
    versions: tuple[Version, ...]
    left_out: tuple[Original, ...] = ()

    def to_json(self) -> WorksheetJson:
        """Its JSON form, keys included."""
        return {
            "title": self.title,
            "seed": self.seed,
            "versions": [
                {"label": version.label, "exercises": [exercise.to_json() for exercise in version.exercises]}
                for version in self.versions
            ],
            "left_out": [original.to_json() for original in self.left_out],
            "format_version": FORMAT_VERSION,
        }


def _for_pupils(lines: str) -> str:
    for sign, for_pupils in _SIGNS.items():
        lines = lines.replace(sign, for_pupils)
    return _ROUNDING.sub(lambda match: f", rounded {_DIRECTIONS[match[2]]} =", lines)
