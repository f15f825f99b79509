"""A table written back as it was found, with some columns added or filled in."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from wordsums.files.tables.rows import Row, Section
from wordsums.files.tables.table import Table

_MOST_BLANK_ROWS = 50


@dataclass(frozen=True, slots=True)
class NewCells:
    """What to write into some adjacent columns of a table."""

    table: Table
    headings: Sequence[str]
    widths: Sequence[int]
    found_at: Callable[[Section], int | None]
    """The place of the first column in a section that has them already. To any other they are added."""
    rows: Iterable[tuple[Row, Sequence[Any] | None]]
    """Every row of the table, with its new cells, or with None to leave it as it is."""

    def placed(self) -> Iterator[tuple[Row, Sequence[Any] | None, int | None]]:
        """Each row, its new cells or headings, and the place of the cells that they replace, if they do."""
        section, start = None, None
        for row, cells in self.rows:
            if row.section and row.section is not section:
                section, start = row.section, self.found_at(row.section)
            yield row, self.headings if row.is_header and start is None else cells, start


def side_by_side(parts: Sequence[NewCells]) -> NewCells:
    """The new cells of tables that stand side by side, to the right of them all. Headings name their table's column."""
    headings = [[f"{heading} ({part.table.question_letter})" for heading in part.headings] for part in parts]

    def rows() -> Iterator[tuple[Row, Sequence[Any] | None]]:
        for line in zip(*(part.rows for part in parts), strict=True):
            pieces = [own if row.is_header else cells for (row, cells), own in zip(line, headings, strict=True)]
            joined = [cell for piece, own in zip(pieces, headings, strict=True) for cell in piece or [None] * len(own)]
            last, is_header = line[-1][0], all(row.is_header for row, _ in line)
            yield replace(last, cells=last.whole_cells, is_header=is_header), joined if any(pieces) else None

    widths = [width for part in parts for width in part.widths]
    return NewCells(parts[0].table, list(chain(*headings)), widths, parts[-1].found_at, rows())


def table_width(row: Row) -> int:
    """How many columns a row claims. In CSV that is its section's number, since a cell past it is a mistake."""
    return max(len(row.cells) if row.formats else 0, len(row.section.columns) if row.section else 0)


def rewritten_rows(new: NewCells, width: int) -> Iterator[Row]:
    """Every row, with added cells after the first `width`. Any of its own past those move to the right."""
    for row, added, found in new.placed():
        cells = list(row.cells)
        if added is not None:
            start = width if found is None else found
            cells += [None] * (start - len(cells))
            cells[start : start if found is None else start + len(added)] = added
        yield replace(row, cells=cells)


def rewritten_cells(new: NewCells, width: int) -> Iterator[Sequence[Any]]:
    """The cells of `rewritten_rows`, with the blank rows that a workbook does not store."""
    line = 0
    for row in rewritten_rows(new, width):
        if new.table.dialect.sheet:
            yield from [()] * min(row.line - line - 1, _MOST_BLANK_ROWS)
        line = row.line
        yield row.cells
