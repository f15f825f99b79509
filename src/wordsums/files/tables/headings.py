"""Finding a table's header, and its columns, by the names that people give them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

from wordsums.errors import FileError

TEXT_FLAG = "--text-column"
TEXT_NAMES = (
    *("text", "problem", "problems", "question", "questions", "problem text", "question text", "word problem"),
    *("word problems", "math problem", "maths problem", "problem statement", "story problem", "sQuestion"),
    *("original text", "question stem", "stem", "prompt", "body", "story", "exercise", "task", "input"),
)
ANSWER_NAMES = (
    *("answer", "answers", "key", "answer key", "correct answer", "right answer", "expected answer", "final answer"),
    *("ans", "correct", "expected", "solution", "result"),
)
EQUATION_NAMES = ("equation", "equations", "formula", "expression", "number sentence")

HEAD_ROWS = 50
"""How far down a header is looked for."""
_MIN_PROBLEM_WORDS = 4
_LONGEST_NAME = 200


def plain_name(heading: object) -> str:
    """A heading without its letter case, spaces, punctuation or closing remark in brackets."""
    name = unicodedata.normalize("NFKC", str(heading)[:_LONGEST_NAME]).casefold().strip()
    return re.sub(r"(?<=.)[(\[].*[)\]]$|[\W_]", "", name.replace("#", "number")) or name


_TEXTS = {plain_name(name) for name in TEXT_NAMES}
_STORIES = {"body", "story", "context", "passage"}
_WEAK = {"exercise", "task", "input"}
_KNOWN = _TEXTS | {plain_name(name) for name in (*ANSWER_NAMES, *EQUATION_NAMES, "id", "no", "number", "topic")}


def is_blank(cell: Any) -> bool:
    """Whether a cell shows nothing."""
    return cell is None or (isinstance(cell, str) and not cell.strip())


def looks_like_problem(cell: Any) -> bool:
    """Whether a cell is plainly no heading or title."""
    return isinstance(cell, str) and len(cell.split()) >= _MIN_PROBLEM_WORDS and bool(re.search(r"\?|\d.*\.", cell))


def letter(place: int) -> str:
    """A column's letter in a spreadsheet: A for 0."""
    return (letter(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def place_of(choice: str) -> int | None:
    """The place, from 0, that a letter or a number such as `B` or `2` means."""
    if re.fullmatch(r"[1-9][0-9]{0,3}", choice):
        return int(choice) - 1
    return ord(choice.upper()) - ord("A") if re.fullmatch(r"[A-Za-z]", choice) else None


def column_names(header: Sequence[Any], width: int = 0) -> list[str]:
    """A distinct name for each column: `column C` where it has no heading, `note (2)` for a second `note`."""
    names: dict[str, None] = {}
    for place, cell in enumerate([*header, *[None] * (width - len(header))]):
        name = first = f"column {letter(place)}" if is_blank(cell) else str(cell).strip()
        count = 1
        while name in names:
            count += 1
            name = f"{first} ({count})"
        names[name] = None
    return list(names)


def header_score(cells: Sequence[Any], chosen: Sequence[str]) -> tuple[int, bool] | None:
    """How much a row looks like the header. None if it does not name the problems' column."""
    names = [plain_name(cell) for cell in cells if not is_blank(cell)]
    wanted = {plain_name(name) for name in chosen} or _TEXTS
    if wanted.isdisjoint(names) or any(looks_like_problem(c) and plain_name(c) not in wanted for c in cells):
        return None
    return len((_KNOWN | wanted).intersection(names)), len(names) > 1


def find_header(rows: Sequence[Sequence[Any]], chosen: Sequence[str]) -> int | None:
    """The place of the row that names the problems' column, if one does."""
    scores: dict[int, tuple[int, bool]] = {}
    filled = [(place, [cell for cell in cells if not is_blank(cell)]) for place, cells in enumerate(rows)]
    for (place, cells), (_, below) in pairwise([*(pair for pair in filled if pair[1]), (0, [])]):
        if scores and any(map(looks_like_problem, cells)):
            break
        is_title = len(cells) == 1 and len(below) > 1 and all(map(_looks_like_heading, below))
        if not is_title and (score := header_score(cells, chosen)):
            scores[place] = score
    return max(scores, key=scores.__getitem__, default=None)


def _looks_like_heading(cell: Any) -> bool:
    return len(str(cell).split()) < _MIN_PROBLEM_WORDS and not re.search(r"\d", str(cell))


def find_column(columns: Sequence[str], names: Iterable[str], flag: str) -> str | None:
    """The column with one of these names. The first name wins over the rest; two of the rest are ambiguous."""
    first, *rest = (plain_name(name) for name in names)
    found = [c for c in columns if plain_name(c) == first] or [c for c in columns if plain_name(c) in rest]
    if len(found) > 1:
        raise FileError(f"Both {found[0]!r} and {found[1]!r} could be the {first} column. Choose one with {flag}.")
    return found[0] if found else None


def chosen_column(columns: Sequence[str], choice: str, flag: str) -> str:
    """The column that a user means by its name, letter or number."""
    if choice in columns:
        return choice
    if found := find_column(columns, [choice], flag):
        return found
    place = place_of(choice)
    if place is None or place >= len(columns):
        raise FileError(f"There is no column {choice!r} for {flag}. The columns are: {listed(columns)}.")
    return columns[place]


def text_columns(columns: Sequence[str], chosen: Sequence[str]) -> list[str]:
    """The column that holds the problem, or those that hold its story and its question."""
    if chosen:
        return [chosen_column(columns, choice, TEXT_FLAG) for choice in chosen]
    stories = [column for column in columns if plain_name(column) in _STORIES]
    likely = [column for column in columns if plain_name(column) not in _STORIES | _WEAK]
    found = find_column(likely, TEXT_NAMES, TEXT_FLAG) or find_column(columns, TEXT_NAMES, TEXT_FLAG)
    if found is None:
        raise no_text_column(columns)
    return [*stories, found] if plain_name(found) == "question" else [found]


def no_text_column(columns: Sequence[Any]) -> FileError:
    """The error for a table whose problems cannot be found."""
    return FileError(
        f"No column is called text, problem or question; found: {listed(columns)}. "
        f"Say which holds the problems with {TEXT_FLAG}."
    )


def listed(names: Sequence[Any]) -> str:
    """Some names, short enough for a message."""
    shown = [repr(str(name)[:40]) for name in names[:12]]
    if len(names) > len(shown):
        shown.append("...")
    return ", ".join(shown) or "none"
