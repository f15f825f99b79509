"""A table being read: its sections, their columns and a stream of rows."""

import logging
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from wordsums.errors import FileError
from wordsums.files.tables import headings
from wordsums.files.tables.dialect import Dialect
from wordsums.files.tables.headings import HEAD_ROWS, is_blank
from wordsums.files.tables.rows import Row, Section
from wordsums.files.tables.sections import first_section, headed_section, is_header
from wordsums.files.wording import looks_like_problem

log = logging.getLogger(__name__)

_GUIDANCE = "text of the question"
"""How the row of instructions starts that Quizizz's template has under its header."""


class Table:
    """Iterating gives the items, once, skipping titles, headers and blank rows. `open_table` makes one."""

    def __init__(
        self, rows: Iterable[Row], dialect: Dialect, chosen: Sequence[str] = (), *, block: range | None = None
    ) -> None:
        self.dialect = dialect
        self.block = block
        """Its columns, if other tables stand beside it."""
        self.section = Section()
        """The first section. In JSON, it has the fields of the first rows."""
        self.sheets: list[str] = []
        """In a workbook, every sheet that seems to hold problems. `dialect.sheet` is the one being read."""
        self._chosen = chosen
        self._first_line = 0
        self._rows = iter(rows)
        self._ahead = deque(read_head(self._rows))
        filled = [row for row in self._ahead if row.is_filled]
        if dialect.has_cells and filled:
            self.section, self._first_line = first_section(filled, chosen)
        elif columns := list({name: None for row in filled for name in row.fields}):
            texts = next(filter(None, map(self._named_texts, filled)), None)
            self.section = Section(columns, texts or headings.text_columns(columns, chosen), has_cells=False)

    @property
    def columns(self) -> list[str]:
        """The first section's columns."""
        return list(self.section.columns)

    @property
    def question_letter(self) -> str:
        """The letter of the first section's column of problems."""
        return headings.letter(self.columns.index(self.section.text_columns[-1]))

    def __iter__(self) -> Iterator[Row]:
        for row in self.every_row():
            if row.is_item:
                yield row
            elif is_passed_over(row):
                log.warning(f"{self.where(row)} lies above the header, so it is taken for a title, not a problem.")

    def every_row(self) -> Iterator[Row]:
        """The rows that are not items too, for writing the table back."""
        section = self.section
        while row := self._ahead.popleft() if self._ahead else next(self._rows, None):
            if not self.dialect.has_cells:
                yield replace(row, error=self._json_fault(row)) if row.fields and not row.error else row
            elif row.line < self._first_line:
                yield replace(row, error=None)
            elif row.cells == section.header:
                yield replace(row, section=section, is_header=True, error=None)
            elif is_header(row.cells, self._chosen):
                section = self._section_under(row)
                yield replace(row, section=section, is_header=True, error=None)
            else:
                yield self._named(row, section)

    def find(self, names: Iterable[str], chosen: str | None = None, *, flag: str) -> str | None:
        """The column that the user chose with `flag`, by name, letter or number; else one of these names; else None."""
        return self.section.find(names, chosen, flag=flag)

    def section_of(self, row: Row) -> Section:
        """The section of a row that has no error. In JSON, where fields differ from row to row, each has its own."""
        return row.section or Section(list(row.fields), self._text_columns(row), has_cells=False)

    def text(self, row: Row) -> str:
        """A row's problem. Empty if the row has an error."""
        if row.error:
            return ""
        cells = [row.fields.get(name) for name in self._text_columns(row)]
        return " ".join(str(cell) for cell in cells if not is_blank(cell))

    def where(self, row: Row) -> str:
        """A row's place in words, such as `Line 7`."""
        noun = {"json": "Item", "jsonl": "Line", "text": "Line", "csv": "Line"}.get(self.dialect.format, "Row")
        return f"{noun} {row.line}"

    def _section_under(self, header: Row) -> Section:
        self._ahead.extend(islice(self._rows, max(HEAD_ROWS - len(self._ahead), 0)))
        try:
            return headed_section(header.cells, [row.cells for row in self._ahead if row.is_filled], self._chosen)
        except FileError as error:
            return Section(headings.column_names(header.cells), header=header.cells, fault=str(error))

    def _named(self, row: Row, section: Section) -> Row:
        filled = [cell for cell in row.cells if not is_blank(cell)]
        if not row.error and (not filled or _is_from_template(filled, row, section)):
            return replace(row, section=section)
        width = len(section.columns)
        blank = "" if self.dialect.format == "csv" else None
        cells = [*row.cells, *[blank] * (width - len(row.cells))]
        while len(cells) > width and is_blank(cells[-1]):
            cells.pop()
        names = section.columns if len(cells) == width else headings.column_names(section.columns, len(cells))
        pairs = zip(names, cells, strict=True)
        fields = {name: cell for name, cell in pairs if not (name.startswith("column ") and is_blank(cell))}
        error = row.error or (section.fault and f"{self.where(row)}: {section.fault}")
        if not error and self.dialect.format == "csv" and len(cells) > width:
            error = (
                f"{self.where(row)} has {len(row.cells)} cells, but the table has {width} columns. "
                f"Put quotes around text that holds {self.dialect.delimiter!r}."
            )
        return replace(row, fields=fields, section=section, error=error)

    def _json_fault(self, row: Row) -> str | None:
        try:
            names = self._text_columns(row)
        except FileError as error:
            return f"{self.where(row)}: {error}"
        wrong = [name for name in names if not isinstance(row.fields[name], str)]
        return f"{self.where(row)}: the value of {wrong[0]!r} is not text." if wrong else None

    def _text_columns(self, row: Row) -> Sequence[str]:
        if self.dialect.has_cells:
            return (row.section or self.section).text_columns
        return headings.text_columns(list(row.fields), self._chosen)

    def _named_texts(self, row: Row) -> Sequence[str]:
        try:
            return self._text_columns(row)
        except FileError:
            return ()


def is_passed_over(row: Row) -> bool:
    """Whether a row above the header seems to be a problem."""
    return row.section is None and any(looks_like_problem(cell) and "?" in cell for cell in row.cells)


def read_head(rows: Iterator[Row]) -> list[Row]:
    """The first rows, among which a header is looked for."""
    head = []
    for row in rows:
        head.append(row)
        if row.is_filled:
            break
    return [*head, *islice(rows, HEAD_ROWS - 1)]


def _is_from_template(filled: list[Any], row: Row, section: Section) -> bool:
    """Whether a row has only what a quiz app's template put there: a running number, or instructions."""
    first = str(filled[0])
    if len(filled) > 1:
        return first.lower().startswith(_GUIDANCE)
    return first.isdecimal() and row.cells[0] == filled[0] and section.columns[0] not in section.text_columns
