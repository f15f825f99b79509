"""A table's rows as items: which columns hold what, and a cell as its author sees it."""

import datetime
import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from wordsums.errors import FileError
from wordsums.files.banks.item import LETTERS, Item
from wordsums.files.banks.moodle import plain_number
from wordsums.files.tables.headings import ANSWER_NAMES, EQUATION_NAMES, is_blank, listed, plain_name
from wordsums.files.tables.table import Row, Table
from wordsums.text.markup import to_plain
from wordsums.units.currencies import CENT_SIGN, SIGNS

KEY_FLAG = "--key-column"
DATE_FAULT = "The key is a date. A spreadsheet turns a fraction such as 3/4 into one, unless the cell is set to text."

_WEAK_KEY_NAMES = ("correct", "expected", "solution", "result")
_KEY_NAMES = (
    *(name for name in ANSWER_NAMES if name not in _WEAK_KEY_NAMES),
    *("correct option", "correct choice", "correct letter", "answer letter", "answer index", "correct answers"),
)
_OPTION = re.compile(r"(?:(?:option|opt|choice|answer|answeroption|answerchoice|alternative)([a-h1-8]))|([a-h])")
_CURRENCY_FORMAT = re.compile(rf"\[\$([^\]-]*)[^\]]*\]|([{SIGNS}{CENT_SIGN}])")


class Columns:
    """Where a table keeps each part of an item."""

    def __init__(self, table: Table, key: str | None, options: Sequence[str], equation: str | None) -> None:
        self._table = table
        self.key = table.find(_KEY_NAMES, key, flag=KEY_FLAG) or table.find(_WEAK_KEY_NAMES, flag=KEY_FLAG)
        self._equation = table.find(EQUATION_NAMES, equation, flag="--equation-column")
        self._options = [table.find((), name, flag="--option-column") for name in options] or self._find_options()
        self._tolerance = self._first("tolerance", "error margin", "margin of error")
        self._steps = self._first("steps")
        self._name = self._first("id", "name", "title", "question id", "question name")
        self._category = self._first("category", "topic")

    def require_key(self) -> None:
        """Refuse a table that has problems but no keys."""
        if self.key is None and self._table.columns:
            raise FileError(
                f"No column is called answer or key; found: {listed(self._table.columns)}. "
                f"Say which holds the keys with {KEY_FLAG}."
            )

    def item(self, row: Row) -> Item | None:
        """A row's item; None for a row with neither a problem nor a key, such as a title."""
        table = self._table
        sheet = f"{table.dialect.sheet}, " if len(table.sheets) > 1 else ""
        place = sheet + table.where(row).lower()
        if row.error:
            return Item("", fault=row.error, place=place)
        text, key = table.text(row), self._typed(row, self.key)
        if not text and not key:
            return None
        return Item(
            text,
            key,
            options=self._read_options(row),
            tolerance=_tolerance(self._typed(row, self._tolerance)) or None,
            equation=self._typed(row, self._equation) or None,
            steps=tuple(filter(None, re.split(r"\s*[;\n]\s*", self._typed(row, self._steps)))),
            name=self._typed(row, self._name),
            category=self._typed(row, self._category),
            decimal_comma=table.dialect.delimiter == ";",
            fault=self._fault(row),
            place=place,
        )

    def _first(self, *names: str) -> str | None:
        wanted = set(map(plain_name, names))
        return next((column for column in self._table.columns if plain_name(column) in wanted), None)

    def _find_options(self) -> list[str | None]:
        marks = {
            found[1] or found[2]: column
            for column in self._table.columns
            if (found := _OPTION.fullmatch(plain_name(column))) and column not in (self.key, *self._table.text_columns)
        }
        for series in ("abcdefgh", "12345678"):
            # Two columns called just a and b are more likely a problem's numbers.
            if {*series[: 2 + (plain_name(marks.get(series[0])) == "a")]} <= marks.keys():
                return [marks.get(mark) for mark in series]
        return [self._first("options", "choices", "answer options", "answer choices")]

    def _read_options(self, row: Row) -> tuple[str, ...]:
        """One option a cell, or all in one cell. A blank between two options keeps its letter."""
        options = [self._typed(row, name) for name in self._options]
        if len(options) == 1:
            cell = row.fields.get(self._options[0] or "")
            values = list(cell.values()) if isinstance(cell, dict) else cell
            options = [typed(value) for value in values] if isinstance(values, list) else _listed(options[0])
        while options and not options[-1]:
            options.pop()
        return tuple(options[: len(LETTERS)])

    def _typed(self, row: Row, column: str | None) -> str:
        if column is None:
            return ""
        formats = dict(zip(self._table.columns, row.formats, strict=False))
        return typed(row.fields.get(column), formats.get(column, ""))

    def _fault(self, row: Row) -> str | None:
        key = row.fields.get(self.key or "")
        if isinstance(key, datetime.date):
            return DATE_FAULT
        if key is None and self._table.dialect.format == "xlsx" and self.key:
            return "The key is blank, or is a formula with no saved value."
        if re.search(r"[1-9]", margin := self._typed(row, self._tolerance)) and _tolerance(margin) is None:
            return f"The tolerance {margin[:40]!r} is not a plain number."
        return None


def typed(cell: Any, number_format: str = "") -> str:
    """A cell as text, with the percent sign or currency that its format shows."""
    match cell:
        case _ if is_blank(cell):
            return ""
        case bool():
            return str(cell)
        case int() | float():
            return _number(Decimal(cell if isinstance(cell, int) else f"{cell:.15g}"), number_format)
        case datetime.timedelta():
            minutes, seconds = divmod(round(cell.total_seconds()), 60)
            return _clock(minutes // 60, minutes % 60, seconds)
        case datetime.time():
            return _clock(cell.hour, cell.minute, cell.second)
        case datetime.date():
            return f"{cell:%Y-%m-%d}"
        case list():
            return "; ".join(str(part) if isinstance(part, list) else typed(part) for part in cell)
    return str(cell).strip()


def _number(value: Decimal, number_format: str) -> str:
    if "%" in re.sub(r'"[^"]*"|\\.', "", number_format):
        return f"{value.scaleb(2):f}%"
    currency = _CURRENCY_FORMAT.search(number_format)
    return f"{value:f} {currency[1] or currency[2] or ''}".strip() if currency else f"{value:f}"


def _tolerance(text: str) -> Fraction | None:
    """`0.5`, `± 0,5` or `0.5 cm`."""
    number = re.fullmatch(rf"[±+/\- {SIGNS}]*([\d.e-]+?) ?[a-z]*", to_plain(text[:100]).text.replace(",", "."), re.I)
    return plain_number(number[1]) if number else None


def _listed(cell: str) -> list[str]:
    """Options in one cell: `12 | 14`, `12; 14`, `A) 12 B) 14`, a line each, or `["12", "14"]`."""
    cell = cell.strip("[]")
    labelled = re.split(r"(?:^|(?<=[\s,;|]))\(?[A-Ha-h] ?[).:] ?", cell)
    if len(labelled) > 2 and not labelled[0]:
        pieces = labelled[1:]
    else:
        pieces = next((cell.split(mark) for mark in ("\n", "|", ";", ", ") if mark in cell), cell.split(","))
    return [piece.strip(" \r\n\t,;|\"'") for piece in pieces]


def _clock(hours: int, minutes: int, seconds: int) -> str:
    return f"{hours}:{minutes:02}:{seconds:02}" if seconds else f"{hours}:{minutes:02}"
