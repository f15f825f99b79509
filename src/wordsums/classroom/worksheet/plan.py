"""The choices that a teacher makes about a worksheet."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import get_args

from wordsums.classroom.worksheet.json_forms import WorkingSpace
from wordsums.errors import UsageError
from wordsums.synthetic.curriculum import LEVELS, Level
from wordsums.synthetic.regions import region_named

MAX_PROBLEMS = 500
MAX_VERSIONS = len(ascii_uppercase)
MAX_TITLE = 200
WORKING_SPACES: tuple[WorkingSpace, ...] = get_args(WorkingSpace)


@dataclass(frozen=True, slots=True)
class Plan:
    """What to make. The same plan and problems give the same worksheet.

    Without a `count` there are 10 problems, or one for each original of a smaller bank. `swaps` are problem numbers,
    from 1: each in turn is exchanged for another problem, and the rest stay as they are. `level` bears only on
    generated problems. `region` sets their money, measures and spelling, and the paper size of any Word file.
    """

    count: int | None = None
    versions: int = 1
    seed: int = 0
    title: str = "Word problems"
    swaps: Sequence[int] = ()
    level: Level = "core"
    region: str = "us"
    multiple_choice: bool = False
    working_space: WorkingSpace = "medium"

    def __post_init__(self) -> None:
        if self.count is not None and not 1 <= self.count <= MAX_PROBLEMS:
            raise UsageError(f"The count of problems must be from 1 to {MAX_PROBLEMS}, not {self.count}.")
        if not 1 <= self.versions <= MAX_VERSIONS:
            raise UsageError(f"The number of versions must be from 1 to {MAX_VERSIONS}, not {self.versions}.")
        if len(self.swaps) > MAX_PROBLEMS:
            raise UsageError(f"There may be at most {MAX_PROBLEMS} swaps.")
        if len(self.title) > MAX_TITLE or not "".join(self.title.split()).isprintable():
            raise UsageError(f"The title must be at most {MAX_TITLE} printable characters.")
        if self.level not in LEVELS:
            raise UsageError(f"Unknown level {self.level!r}. Choose from: {', '.join(LEVELS)}.")
        if self.working_space not in WORKING_SPACES:
            raise UsageError(f"Unknown working space {self.working_space!r}. Choose from: {', '.join(WORKING_SPACES)}.")
        region_named(self.region)
