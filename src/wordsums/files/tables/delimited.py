"""CSV and TSV: finding the separator, reading rows, and keeping text from turning into formulas."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from wordsums.files.tables.headings import HEAD_ROWS, find_header, header_score
from wordsums.files.tables.rows import Row

DELIMITERS = ",;\t|"
NO_DELIMITER = "\x1f"
"""For a table of one column, whose commas are all part of the text."""

_LONGEST_CELL = 2**24
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@])")
_SIGNED_NUMBER = re.compile(r"[+-][\d .,/%]*|[+-][\d.]+e[+-]?\d+")
_DATE = re.compile(r"\d{1,4}(?:[/:-]\d{1,4}){1,2}")


class _NoDate(str):
    """Text such as `3/4` that is known to be no date."""


def no_date(cell: Any) -> Any:
    """Mark a cell, so that in CSV a spreadsheet will not take it for a date or a time. Others are written as found."""
    return _NoDate(cell) if isinstance(cell, str) and _DATE.fullmatch(cell) else cell


def guard(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula, or that `no_date` has marked."""
    is_formula = _FORMULA.match(text) and not _SIGNED_NUMBER.fullmatch(text)
    return f"'{text}" if is_formula or isinstance(text, _NoDate) else text


def _unguard(text: str) -> str:
    if not text.startswith("'"):
        return text
    bare: str = no_date(text[1:])
    return bare if guard(bare) == text else text


def declared_delimiter(line: str) -> str | None:
    """The separator that Excel's `sep=;` line names."""
    found = re.fullmatch(r'"?sep=([^"\r\n])"?\s*', line, re.IGNORECASE)
    return found[1] if found else None


def header_delimiter(lines: Sequence[str], chosen: Sequence[str]) -> str | None:
    """The separator under which some line reads as the header."""
    headers = {}
    for delimiter in DELIMITERS:
        rows = [row.cells for row in _head(lines, delimiter)]
        if (place := find_header(rows, chosen)) is not None:
            headers[delimiter] = rows[place]
    if wide := [delimiter for delimiter, cells in headers.items() if len(cells) > 1]:
        return max(wide, key=lambda delimiter: (header_score(headers[delimiter], chosen), len(headers[delimiter])))
    return NO_DELIMITER if len(headers) == len(DELIMITERS) else None


def steadiest_delimiter(lines: Sequence[str]) -> str:
    """The separator that splits the most lines into the same number of cells."""

    def steadiness(delimiter: str) -> int:
        widths = Counter(len(row.cells) for row in _head(lines, delimiter) if len(row.cells) > 1 and not row.error)
        return max(widths.values(), default=0)

    return max("\t;,|", key=steadiness) if any(map(steadiness, DELIMITERS)) else NO_DELIMITER


def _head(lines: Sequence[str], delimiter: str) -> Iterator[Row]:
    return read_delimited([line for line in lines if line.strip()][:HEAD_ROWS], delimiter)


def read_delimited(lines: Iterable[str], delimiter: str, first_line: int = 1) -> Iterator[Row]:
    """Each record. A quote that is never closed spoils only its own line."""
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
    feed = _Feed(lines)
    number = first_line
    while True:
        feed.taken = []
        error = None
        try:
            cells = next(csv.reader(feed, delimiter=delimiter, skipinitialspace=True, strict=True))
        except StopIteration:
            return
        except csv.Error:
            feed.keep_first()
            cells, error = _read_alone(feed.taken[0], delimiter, number)
        yield Row(number, [_unguard(cell) for cell in cells], error=error)
        number += len(feed.taken)


def _read_alone(line: str, delimiter: str, number: int) -> tuple[list[str], str | None]:
    line = line.rstrip("\r\n")
    if len(line) >= _LONGEST_CELL:
        return [line], f"Line {number} has a cell of more than {_LONGEST_CELL:,} characters."
    if line.count('"') % 2:
        return line.split(delimiter), f"Line {number} has a quote that is never closed."
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)), None


class _Feed:
    """Lines that can be handed back."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = iter(lines)
        self._returned: deque[str] = deque()
        self.taken: list[str] = []

    def __iter__(self) -> "_Feed":
        return self

    def __next__(self) -> str:
        self.taken.append(self._returned.popleft() if self._returned else next(self._lines))
        return self.taken[-1]

    def keep_first(self) -> None:
        self._returned.extendleft(reversed(self.taken[1:]))
        del self.taken[1:]
