"""What the API gives, for its OpenAPI description. The values themselves come from each record's `to_json`."""

from typing import Literal

from pydantic import BaseModel

from wordsums.classroom.checking.verdicts import Outcome
from wordsums.classroom.worksheet.model import Basis
from wordsums.solving.solution import Status


class Failure(BaseModel):
    """Why a request was refused, and which of its fields was at fault, if one was."""

    detail: str
    field: str | None


class Health(BaseModel):
    """A sign of life."""

    status: Literal["ok"]
    version: str


class Quantity(BaseModel):
    """A number in the text. `start` and `end` count Unicode code points."""

    text: str
    start: int
    end: int
    value: str
    kind: str
    used: bool


class Alternative(BaseModel):
    """Another candidate answer, and its share of belief."""

    answer: float
    exact: str
    equation: str
    share: float


class Vote(BaseModel):
    """What one wording of the problem proposed. Without an equation, it abstained."""

    text: str
    kind: str
    answer: float | None
    exact: str | None
    equation: str | None
    weight: float
    is_for_winner: bool


class Solution(BaseModel):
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


class Variant(BaseModel):
    """A problem put another way."""

    text: str
    equation: str | None
    answer: float | None
    kind: str
    keeps_answer: bool


class Verdict(BaseModel):
    """Whether a key agrees with our answer, and why."""

    verdict: Outcome
    reason: str
    our_answer: float | None
    our_exact: str | None
    our_display: str | None
    our_equation: str | None
    our_steps: list[str]
    confidence: float | None
    part_verdicts: list["Verdict"]
    verdict_version: int


class CheckedItem(Verdict):
    """A bank's question with its verdict. A suspect key differs from an answer that we are not sure of."""

    place: str
    text: str
    key: str
    is_suspect: bool


class Download(BaseModel):
    """A file, in Base64."""

    name: str
    base64: str


class CheckedBank(BaseModel):
    """The verdicts in the bank's order, and the bank with the verdicts added."""

    counts: dict[Outcome, int]
    items: list[CheckedItem]
    notes: list[str]
    file: Download


class Topic(BaseModel):
    """A topic of generated problems."""

    topic: str
    grades: list[int]


class Original(BaseModel):
    """A teacher's problem. Its equation is trusted if `basis` is `given` or `solved`; else `reason` says why not."""

    place: str
    text: str
    key: str
    equation: str | None
    basis: Basis | None
    reason: str | None


class Originals(BaseModel):
    """A teacher's problems, in order."""

    originals: list[Original]


class Exercise(BaseModel):
    """One problem on one version, with its key."""

    text: str
    key: str
    exact: str
    equation: str
    working: list[str]
    basis: Basis
    warning: str | None


class Version(BaseModel):
    """The sheet that one group of pupils gets."""

    label: str
    exercises: list[Exercise]


class Worksheet(BaseModel):
    """Versions whose problems match place by place, and the problems that could not be used."""

    title: str
    seed: int
    versions: list[Version]
    left_out: list[Original]
    format_version: int
