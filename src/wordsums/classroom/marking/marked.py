"""The mark on one response, and the feedback that goes with it."""

from dataclasses import dataclass
from typing import Literal

from typing_extensions import TypedDict

from wordsums.classroom.marking.mistakes import Mistake

FORMAT_VERSION = 1
Mark = Literal["right", "wrong", "cannot_tell"]

_WELL_DONE = "Well done, that is right."
_RECHECK = "Your answer is right, and a line of your working is worth another look."
_FEEDBACK: dict[Mistake | None, str] = {
    "wrong_operation": "Good try: picture the story again, and think about which operation fits {where}.",
    "step_left_out": "You have made a good start, so read the question again to see which step is still to do.",
    "unneeded_number": "Good try: check whether the question really needs every number that you used.",
    "unit_not_converted": "Good try: look at the units, and change them so that they match what the question asks for.",
    "wrong_unit": "You are very close, so check which unit belongs with your number.",
    "remainder": "Your dividing is on the right track, so think about what to do with the part that is left.",
    "arithmetic_slip": "You are nearly there, so check your calculating {where}.",
    "wrong_order": "Good try: check which way round the question asks for things.",
    "wrong_form": "You are very close, so check how the question asks you to write the answer.",
    "rounding": "You are close, so check whether the question asks you to round, and to what.",
    "no_answer": "Have a go: start by finding what the question asks, and which numbers will help.",
    None: "Good try: read the question again, and check each step of your working.",
}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


class MarkedJson(TypedDict):
    """A response's mark. `line` counts the statements of its working from 1."""

    mark: Mark
    mistake: Mistake | None
    feedback: str
    line: int | None
    wrong_line: str | None
    note: str | None
    parts: list["MarkedJson"]
    mark_version: int


@dataclass(frozen=True, slots=True)
class Marked:
    """A response's mark. See docs/marking.md."""

    mark: Mark
    feedback: str
    """One sentence for the pupil, which does not give the answer."""
    mistake: Mistake | None = None
    line: int | None = None
    """Which line of the working is the first that is wrong, from 1."""
    wrong_line: str | None = None
    note: str | None = None
    """For the teacher: why there is no mark, or a doubt about the key. It may give the answer."""
    parts: tuple["Marked", ...] = ()

    def to_json(self) -> MarkedJson:
        """The form that the command line and the HTTP API share."""
        return {
            "mark": self.mark,
            "mistake": self.mistake,
            "feedback": self.feedback,
            "line": self.line,
            "wrong_line": self.wrong_line,
            "note": self.note,
            "parts": [part.to_json() for part in self.parts],
            "mark_version": FORMAT_VERSION,
        }


def right(line: int | None = None, wrong_line: str | None = None) -> Marked:
    """A right answer, whose working may still have a false line."""
    return Marked("right", _RECHECK if line else _WELL_DONE, line=line, wrong_line=wrong_line)


def wrong(mistake: Mistake | None, line: int | None = None, wrong_line: str | None = None) -> Marked:
    """A wrong answer. Its feedback has no digits, so that it cannot hold the answer by chance."""
    is_placed = line is not None and line <= len(_ORDINALS)
    where = f"in your {_ORDINALS[line - 1]} step" if line and is_placed else "at each step"
    return Marked("wrong", _FEEDBACK[mistake].format(where=where), mistake, line, wrong_line)


def unmarked(note: str) -> Marked:
    """A response that is left to the teacher."""
    return Marked("cannot_tell", "Thank you: your teacher will look at this answer.", note=note)
