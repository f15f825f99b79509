"""A copy of a bank, with the equations that its teacher has confirmed and the keys that they have corrected."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from wordsums.classroom.checking.choices import numbering_of, separate_options
from wordsums.classroom.worksheet.rekeying import corrected_key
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
from wordsums.files.banks.key_column import named_key_column
from wordsums.files.banks.reading import Item, Layout, read_sheets
from wordsums.files.copies.rewriting import NewCells, rewritten_cells, table_width
from wordsums.files.copies.xlsx import rewrite_workbook
from wordsums.files.tables.rows import Section

_WIDTH = 28

_Rows = list[tuple[Row, Item | None, dict[str, str]]]
"""Every row of a table, with its item and the new `equation` and `answer` to put into it, if any."""
_COLUMNS: dict[str, Callable[[Section, Layout], str | None]] = {
    "answer": lambda section, layout: named_key_column(section, layout.key_column),
    "equation": lambda section, layout: section.find(EQUATION_NAMES, layout.equation_column, flag="--equation-column"),
}
"""How to find the column for each change. Where there is none, one is added under this heading."""


def check_copy(bank: Path, copy: Path) -> None:
    """Refuse a name that the copy cannot have, before the teacher is asked anything."""
    output_dialect(copy)
    check_output(copy, [bank])


def save_equations(
    bank: Path,
    copy: Path,
    equations: Sequence[str | None],
    layout: Layout | None = None,
    keys: Sequence[str | None] = (),
) -> None:
    """Write the bank to `copy` with an equation, or None for no change, for each of its items. `keys` are alike.

    A spreadsheet with a header keeps every cell if the copy has its format. Otherwise the copy has a row for each item.
    """
    dialect, layout = output_dialect(copy), layout or Layout()
    check_output(copy, [bank])
    sheets = [(sheet.table, list(sheet.rows)) for sheet in read_sheets(bank, layout)]
    given = iter(_changes([item for _, rows in sheets for _, item in rows if item], equations, keys))
    changes = [
        (table, [(row, item, next(given) if item else {}) for row, item in rows])
        for table, rows in sheets
        if any(item for _, item in rows)
    ]
    kept = [
        (table, rows)
        for table, rows in changes
        if table and table.section.header and not table.block and table.dialect.format == dialect.format
    ]
    if len(kept) < len(changes):
        with atomic_output(copy, inputs=[bank]) as file:
            write_records(file, _records(changes, layout), dialect)
    elif any(keys):
        with TemporaryDirectory(prefix="wordsums-") as folder:
            corrected = Path(folder, copy.name)
            _write_column(bank, corrected, kept, "answer", layout)
            save_equations(corrected, copy, equations, layout)
    else:
        _write_column(bank, copy, kept, "equation", layout)


def _changes(items: list[Item], equations: Sequence[str | None], keys: Sequence[str | None]) -> list[dict[str, str]]:
    keys = keys or [None] * len(items)
    for name, given in (("equations", equations), ("keys", keys)):
        if len(items) != len(given):
            raise UsageError(f"The bank has {len(items)} questions, but there are {len(given)} {name}.")
    changes, numbering = [], numbering_of(map(separate_options, items))
    for item, equation, key in zip(items, equations, keys, strict=True):
        try:
            answer = key and corrected_key(replace(item, equation=equation), key, numbering)
        except UsageError as error:
            raise UsageError(f"{item.place}: {error}") from None
        changed = replace(item, equation=equation, key=answer or item.key)
        if equation and not (original := vet_equation(changed)).is_trusted:
            raise UsageError(f"{item.place}: {original.reason}")
        changes.append({name: value for name, value in (("equation", equation), ("answer", answer)) if value})
    return changes


def _write_column(bank: Path, copy: Path, tables: list[tuple[Table, _Rows]], heading: str, layout: Layout) -> None:
    table, rows = tables[0]
    with atomic_output(copy, inputs=[bank]) as file:
        if table.dialect.format == "xlsx":
            rewrite_workbook(bank, file, (_new_cells(*each, heading, layout) for each in tables))
        else:
            width = max(table_width(row) for row, _, _ in rows)
            write_rows(file, rewritten_cells(_new_cells(table, rows, heading, layout), width), table.dialect)


def _records(changes: Iterable[tuple[Table | None, _Rows]], layout: Layout) -> Iterator[dict[str, Any]]:
    for table, rows in changes:
        for row, item, change in rows:
            if item and row.fields:
                section = table and (row.section or table.section)
                record = row.fields | ({"answer": item.key} if row.section and row.section.header is None else {})
                for heading in {"equation": None} | change:
                    column = (section and _COLUMNS[heading](section, layout)) or heading
                    record[column] = change.get(heading, record.get(column))
                yield record


def _new_cells(table: Table, rows: _Rows, heading: str, layout: Layout) -> NewCells:
    def found_at(section: Section) -> int | None:
        column = _COLUMNS[heading](section, layout)
        return section.columns.index(column) if column else None

    def new(row: Row, item: Item | None, value: str | None) -> list[str | None] | None:
        return [value] if value or (item and row.section and found_at(row.section) is None) else None

    cells = ((row, new(row, item, change.get(heading))) for row, item, change in rows)
    return NewCells(table, [heading], [_WIDTH], found_at, cells)
