"""A worksheet, and the problems that it is made from."""

from dataclasses import dataclass, field
from fractions import Fraction
from string import ascii_uppercase
from typing import TYPE_CHECKING, Self

from wordsums.classroom.worksheet.json_forms import (
    Basis,
    CourseJson,
    ExerciseJson,
    OriginalJson,
    WorkingSpace,
    WorksheetJson,
)
from wordsums.errors import EquationError, UnreadableError
from wordsums.expression import Answer, Equation, parse_equation
from wordsums.expression.numerals import exact_text
from wordsums.hashing import stable_hash
from wordsums.solving.presenting import solution_by
from wordsums.solving.solution import Solution
from wordsums.text import read
from wordsums.text.alignment import align

if TYPE_CHECKING:
    from wordsums.solving.solver import Solver

FORMAT_VERSION = 2
TO_CONFIRM = "To confirm: this key rests on the solver's equation, which nobody has checked."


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
    """Its key as typed, or the option that its key names."""
    constants: frozenset[Fraction] = field(default=frozenset(), compare=False)
    """Numbers of its text that must stay, because the solver took the equation's equal number for a constant."""
    solver: "Solver | None" = field(default=None, compare=False, repr=False)
    """The solver that vetted it, which also reads each new version."""

    @property
    def is_trusted(self) -> bool:
        """Whether a key may rest on its equation without the teacher's word."""
        return self.basis not in (None, "unconfirmed")

    @property
    def source(self) -> str:
        """A mark by which its versions on a saved worksheet are known, and which does not give its text away."""
        return f"{stable_hash(self.text):016x}"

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


def solution_of(text: str, equation: Equation | str) -> Solution | None:
    """A problem's solution by its equation, unless the two do not fit."""
    try:
        reading = read(text)
        return solution_by(align(parse_equation(equation) if isinstance(equation, str) else equation, reading), reading)
    except (EquationError, UnreadableError):
        return None


@dataclass(frozen=True, slots=True)
class Exercise:
    """One problem on one version of a worksheet, with its key."""

    text: str
    equation: str
    result: Answer
    key: str
    """The answer with its unit: `39 buns`, `$12.50`, `7:20 pm`."""
    working: tuple[str, ...]
    basis: Basis
    options: tuple[str, ...] = ()
    option: str | None = None
    """The letter of the right option."""
    source: str = ""
    """The `source` of the original that it was made from, if any."""

    @classmethod
    def of(cls, text: str, solution: Solution, basis: Basis, source: str = "") -> Self:
        """A problem that is keyed by a solution with an answer."""
        assert solution.result and solution.equation and solution.written
        working = tuple(line.text for line in solution.working)
        return cls(text, solution.equation, solution.result, solution.written, working, basis, source=source)

    @property
    def answer(self) -> Fraction | None:
        """The answer, if it is one number."""
        return self.result.number

    @property
    def lettered_options(self) -> list[str]:
        """Its options as they are printed: `A. 12 buns`."""
        return [f"{letter}. {option}" for letter, option in zip(ascii_uppercase, self.options, strict=False)]

    @property
    def lettered_key(self) -> str:
        """The key, after its option's letter if it has one."""
        return f"{self.option}. {self.key}" if self.option else self.key

    @property
    def picture(self) -> str | None:
        """A bar model or a number line as SVG, if one fits. It is drawn afresh, and never taken from a saved file."""
        solution = solution_of(self.text, self.equation)
        return solution.illustrated().picture if solution else None

    @property
    def warning(self) -> str | None:
        """What the key must say beside this answer, if anything."""
        return TO_CONFIRM if self.basis == "unconfirmed" else None

    def to_json(self) -> ExerciseJson:
        """Its JSON form."""
        return {
            "text": self.text,
            "key": self.key,
            "exact": exact_text(self.answer),
            "answer_kind": self.result.kind,
            "value": self.result.value,
            "options": list(self.options),
            "option": self.option,
            "equation": self.equation,
            "working": list(self.working),
            "basis": self.basis,
            "warning": self.warning,
            "source": self.source,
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
    notes: tuple[str, ...] = ()
    """What a teacher should know before handing it out, such as that it is short or repeats a problem."""
    region: str = "us"
    working_space: WorkingSpace = "medium"
    course: CourseJson | None = field(default=None, hash=False)
    """What its problems were drawn from, if they were generated."""

    def to_json(self) -> WorksheetJson:
        """Its JSON form, keys included."""
        return {
            "title": self.title,
            "seed": self.seed,
            "region": self.region,
            "working_space": self.working_space,
            "course": self.course,
            "notes": list(self.notes),
            "versions": [
                {"label": version.label, "exercises": [exercise.to_json() for exercise in version.exercises]}
                for version in self.versions
            ],
            "left_out": [original.to_json() for original in self.left_out],
            "format_version": FORMAT_VERSION,
        }
