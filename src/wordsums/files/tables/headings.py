"""Finding a table's header, and its columns, by the names that people give them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

from wordsums.errors import FileError
from wordsums.files.wording import looks_like_problem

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
WEAK_ANSWER_NAMES = ("correct", "expected", "solution", "result")
"""Those that may also head something else."""
EQUATION_NAMES = ("equation", "equations", "formula", "expression", "number sentence")
OPTION_LISTS = ("options", "choices", "answeroptions", "answerchoices", "alternatives", "answers")
"""The plain names of a column or field that holds all of a question's options."""

HEAD_ROWS = 50
"""How far down a header is looked for."""
_MOST_WORDS_OF_A_HEADING = 3
_LONGEST_NAME = 200
_RULE_AFTER_A_DASH = re.compile(r"\s[-–]\s(?:max|choose|\d).*", re.DOTALL)  # as in Kahoot's template


def plain_name(heading: object) -> str:
    """A heading without its letter case, spaces, punctuation or closing remark."""
    return _plain_name(str(heading)[:_LONGEST_NAME])


@lru_cache(maxsize=1024)
def _plain_name(heading: str) -> str:
    name = _RULE_AFTER_A_DASH.sub("", unicodedata.normalize("NFKC", heading).casefold().strip())
    return re.sub(r"(?s)(?<=.)[(\[].*[)\]]$|[\W_]", "", name.replace("#", "number")) or name


_TEXTS = {plain_name(name) for name in TEXT_NAMES}
_KEYS = {plain_name(name) for name in ANSWER_NAMES if name not in WEAK_ANSWER_NAMES}
STORIES = {"body", "story", "context", "passage"}
_WEAK = {"exercise", "task", "input"}
_KNOWN = _TEXTS | {plain_name(name) for name in (*ANSWER_NAMES, *EQUATION_NAMES, "id", "no", "number", "topic")}


def is_blank(cell: Any) -> bool:
    """Whether a cell shows nothing."""
    return cell is None or (isinstance(cell, str) and not cell.strip())


def names_keys(heading: Any) -> bool:
    """Whether a heading is one that only a column of keys has."""
    return plain_name(heading) in _KEYS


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
    wanted = {plain_name(name) for name in chosen if place_of(name) is None} or _TEXTS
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
        is_title = len(cells) == 1 and len(below) > 1 and all(map(looks_like_heading, below))
        if not is_title and (score := header_score(cells, chosen)):
            scores[place] = score
    return max(scores, key=scores.__getitem__, default=None)


def looks_like_heading(cell: Any) -> bool:
    """Whether a cell has a few words and no number."""
    return len(str(cell).split()) <= _MOST_WORDS_OF_A_HEADING and not re.search(r"\d", str(cell))


def find_column(columns: Sequence[str], names: Iterable[str], flag: str) -> str | None:
    """The column with one of these names. The first name wins over the rest; two of the rest are ambiguous."""
    first, *rest = (plain_name(name) for name in names)
    found = [c for c in columns if plain_name(c) == first] or [c for c in columns if plain_name(c) in rest]
    if len(found) > 1:
        raise FileError(f"Both {found[0]!r} and {found[1]!r} could be the {first} column. Choose one with {flag}.")
    return found[0] if found else None


def chosen_column(
    columns: Sequence[str], choice: str, flag: str, taken: Sequence[str] = (), *, has_cells: bool = False
) -> str:
    """The column that a user means by its name, letter or number.

    In a spreadsheet a letter is the spreadsheet's own, even if a heading is that letter, unless that column is `taken`.
    """
    place = place_of(choice)
    by_place = columns[place] if place is not None and place < len(columns) else None
    if has_cells and by_place and choice.isalpha() and by_place not in taken:
        return by_place
    if found := choice if choice in columns else find_column(columns, [choice], flag) or by_place:
        return found
    if by_letters := [column for place, column in enumerate(columns) if letter(place) == choice.upper()]:
        return by_letters[0]
    raise FileError(f"There is no column {choice!r} for {flag}. The columns are: {listed(columns)}.")


def text_columns(columns: Sequence[str], chosen: Sequence[str], *, has_cells: bool = False) -> list[str]:
    """The column that holds the problem, or those that hold its story and its question."""
    if chosen:
        return [chosen_column(columns, choice, TEXT_FLAG, has_cells=has_cells) for choice in chosen]
    stories = [column for column in columns if plain_name(column) in STORIES]
    likely = [column for column in columns if plain_name(column) not in STORIES | _WEAK]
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
