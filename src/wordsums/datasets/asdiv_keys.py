"""ASDiv's answers that are not a plain number, read from its Answer and Solution-Type fields alone."""

import re
from contextlib import suppress
from itertools import permutations

from wordsums.datasets.keys import written_answer
from wordsums.english.calendar import MONTHS
from wordsums.errors import UsageError
from wordsums.expression import Answer

_UNIT = re.compile(r" \([^()]*\)")


def asdiv_keys(written: str, solution_type: str) -> tuple[Answer, ...]:
    """Every right form. An answer that no label can give stays a phrase, so that its row counts, and is wrong."""
    with suppress(UsageError):
        if ";" in written:
            return _lists(written)
        if number := re.fullmatch(r"(?:The )?(\d+)(?:st|nd|rd|th)(?: \w+\.)?|(-)\((\d+/\d+)\)", written):
            return (written_answer("number", "".join(filter(None, number.groups()))),)
        if written in ("Yes", "No"):
            return (written_answer("yes_no", written),)
        if re.fullmatch(r"\d+ r ?\d+", written):
            return (written_answer("quotient_remainder", written),)
        if solution_type == "Ratio":
            return (written_answer("ratio", written),)
        if re.fullmatch(r"\d+:\d\d(?::00)?(?: [ap]\.m\.)?", written):
            return (written_answer("time", written),)
    return tuple(Answer("choice", words=phrase) for phrase in _phrases(written))


def _lists(written: str) -> tuple[Answer, ...]:
    """Amounts belong to things that the question names in an order. Bare numbers may come in any."""
    numbers = written_answer("list", _UNIT.sub("", written).replace(";", ",")).numbers
    orders = [numbers] if _UNIT.search(written) else dict.fromkeys(permutations(numbers))
    return tuple(Answer("list", order) for order in orders)


def _phrases(written: str) -> list[str]:
    if (date := re.fullmatch(r"(\w+) (\d+)(?:st|nd|rd|th)", written)) and date[1] in MONTHS:
        return [f"{date[1]} {date[2]}", f"{date[2]} {date[1]}"]
    owner = re.fullmatch(r"((?:[A-Z][\w.]* )?[A-Z]\w+)'s .*", written)
    return [owner[1] if owner else written.removeprefix("The ")]
