"""A table's rows as items, section by section, with a remark on whatever is left out."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, pairwise, takewhile, zip_longest

from wordsums.errors import FileError
from wordsums.files.banks.cells import typed
from wordsums.files.banks.columns import Columns
from wordsums.files.banks.documents.lines import answer_in
from wordsums.files.banks.item import Item
from wordsums.files.banks.key_column import VERDICTS, is_verdicts
from wordsums.files.banks.layout import Layout, Remarks, Skipped
from wordsums.files.tables.headings import is_blank, letter, names_keys, plain_name
from wordsums.files.tables.rows import Row, Section
from wordsums.files.tables.table import Table, is_passed_over
from wordsums.files.wording import is_problem, is_title, is_total

_ABOUT_A_QUESTION = re.compile(r"hint|note|comment|feedback|explan|working|solution|step|prompt|reason|name|title")


class TableItems:
    """Iterating gives every row of a table, with its item if it has one. `prefix` starts each place."""

    def __init__(self, table: Table, layout: Layout, remarks: Remarks, prefix: str, *, needs_keys: bool) -> None:
        self._table, self._layout, self._remarks = table, layout, remarks
        self._prefix, self._needs_keys = prefix, needs_keys
        self._section: Section | None = None
        self._columns: Columns | None = None
        self._title = ""
        self._skipped_columns: set[int] = set()

    def __iter__(self) -> Iterator[tuple[Row, Item | None]]:
        is_taken = False  # whether the row was the key of the one above
        for row, below in pairwise(chain(self._table.every_row(), [Row(0)])):
            if row.section and row.section is not self._section:
                self._enter(row.section, row)
            elif is_passed_over(row):
                self._skip(self._place(row), "It lies above the header, so its key cannot be told.")
            item = self._item(row) if row.is_item and not is_taken else None
            key = _key_in(below) if item and not item.key else None
            is_taken = key is not None
            yield row, replace(item, key=key) if item and key else item

    def _place(self, row: Row) -> str:
        table = self._table
        column = f", column {table.question_letter}" if table.block else ""
        return self._prefix + table.where(row).lower() + column

    def _skip(self, place: str, reason: str) -> None:
        self._remarks.skipped.append(Skipped(place, reason))

    def _enter(self, section: Section, first: Row) -> None:
        self._section, self._columns = section, None
        try:
            if section.fault:
                raise FileError(section.fault)
            self._columns = Columns(section, self._layout, needs_keys=self._needs_keys)
        except FileError as error:
            self._skip(f"{self._place(first)} and the rows under it", str(error))
            return
        if section.header is None and self._columns.key and not self._layout.key_column:
            text, key = (letter(section.columns.index(name)) for name in (section.text_columns[0], self._columns.key))
            self._remarks.notes.append(
                f"There is no header above {self._place(first)}, "
                f"so column {text} was read as the problems and column {key} as their keys."
            )
        for place in () if self._layout.text_column else _other_problems(section, self._columns.key):
            self._skip_column(place)

    def _skip_column(self, place: int) -> None:
        if place not in self._skipped_columns:
            self._skipped_columns.add(place)
            reason = "It seems to hold questions too. To check them, give --text-column and --key-column."
            self._skip(f"{self._prefix}column {letter(place)}", reason)

    def _item(self, row: Row) -> Item | None:
        place = self._place(row)
        if row.section and not self._columns:
            return None
        if row.error:
            return Item("", fault=row.error, place=place)
        try:
            columns = self._columns or Columns(self._table.section_of(row), self._layout, needs_keys=False)
        except FileError as error:
            return Item(self._table.text(row), fault=str(error), place=place)
        item = columns.item(row, self._table.text(row))
        own_cells = list(takewhile(lambda cell: cell not in VERDICTS, row.cells))
        if item.text and row.section and not self._layout.text_column:
            for column in range(len(row.section.columns), len(own_cells)):  # a table that starts further down
                if is_problem(own_cells[column]) and "?" in own_cells[column]:
                    self._skip_column(column)
        if not item.text and (stray := next(filter(is_problem, own_cells), None)):
            return Item(stray, fault="The question is not in the column of questions.", place=place)
        if is_total(item.text) or (not item.text and (not item.key or any(map(_is_total, row.cells)))):
            return None
        if row.section and not (item.key or item.options or item.equation or item.fault) and is_title(item.text):
            self._title = item.text
            return None
        decimal_comma = self._table.dialect.delimiter == ";"
        return replace(item, category=item.category or self._title, decimal_comma=decimal_comma, place=place)


def _key_in(row: Row) -> str | None:
    """What a row states that is only `Answer: 39`, in one cell or two."""
    cells = [typed(*cell) for cell in zip_longest(row.cells, row.formats[: len(row.cells)], fillvalue="")]
    filled = list(filter(None, cells))
    if len(filled) == 2 and names_keys(filled[0]) and not row.is_header:
        return filled[1]
    return answer_in(filled[0]) if len(filled) == 1 else None


def _is_total(cell: object) -> bool:
    return isinstance(cell, str) and is_total(cell)


def _other_problems(section: Section, key: str | None) -> Iterator[int]:
    """The places of further columns of questions, such as those of a second table beside the first."""
    for place in range(max(map(len, section.sample), default=0)):
        name = section.columns[place] if place < len(section.columns) else ""
        if name and is_verdicts(section, name):
            return
        if name not in (key, *section.text_columns) and not _ABOUT_A_QUESTION.search(plain_name(name)):
            cells = [cells[place] for cells in section.sample if place < len(cells) and not is_blank(cells[place])]
            if 2 * sum(is_problem(cell) and "?" in cell for cell in cells) > len(cells):
                yield place
