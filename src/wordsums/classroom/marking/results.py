"""A class's marks, by pupil and by question."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from typing_extensions import TypedDict

from wordsums.classroom.marking.marked import FORMAT_VERSION, Marked, MarkedJson
from wordsums.classroom.marking.mistakes import Mistake


class PupilJson(TypedDict):
    """One pupil's total, and a mark for each question."""

    name: str
    right: int
    cannot_tell: int
    responses: list[str]
    marks: list[MarkedJson]


class QuestionJson(TypedDict):
    """How a class did on one question. `share_right` is of the responses that got a mark."""

    heading: str
    right: int
    wrong: int
    cannot_tell: int
    share_right: float | None
    commonest_mistake: Mistake | None
    note: str | None


class ResultsJson(TypedDict):
    """The marks of a file. `pupils` and `questions` are empty unless it has a row for each pupil."""

    right: int
    wrong: int
    cannot_tell: int
    pupils: list[PupilJson]
    questions: list[QuestionJson]
    notes: list[str]
    format_version: int


@dataclass(frozen=True, slots=True)
class Pupil:
    """One row of a class's sheet."""

    name: str
    responses: Sequence[str]
    marks: Sequence[Marked]

    def count(self, mark: str) -> int:
        """How many of the pupil's responses got a mark."""
        return sum(marked.mark == mark for marked in self.marks)

    def to_json(self) -> PupilJson:
        """Its JSON form."""
        return {
            "name": self.name,
            "right": self.count("right"),
            "cannot_tell": self.count("cannot_tell"),
            "responses": list(self.responses),
            "marks": [marked.to_json() for marked in self.marks],
        }


@dataclass(frozen=True, slots=True)
class QuestionResult:
    """One column of a class's sheet."""

    heading: str
    marks: Sequence[Marked]
    note: str | None = None
    """Why it could not be marked, or a doubt about its key."""

    @property
    def share_right(self) -> float | None:
        """The share of right responses among those that got a mark."""
        marks = [marked.mark for marked in self.marks if marked.mark != "cannot_tell"]
        return marks.count("right") / len(marks) if marks else None

    @property
    def commonest_mistake(self) -> Mistake | None:
        """The mistake that most pupils made. A blank counts only if there is no other."""
        counts = Counter(marked.mistake for marked in self.marks if marked.mistake)
        return max(counts, key=lambda mistake: (mistake != "no_answer", counts[mistake]), default=None)

    def to_json(self) -> QuestionJson:
        """Its JSON form."""
        counts = Counter(marked.mark for marked in self.marks)
        return {
            "heading": self.heading,
            "right": counts["right"],
            "wrong": counts["wrong"],
            "cannot_tell": counts["cannot_tell"],
            "share_right": self.share_right,
            "commonest_mistake": self.commonest_mistake,
            "note": self.note,
        }


@dataclass
class Results:
    """What marking a file found."""

    counts: Counter[str] = field(default_factory=Counter)
    pupils: list[Pupil] = field(default_factory=list)
    questions: list[QuestionResult] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def to_json(self) -> ResultsJson:
        """Its JSON form."""
        return {
            "right": self.counts["right"],
            "wrong": self.counts["wrong"],
            "cannot_tell": self.counts["cannot_tell"],
            "pupils": [pupil.to_json() for pupil in self.pupils],
            "questions": [question.to_json() for question in self.questions],
            "notes": self.notes,
            "format_version": FORMAT_VERSION,
        }
