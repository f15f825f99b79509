"""The JSON forms of a worksheet and its parts, which the command line and the HTTP API share."""

from typing import Literal

from typing_extensions import TypedDict

from wordsums.expression.answer import AnswerKind
from wordsums.synthetic.curriculum import Level

Basis = Literal["family", "given", "solved", "unconfirmed"]
"""Where an equation came from. Only `unconfirmed` is not trusted."""
WorkingSpace = Literal["small", "medium", "large"]
"""How much room a printed problem leaves for working."""


class OriginalJson(TypedDict):
    """A teacher's problem. Its equation is trusted if `basis` is `given` or `solved`; else `reason` says why not."""

    place: str
    text: str
    key: str
    equation: str | None
    basis: Basis | None
    reason: str | None


class ExerciseJson(TypedDict):
    """One problem on one version, with its key. In multiple choice, `option` is the letter of the right one."""

    text: str
    key: str
    exact: str | None
    answer_kind: AnswerKind
    value: str
    options: list[str]
    option: str | None
    equation: str
    working: list[str]
    basis: Basis
    warning: str | None
    source: str


class VersionJson(TypedDict):
    """The sheet that one group of pupils gets."""

    label: str
    exercises: list[ExerciseJson]


class CourseJson(TypedDict):
    """What the problems of a generated worksheet were drawn from."""

    topic: str | None
    grade: int
    level: Level


class WorksheetJson(TypedDict):
    """Versions whose problems match place by place, and the problems that could not be used."""

    title: str
    seed: int
    region: str
    working_space: WorkingSpace
    course: CourseJson | None
    notes: list[str]
    versions: list[VersionJson]
    left_out: list[OriginalJson]
    format_version: int
