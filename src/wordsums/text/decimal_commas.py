"""Numbers as much of Europe writes them: 4,5 for 4.5, and 1.200 for 1,200."""

import re
from collections.abc import Container

from wordsums.text.tracked import Span

_AMBIGUOUS = re.compile(r"(?<![\d,.])(?:\d+,\d{1,2}|\d+\.\d+[.,]\d+)(?![\d/]|[,.]\d)")
_DECIMAL_COMMA = re.compile(r"(?<![\d.,])(\d{1,3}(?:[. ]\d{3})+|\d+),(\d+)(?![.,]?\d)")
_THOUSANDS_POINTS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:\.\d{3})+(?![.,]?\d)")
_THOUSANDS_COMMA = re.compile(r"(?<![\d.,])[1-9]\d{0,2},\d{3}(?![.,]?\d)")
_LIST_GOES_ON = re.compile(r",? (?:and|or) \d|, \d|\)")


def from_european(text: str) -> str:
    """A text whose numbers are taken to be European, as English writes them: "1.200,5" is "1200.5", "1.200" "1200"."""
    english = _DECIMAL_COMMA.sub(_with_point, text)
    return english if english != text else _THOUSANDS_POINTS.sub(lambda number: number[0].replace(".", ""), text)


def with_decimal_points(text: str) -> str:
    """A text with a point for each comma that cannot mark thousands. "1,200" and "1.200" stay as they are."""
    return _DECIMAL_COMMA.sub(lambda number: number[0] if could_be_thousands(number[0]) else _with_point(number), text)


def could_be_thousands(number: str) -> bool:
    """Whether a number's one comma could mark thousands as well as decimals."""
    return bool(_THOUSANDS_COMMA.search(number))


def _with_point(number: re.Match[str]) -> str:
    return f"{re.sub('[. ]', '', number[1])}.{number[2]}"


def unclear_number(text: str, settled: Container[Span]) -> str | None:
    """A complaint about the first number that a comma or a second point leaves unclear, outside the settled spans."""
    for match in _AMBIGUOUS.finditer(text):
        is_list = _LIST_GOES_ON.match(text, match.end()) and "." not in match[0]
        if not is_list and match.span() not in settled:
            return f"{match[0]!r} could be one number or two. Write decimals with a point, and lists with spaces."
    return None
