"""A copy of a bank, with the equations that its teacher has confirmed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

from wordsums.classroom.worksheet.vetting import vet_equation
from wordsums.errors import UsageError
from wordsums.files import (
    EQUATION_NAMES,
    Dialect,
    Row,
    Table,
    atomic_output,
    check_output,
    open_workbook,
    output_dialect,
    set_cell,
    write_records,
    write_rows,
)
from wordsums.files.banks.reading import Item, Layout, read_sheets
from wordsums.files.tables.delimited import NO_DELIMITER

_HEADING = "equation"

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
            _change_workbook(file, bank, kept, layout)
        else:
            write_rows(file, _changed_rows(*kept[0], layout), _with_room(kept[0][0].dialect))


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


def _cells(table: Table, rows: _Rows, layout: Layout | None, width: int) -> tuple[int, dict[int, str]]:
    """The place of the equations' column, which is `width` if it is new, and the text to put on each line."""
    texts = {row.line: equation for row, equation in rows if equation}
    if column := _column(table, layout):
        return table.columns.index(column), texts
    return width, texts | {row.line: _HEADING for row, _ in rows if table.header and row.cells == table.header.cells}


def _changed_rows(table: Table, rows: _Rows, layout: Layout | None) -> Iterator[list[Any]]:
    place, texts = _cells(table, rows, layout, max(len(row.cells) for row, _ in rows))
    for row, _ in rows:
        cells = list(row.cells)
        if row.is_item or row.line in texts:
            cells += [""] * (place + 1 - len(cells))
            cells[place] = texts.get(row.line, cells[place])
        yield cells


def _with_room(dialect: Dialect) -> Dialect:
    """A table of one column had no separator, and now needs one."""
    return replace(dialect, delimiter=",") if dialect.delimiter == NO_DELIMITER else dialect


def _change_workbook(file: IO[bytes], bank: Path, changes: list[tuple[Table, _Rows]], layout: Layout | None) -> None:
    with bank.open("rb") as source:
        workbook = open_workbook(source)
    for table, rows in changes:
        page = workbook[table.dialect.sheet or ""]
        place, texts = _cells(table, rows, layout, page.max_column)
        for line, text in texts.items():
            set_cell(page.cell(line, place + 1), text)
    workbook.save(file)
