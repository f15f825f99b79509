"""A table being read: its header, its columns and a stream of rows."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import Any

from wordsums.errors import FileError
from wordsums.files.tables import headings
from wordsums.files.tables.dialect import Dialect
from wordsums.files.tables.headings import HEAD_ROWS, TEXT_FLAG, is_blank

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Row:
    """One row. A bad one has an `error`, and keeps what could be read of it."""

    line: int
    """From 1: the line on which it starts, its row in the sheet, or its place in a JSON list."""
    cells: Sequence[Any] = ()
    """As stored: text in CSV; numbers, dates and None too in XLSX. JSON has only `fields`."""
    fields: dict[str, Any] = field(default_factory=dict)
    """Its values by column name. Empty for a row that is not an item: a title, the header or a blank row."""
    error: str | None = None
    formats: Sequence[str] = ()
    """In XLSX, each cell's number format, such as `0%`."""

    @property
    def is_item(self) -> bool:
        """Whether it stands for a problem, readable or not."""
        return bool(self.fields or self.error)


class Table:
    """Iterating gives the items, once, skipping titles, the header and blank rows. `open_table` makes one."""

    def __init__(self, rows: Iterable[Row], dialect: Dialect, chosen: Sequence[str] = ()) -> None:
        self.dialect = dialect
        self.header: Row | None = None
        self.columns: list[str] = []
        """Distinct names, in order. In JSON, those of the first rows."""
        self.text_columns: list[str] = []
        self.sheets: list[str] = []
        """In XLSX, every sheet that seems to hold problems. `dialect.sheet` is the one being read."""
        self._chosen = chosen
        self._has_cells = dialect.format in ("csv", "xlsx")
        self._first_line = 0
        rows = iter(rows)
        head = read_head(rows)
        self._rows = chain(head, rows)
        filled = [row for row in head if is_filled(row)]
        if self._has_cells and filled:
            self._find_header(filled)
        elif filled:
            self.columns = list({name: None for row in filled for name in row.fields})
        if self.columns and (self._has_cells or not any(self._names_text(row) for row in filled)):
            self.text_columns = headings.text_columns(self.columns, chosen)
        elif self.columns:
            self.text_columns = self._text_columns(next(row for row in filled if self._names_text(row)))

    def __iter__(self) -> Iterator[Row]:
        return (row for row in self.every_row() if row.is_item)

    def every_row(self) -> Iterator[Row]:
        """The rows that are not items too, for writing the table back."""
        for row in self._rows:
            if self._has_cells:
                row = self._named(row)
            yield replace(row, error=self._fault(row)) if row.fields and not row.error else row

    def find(self, names: Iterable[str], chosen: str | None = None, *, flag: str) -> str | None:
        """The column that the user chose with `flag`, by name, letter or number; else one of these names; else None."""
        if chosen is not None:
            return headings.chosen_column(self.columns, chosen, flag)
        return headings.find_column([name for name in self.columns if name not in self.text_columns], names, flag)

    def text(self, row: Row) -> str:
        """A row's problem. Empty if the row has an error."""
        if row.error:
            return ""
        cells = [row.fields[name] for name in self._text_columns(row)]
        return " ".join(str(cell) for cell in cells if not is_blank(cell))

    def where(self, row: Row) -> str:
        """A row's place in words, such as `Line 7`."""
        return f"{ {'xlsx': 'Row', 'json': 'Item'}.get(self.dialect.format, 'Line') } {row.line}"

    def _find_header(self, rows: list[Row]) -> None:
        place = headings.find_header([row.cells for row in rows], self._chosen)
        if place is None:
            place = _first_full_row(rows)
            first = rows[place].cells
            if any(map(headings.looks_like_problem, first)):
                self._first_line = rows[place].line
                self.columns = self._unheaded_columns(first)
                return
        self.header = rows[place]
        self._first_line = self.header.line + 1
        self.columns = headings.column_names(self.header.cells)
        for row in rows[:place]:
            if any(headings.looks_like_problem(cell) and "?" in cell for cell in row.cells):
                log.warning(f"{self.where(row)} lies above the header, so it is taken for a title, not a problem.")

    def _unheaded_columns(self, first: Sequence[Any]) -> list[str]:
        is_alone = sum(not is_blank(cell) for cell in first) == 1
        if self._chosen:
            return headings.column_names([], len(first))
        if not is_alone:
            raise FileError(
                f"The table seems to have no header. Give the problems' column by its letter with {TEXT_FLAG}"
                + (", or use --format text if each line is one problem." if self.dialect.format == "csv" else ".")
            )
        return headings.column_names([None if is_blank(cell) else "text" for cell in first])

    def _named(self, row: Row) -> Row:
        if row.line < self._first_line:
            return replace(row, error=None)
        if not is_filled(row) or (self.header and row.cells == self.header.cells):
            return row
        width = len(self.columns)
        blank = "" if self.dialect.format == "csv" else None
        cells = [*row.cells, *[blank] * (width - len(row.cells))]
        while len(cells) > width and is_blank(cells[-1]):
            cells.pop()
        names = self.columns if len(cells) == width else headings.column_names(self.columns, len(cells))
        pairs = zip(names, cells, strict=True)
        return replace(row, fields={n: cell for n, cell in pairs if not (n.startswith("column ") and is_blank(cell))})

    def _fault(self, row: Row) -> str | None:
        if self._has_cells:
            if self.dialect.format == "csv" and not all(map(is_blank, row.cells[len(self.columns) :])):
                return (
                    f"{self.where(row)} has {len(row.cells)} cells, but the table has {len(self.columns)} columns. "
                    f"Put quotes around text that holds {self.dialect.delimiter!r}."
                )
            return None
        try:
            names = self._text_columns(row)
        except FileError as error:
            return f"{self.where(row)}: {error}"
        wrong = [name for name in names if not isinstance(row.fields[name], str)]
        return f"{self.where(row)}: the value of {wrong[0]!r} is not text." if wrong else None

    def _text_columns(self, row: Row) -> list[str]:
        if self._has_cells:
            return [name for name in self.text_columns if name in row.fields]
        return headings.text_columns(list(row.fields), self._chosen)

    def _names_text(self, row: Row) -> bool:
        try:
            return bool(self._text_columns(row))
        except FileError:
            return False


def is_filled(row: Row) -> bool:
    """Whether a row holds anything."""
    return row.is_item or not all(map(is_blank, row.cells))


def read_head(rows: Iterator[Row]) -> list[Row]:
    """The first rows, among which a header is looked for."""
    head = []
    for row in rows:
        head.append(row)
        if is_filled(row):
            break
    return [*head, *islice(rows, HEAD_ROWS - 1)]


def _first_full_row(rows: list[Row]) -> int:
    """Skip titles: rows of one cell above rows of more."""
    for place, row in enumerate(rows):
        filled = [cell for cell in row.cells if not is_blank(cell)]
        if len(filled) > 1:
            return place
        if any(map(headings.looks_like_problem, filled)):
            return place if place == 0 else place - 1
    return 0
