"""Which column of a section holds the keys."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import Any

from wordsums.errors import FileError
from wordsums.files.banks.cells import typed
from wordsums.files.tables.headings import ANSWER_NAMES, WEAK_ANSWER_NAMES, listed, plain_name
from wordsums.files.tables.rows import Section

KEY_FLAG = "--key-column"
VERDICTS = ("agrees", "disagrees", "cannot_tell")
"""What the first column holds of those that a check adds."""

_POINTERS = ("option", "choice", "letter", "index", "answer index", "option index", "option id", "answer id", "options")
_NAMES = (
    *(name for name in ANSWER_NAMES if name not in WEAK_ANSWER_NAMES),
    *(f"correct {pointer}" for pointer in _POINTERS),
    *("answer letter", "answer index", "correct answers", "accepted answers", "acceptable answers", "model answer"),
)
_NO_KEYS = re.compile(
    r"(?:question|q|item|serial|s)?(?:id|no|number)|q|(?:max|total)?(?:marks?|points?|score)|year|grade|class|level|week"
    r"|difficulty|(?:time|date|page|source|note|comment|hint|tag|image|standard).*|topic|category|unit|term|name|title"
)
_KEY_LIKE = re.compile(r".*\d.*|[A-Ha-h]|yes|no", re.IGNORECASE | re.DOTALL)


def named_key_column(section: Section, chosen: str | None) -> str | None:
    """The column that the user chose, or that its heading shows to hold the keys."""
    free = [column for column in section.columns if column not in section.text_columns]
    names = set(map(plain_name, free))
    strong = [name for name in _NAMES if name != "answers"]
    # Beside a field such as `correct`, one called `answers` holds the options.
    later = [["answers"], WEAK_ANSWER_NAMES] if section.has_cells else [WEAK_ANSWER_NAMES[:1], ["answers"]]
    for likely in (strong, *later, WEAK_ANSWER_NAMES):
        if found := section.find(likely, chosen, flag=KEY_FLAG):
            return found
    return section.find(["a"], flag=KEY_FLAG) if "b" not in names else None


def unnamed_key_column(section: Section, taken: Sequence[str | None], *, needs_keys: bool) -> str | None:
    """The one column that can hold keys, in a section without a header. None means that it has no keys.

    If some column may hold them but that is not plain, and `needs_keys` is set, the user is asked to choose.
    """
    own = takewhile(lambda column: not is_verdicts(section, column), section.columns)
    free = [column for column in own if column not in taken and not _NO_KEYS.fullmatch(plain_name(column))]
    likely = [column for column in free if column not in section.text_columns and _could_be_keys(section, column)]
    is_after_text = likely and section.columns.index(likely[0]) > section.columns.index(section.text_columns[0])
    if section.header is None and len(likely) == 1 and is_after_text:
        return likely[0]
    if likely and needs_keys:
        raise FileError(
            f"No column is called answer or key, and they may be in {listed(likely)}. "
            f"Say which holds the keys with {KEY_FLAG}."
        )
    return None


def is_verdicts(section: Section, column: str) -> bool:
    """Whether a column holds the verdicts of an earlier check."""
    values = section.values(column)
    return bool(values) and all(value in VERDICTS for value in values)


def _could_be_keys(section: Section, column: str) -> bool:
    values = section.values(column)
    if section.columns.index(column) < section.columns.index(section.text_columns[0]) and _are_labels(values):
        return False
    return 2 * sum(bool(_KEY_LIKE.fullmatch(typed(value))) for value in values) > len(values)


def _are_labels(values: Sequence[Any]) -> bool:
    """Whether cells count the questions off, or name them as `Q1` or `Week 2` does."""
    texts = [typed(value).rstrip(".)") for value in values]
    if all(text.isdecimal() and len(text) < 10 for text in texts):
        return all(int(later) == int(earlier) + 1 for earlier, later in pairwise(texts))
    return all(text[:1].isalpha() for text in texts)
