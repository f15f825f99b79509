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
from wordsums.files.banks.rewriting import NewCells, rewrite_workbook, rewritten_rows

_HEADING = "equation"
_WIDTH = 28

_Rows = list[tuple[Row, str | None]]
"""Every row of a table, with the equation to put into it, if any."""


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
    changes = [(table, [(row, next(given) if item else None) for row, item in rows]) for table, rows in sheets]
    kept = [
        (table, rows) for table, rows in changes if table and table.header and table.dialect.format == dialect.format
    ]
    with atomic_output(copy, inputs=[bank]) as file:
        if len(kept) < len(changes):
            write_records(file, _records(changes, layout), dialect)
        elif dialect.format == "xlsx":
            rewrite_workbook(bank, file, (_new_cells(table, rows, layout) for table, rows in kept))
        else:
            table, rows = kept[0]
            write_rows(file, rewritten_rows(_new_cells(table, rows, layout)), table.dialect)


def _check_equations(items: list[Item], equations: Sequence[str | None]) -> None:
    if len(items) != len(equations):
        raise UsageError(f"The bank has {len(items)} questions, but there are {len(equations)} equations.")
    for item, equation in zip(items, equations, strict=True):
        if equation and not (original := vet_equation(replace(item, equation=equation))).is_trusted:
            raise UsageError(f"{item.place}: {original.reason}")


def _column(table: Table | None, layout: Layout | None) -> str | None:
    chosen = layout.equation_column if layout else None
    return table.find(EQUATION_NAMES, chosen, flag="--equation-column") if table else None


def _records(changes: Iterable[tuple[Table | None, _Rows]], layout: Layout | None) -> Iterator[dict[str, Any]]:
    for table, rows in changes:
        column = _column(table, layout) or _HEADING
        yield from (row.fields | {column: equation or row.fields.get(column)} for row, equation in rows if row.fields)


def _new_cells(table: Table, rows: _Rows, layout: Layout | None) -> NewCells:
    column = _column(table, layout)
    start = table.columns.index(column) if column else None
    cells = ((row, [equation] if equation or (row.is_item and not column) else None) for row, equation in rows)
    return NewCells(table, [_HEADING], [_WIDTH], start, cells)
