"""How a version's problems fall on pages. HTML and Word share it, so both print alike on A4 and on Letter.

Lengths are in millimetres.
"""

import textwrap
from typing import NamedTuple

from wordsums.classroom.worksheet.json_forms import WorkingSpace
from wordsums.classroom.worksheet.model import Exercise, Version, Worksheet

_LINE = 5.6
_AROUND_TEXT = 12
"""The answer line or the row of options, and the gaps above and below a problem."""

_BODY = 226
"""A Letter page, which is the shorter, without its margins and its name line."""
_TITLE_LINE, _TITLE_CHARACTERS = 7, 42
_LINE_CHARACTERS = 78
_OPTION_GAP = 4
_SPACES: dict[WorkingSpace, tuple[int, int]] = {"small": (10, 0), "medium": (5, 7), "large": (3, 35)}
"""The most problems on a page, and the least room for working under each."""


class Slot(NamedTuple):
    """A problem on a page. `room` is what is left for working within its `height`."""

    number: str
    exercise: Exercise
    height: float
    room: float


def numbered(worksheet: Worksheet, version: Version) -> list[tuple[str, Exercise]]:
    """Each problem with its number: `3`, or `B3` where there are several versions."""
    label = version.label if len(worksheet.versions) > 1 else ""
    return [(f"{label}{number}", exercise) for number, exercise in enumerate(version.exercises, 1)]


def has_options_in_a_row(exercise: Exercise) -> bool:
    """Whether a problem's options fit on one line."""
    return sum(len(option) + _OPTION_GAP for option in exercise.lettered_options) <= _LINE_CHARACTERS


def pages_of(worksheet: Worksheet, version: Version) -> list[list[Slot]]:
    """A version's pages. A blank one follows if the next version would else start on the back of a sheet."""
    most, least_room = _SPACES[worksheet.working_space]
    body = _BODY - _TITLE_LINE * _lines(worksheet.title, _TITLE_CHARACTERS)
    pages: list[list[tuple[str, Exercise]]] = [[]]
    for number, exercise in numbered(worksheet, version):
        needed = sum(_height(other) + least_room for other in (exercise, *(other for _, other in pages[-1])))
        if pages[-1] and (len(pages[-1]) == most or needed > body):
            pages.append([])
        pages[-1].append((number, exercise))
    if len(pages) % 2 and version is not worksheet.versions[-1]:
        pages.append([])
    return [_spread(page, body * len(page) / most, least_room) for page in pages]


def _spread(page: list[tuple[str, Exercise]], share: float, least_room: float) -> list[Slot]:
    """Equal room for each problem. A page that is not full uses only its `share` of the body."""
    filled = sum(_height(exercise) for _, exercise in page)
    room = max(least_room, (share - filled) / len(page)) if page else 0
    return [Slot(number, exercise, round(_height(exercise) + room, 1), room) for number, exercise in page]


def _height(exercise: Exercise) -> float:
    option_lines = 0 if has_options_in_a_row(exercise) else len(exercise.options) - 1
    return _LINE * (_lines(exercise.text, _LINE_CHARACTERS) + option_lines) + _AROUND_TEXT


def _lines(text: str, width: int) -> int:
    return sum(len(textwrap.wrap(line, width)) or 1 for line in text.split("\n"))
