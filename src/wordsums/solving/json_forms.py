"""The one JSON form of a solution. `Solution.to_json` is checked against it, and the HTTP API is described by it."""

from typing import Literal

from typing_extensions import TypedDict

from wordsums.expression.answer import AnswerKind
from wordsums.solving.working.results import LineKind

Status = Literal["solved", "unsure", "declined", "error"]


class AnswerJson(TypedDict):
    """An answer of any kind. `answer` and `exact` are null unless it is one number."""

    answer: float | None
    exact: str | None
    answer_kind: AnswerKind | None
    value: str | None


class QuantityJson(TypedDict):
    """A number in the text. `start` and `end` count Unicode code points."""

    text: str
    start: int
    end: int
    value: str
    kind: str
    used: bool


class AlternativeJson(AnswerJson):
    """Another candidate answer, and its share of belief."""

    equation: str
    share: float


class VoteJson(AnswerJson):
    """What one wording of the problem proposed. Without an equation, it abstained."""

    text: str
    kind: str
    equation: str | None
    weight: float
    is_for_winner: bool


class LineJson(TypedDict):
    """A line of working. `label` says what it finds, and `text` then begins with that."""

    text: str
    kind: LineKind
    label: str | None


class TagsJson(TypedDict):
    """A problem's topic, the number of steps in its working, and the earliest Common Core grade that it suits."""

    topic: str
    steps: int
    grade: int


class SolutionJson(AnswerJson):
    """An answer with its working, or the reason why there is none. Trust only the status `solved`."""

    status: Status
    reason: str | None
    code: str | None
    display: str | None
    written: str | None
    unit: str | None
    option: str | None
    question: str | None
    part_label: str | None
    equation: str | None
    steps: list[str]
    working: list[LineJson]
    hints: list[str]
    tags: TagsJson | None
    picture: str | None
    confidence: float | None
    quantities: list[QuantityJson]
    alternatives: list[AlternativeJson]
    votes: list[VoteJson]
    parts: list["SolutionJson"]
    format_version: int
