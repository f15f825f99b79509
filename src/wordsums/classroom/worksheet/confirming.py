"""A copy of a bank, with the equations that its teacher has confirmed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from wordsums.classroom.worksheet.vetting import vet_equation
from wordsums.errors import UsageError
from wordsums.files import (
    EQUATION_NAMES,
    Row,
    Table,
    atomic_output,
    check_output,
    output_dialect,
    write_records,
    write_rows,
)
from wordsums.files.banks.reading import Item, Layout, read_sheets
from wordsums.files.copies.rewriting import NewCells, rewritten_cells, table_width
from wordsums.files.copies.xlsx import rewrite_workbook
from wordsums.files.tables.rows import Section

_HEADING = "equation"
_WIDTH = 28

_Rows = list[tuple[Row, Item | None, str | None]]
"""Every row of a table, with its item and the equation to put into it, if any."""


def check_copy(bank: Path, copy: Path) -> None:
    """Refuse a name that the copy cannot have, before the teacher is asked anything."""
    output_dialect(copy)
    check_output(copy, [bank])


def save_equations(bank: Path, copy: Path, equations: Sequence[str | None], layout: Layout | None = None) -> None:
    """Write the bank to `copy` with an equation, or None for no change, for each of its items.

    A spreadsheet with a header keeps every cell if the copy has its format. Otherwise the copy has a row for each item.
    """
    dialect = output_dialect(copy)
    sheets = [(sheet.table, list(sheet.rows)) for sheet in read_sheets(bank, layout)]
    _check_equations([item for _, rows in sheets for _, item in rows if item], equations)
    given = iter(equations)
    changes = [
        (table, [(row, item, next(given) if item else None) for row, item in rows])
        for table, rows in sheets
        if any(item for _, item in rows)
    ]
    kept = [
        (table, rows)
        for table, rows in changes
        if table and table.section.header and table.dialect.format == dialect.format
    ]
    with atomic_output(copy, inputs=[bank]) as file:
        if len(kept) < len(changes):
            write_records(file, _records(changes, layout), dialect)
        elif dialect.format == "xlsx":
            rewrite_workbook(bank, file, (_new_cells(table, rows, layout) for table, rows in kept))
        else:
            table, rows = kept[0]
            width = max(table_width(row) for row, _, _ in rows)
            write_rows(file, rewritten_cells(_new_cells(table, rows, layout), width), table.dialect)


def _check_equations(items: list[Item], equations: Sequence[str | None]) -> None:
    if len(items) != len(equations):
        raise UsageError(f"The bank has {len(items)} questions, but there are {len(equations)} equations.")
    for item, equation in zip(items, equations, strict=True):
        if equation and not (original := vet_equation(replace(item, equation=equation))).is_trusted:
            raise UsageError(f"{item.place}: {original.reason}")


def _column(section: Section, layout: Layout | None) -> str | None:
    return section.find(EQUATION_NAMES, layout.equation_column if layout else None, flag="--equation-column")


def _records(changes: Iterable[tuple[Table | None, _Rows]], layout: Layout | None) -> Iterator[dict[str, Any]]:
    for table, rows in changes:
        for row, item, equation in rows:
            if item and row.fields:
                column = (table and _column(row.section or table.section, layout)) or _HEADING
                key = {"answer": item.key} if row.section and row.section.header is None else {}
                yield row.fields | key | {column: equation or row.fields.get(column)}


def _new_cells(table: Table, rows: _Rows, layout: Layout | None) -> NewCells:
    def found_at(section: Section) -> int | None:
        column = _column(section, layout)
        return section.columns.index(column) if column else None

    cells = (
        (row, [equation] if equation or (item and row.section and found_at(row.section) is None) else None)
        for row, item, equation in rows
    )
    return NewCells(table, [_HEADING], [_WIDTH], found_at, cells)
