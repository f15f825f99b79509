"""Telling a bank's questions from the titles and notes around them."""

import re
from typing import Any

from wordsums.text.sentences import is_question, sentences

_MIN_PROBLEM_WORDS = 4
_LONGEST_READ = 2000
_SUM = re.compile(r"[\d)%] ?(?:[+*×÷^=]|x|of) ?[(£$€]?\d|\d [-−/] \d|\d[²³]|√")
_NUMBER = re.compile(r"\d|\b(?:half|one|two|three|four|five|six|seven|eight|nine|ten|\w+teen|\w+ty|hundred)\b", re.I)
_TITLE = re.compile(
    r"(?:section|part|week|unit|year|grade|class|lesson|set|level|chapter|topic|term|paper|page|day|worksheet|exercise)"
    r" \w{1,3}(?:$| ?[-–—:(.])",
    re.IGNORECASE,
)
_TOTAL = re.compile(r"totals?(?: (?:marks|points|score))?:?", re.IGNORECASE)
_STATEMENT = re.compile(r"\D*\d[^.]*\.")
_OPEN = re.compile(r"\?|__")


def looks_like_problem(cell: Any) -> bool:
    """Whether a cell is plainly no heading or title."""
    if not isinstance(cell, str) or len(cell.split()) < _MIN_PROBLEM_WORDS:
        return False
    return "?" in cell or bool(_STATEMENT.match(cell))


def asks(text: str) -> bool:
    """Whether a text asks for something, by a question, a command, a blank or a bare sum."""
    text = " ".join(text[-_LONGEST_READ:].split())
    return "?" in text or any(is_question(text[start:end]) for start, end in sentences(text))


def is_problem(cell: Any) -> bool:
    """Whether a cell or a line has a number and asks for something."""
    if not isinstance(cell, str) or not _NUMBER.search(cell) or (_TITLE.match(cell) and not _OPEN.search(cell)):
        return False
    return bool(_SUM.search(cell)) or asks(cell)


def is_title(text: str) -> bool:
    """Whether a text with no key beside it is a title, such as `Section B: adding 2-digit numbers`."""
    if _OPEN.search(text) or is_problem(text):
        return False
    return bool(_TITLE.match(text)) or not (text.endswith(".") and _NUMBER.search(text))


def is_total(text: str) -> bool:
    """Whether a text labels a row of totals."""
    return bool(_TOTAL.fullmatch(text.strip()))
