"""A table written back as it was found, with some columns added or filled in."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import IO, Any

from wordsums.files.banks.formulas import save_keeping_values
from wordsums.files.tables.headings import is_blank, letter
from wordsums.files.tables.table import Row, Table
from wordsums.files.tables.workbook import open_workbook, set_cell


@dataclass(frozen=True, slots=True)
class NewCells:
    """What to write into some adjacent columns of a table."""

    table: Table
    headings: Sequence[str]
    widths: Sequence[int]
    start: int | None
    """The place of the first column if the table has them already. Otherwise they are added after its own."""
    rows: Iterable[tuple[Row, Sequence[Any] | None]]
    """Every row of the table, with its new cells, or with None to leave it as it is."""

    def with_headings(self) -> Iterator[tuple[Row, Sequence[Any] | None]]:
        """The rows, where each header row gets the headings of columns that are added."""
        header = self.table.header if self.start is None else None
        for row, cells in self.rows:
            is_header = cells is None and header is not None and row.cells == header.cells
            yield row, self.headings if is_header else cells


def rewritten_rows(new: NewCells) -> Iterator[list[Any]]:
    """The cells of every row. A cell past the table's last column moves to the right of added ones."""
    start = len(new.table.columns) if new.start is None else new.start
    end = start if new.start is None else start + len(new.headings)
    for row, added in new.with_headings():
        cells = list(row.cells)
        if added is not None:
            cells += [None] * (start - len(cells))
            cells[start:end] = added
        yield cells


def rewrite_workbook(
    source: str | Path, file: IO[bytes], sheets: Iterable[NewCells], style: Callable[[Any], None] | None = None
) -> None:
    """Write a copy of a workbook that keeps its formats and formulas. `style` is given each row's first new cell."""
    with Path(source).open("rb") as original:
        workbook = open_workbook(original)
        for new in sheets:
            _rewrite_sheet(workbook[new.table.dialect.sheet or ""], new, style)
        save_keeping_values(workbook, original, file)


def _rewrite_sheet(page: Any, new: NewCells, style: Callable[[Any], None] | None) -> None:
    start = new.start
    if start is None:
        start = _used_width(page)
        for place, width in enumerate(new.widths, start):
            page.column_dimensions[letter(place)].width = width
    for row, added in new.with_headings():
        for column, value in enumerate(added or (), start + 1):
            cell = page.cell(row.line, column)
            set_cell(cell, value)
            if added is new.headings:
                cell.font = copy(page.cell(row.line, max(start, 1)).font)
            elif style and column == start + 1:
                style(cell)


def _used_width(page: Any) -> int:
    # iter_rows would make every cell up to the farthest one that is merely formatted.
    filled = (cell.column for cell in page._cells.values() if not is_blank(cell.value))
    return int(max(chain(filled, (merged.max_col for merged in page.merged_cells.ranges)), default=0))
