"""What a pupil or a teacher is given beside the answer."""

from dataclasses import dataclass
from typing import Literal

LineKind = Literal["note", "step", "answer"]


@dataclass(frozen=True, slots=True)
class Line:
    """A line of working. A `step` works something out, a `note` does not, and the last line is the `answer`."""

    text: str
    kind: LineKind = "step"
    label: str | None = None
    """What the line finds, where the problem shows that. `text` then begins with it."""


@dataclass(frozen=True, slots=True)
class Tags:
    """What a problem is about, how many steps its working has, and the earliest Common Core grade that it suits."""

    topic: str
    steps: int
    grade: int
