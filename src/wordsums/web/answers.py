"""The JSON that only the API gives. The JSON form of a solution, a verdict or a worksheet stands beside its record."""

from typing import Literal

from typing_extensions import TypedDict

from wordsums.classroom.checking.verdicts import Outcome, VerdictJson
from wordsums.classroom.worksheet.json_forms import OriginalJson, WorksheetJson


class Failure(TypedDict):
    """Why a request was refused, and which of its fields was at fault, if one was."""

    detail: str
    field: str | None


class Health(TypedDict):
    """A sign of life."""

    status: Literal["ok"]
    version: str


class CheckedItem(VerdictJson):
    """A bank's question with its verdict. A suspect key differs from an answer that we are not sure of.

    Its `place` finds it again: the sheet and row, or Moodle's name, ID number and category.
    """

    place: str
    text: str
    key: str
    is_suspect: bool
    warning: str | None


class Skipped(TypedDict):
    """A sheet, a section, a column or a passage of a bank that was left out, and why."""

    place: str
    reason: str
    may_hold_questions: bool


class Download(TypedDict):
    """A file, in Base64."""

    name: str
    base64: str


class CheckedBank(TypedDict):
    """The verdicts in the bank's order, and the bank with the verdicts added."""

    counts: dict[Outcome, int]
    items: list[CheckedItem]
    not_checked: list[Skipped]
    notes: list[str]
    file: Download


class Topic(TypedDict):
    """A topic of generated problems."""

    topic: str
    grades: list[int]


class VettedOriginal(OriginalJson):
    """A teacher's problem, with the `answer` that its equation gives."""

    answer: str | None


class Originals(TypedDict):
    """A teacher's problems in order, and the parts of their bank that were left out."""

    originals: list[VettedOriginal]
    not_read: list[Skipped]


class Slot(TypedDict):
    """A problem's place on a printed page. Its `height` is in millimetres, and its `picture` is SVG for the key."""

    number: str
    height: float
    has_options_in_a_row: bool
    picture: str | None


class LaidOutWorksheet(TypedDict):
    """A worksheet in the current format. For each version, `pages` lists its pages, each with its problems."""

    worksheet: WorksheetJson
    pages: list[list[list[Slot]]]
