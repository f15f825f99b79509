"""The JSON that only the API gives. The JSON form of a solution, a verdict or a worksheet stands beside its record."""

from typing import Literal

from typing_extensions import TypedDict

from wordsums.classroom.checking.verdicts import Outcome, VerdictJson
from wordsums.classroom.worksheet.json_forms import OriginalJson
from wordsums.solving.solution import Status


class Failure(TypedDict):
    """Why a request was refused, and which of its fields was at fault, if one was."""

    detail: str
    field: str | None


class Health(TypedDict):
    """A sign of life."""

    status: Literal["ok"]
    version: str


class Quantity(TypedDict):
    """A number in the text. `start` and `end` count Unicode code points."""

    text: str
    start: int
    end: int
    value: str
    kind: str
    used: bool


class Alternative(TypedDict):
    """Another candidate answer, and its share of belief."""

    answer: float
    exact: str
    equation: str
    share: float


class Vote(TypedDict):
    """What one wording of the problem proposed. Without an equation, it abstained."""

    text: str
    kind: str
    answer: float | None
    exact: str | None
    equation: str | None
    weight: float
    is_for_winner: bool


class Solution(TypedDict):
    """An answer with its working, or the reason why there is none. Trust only the status `solved`."""

    status: Status
    reason: str | None
    answer: float | None
    exact: str | None
    display: str | None
    unit: str | None
    question: str | None
    equation: str | None
    steps: list[str]
    confidence: float | None
    quantities: list[Quantity]
    alternatives: list[Alternative]
    votes: list[Vote]
    parts: list["Solution"]
    format_version: int


class CheckedItem(VerdictJson):
    """A bank's question with its verdict. A suspect key differs from an answer that we are not sure of."""

    place: str
    text: str
    key: str
    is_suspect: bool


class Download(TypedDict):
    """A file, in Base64."""

    name: str
    base64: str


class CheckedBank(TypedDict):
    """The verdicts in the bank's order, and the bank with the verdicts added."""

    counts: dict[Outcome, int]
    items: list[CheckedItem]
    notes: list[str]
    file: Download


class Topic(TypedDict):
    """A topic of generated problems."""

    topic: str
    grades: list[int]


class Originals(TypedDict):
    """A teacher's problems, in order."""

    originals: list[OriginalJson]
