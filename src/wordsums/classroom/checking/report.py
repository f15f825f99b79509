"""A bank written back with its verdicts."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import IO, Any

from wordsums.classroom.checking.verdicts import Verdict
from wordsums.files import Dialect, Row, Table, open_workbook, set_cell, write_records, write_rows
from wordsums.files.banks.formulas import save_keeping_values
from wordsums.files.banks.reading import Item
from wordsums.files.tables.headings import is_blank, letter
from wordsums.files.tables.writing import cell_value

HEADINGS = ("verdict", "reason", "our_answer", "our_equation", "our_steps", "confidence")
"""The added columns. None is called `equation`, or a second check would trust our guess as the bank's own."""

_WIDTHS = (13, 60, 16, 28, 40, 12)
_COLOURS = {"agrees": "C6EFCE", "disagrees": "FFC7CE", "cannot_tell": "FFEB9C"}
_SHOWN_PLACES = 2

CheckedRow = tuple[Row, Item | None, Verdict | None]


@dataclass(frozen=True, slots=True)
class CheckedSheet:
    """A table's rows with their verdicts. GIFT and XML have no `table`."""

    table: Table | None
    rows: Iterator[CheckedRow]


def write_report(
    file: IO[bytes], dialect: Dialect, source: str | Path, sheets: Iterator[CheckedSheet], *, is_one_table: bool
) -> None:
    """Write the checked sheets of the bank `source`. From a spreadsheet to a spreadsheet, every cell is kept."""
    first = next(sheets)
    given = first.table.dialect if first.table else None
    sheets = chain([first], sheets)
    if dialect.format in ("json", "jsonl"):
        write_records(file, _records(sheets, is_one_table, as_cells=False), dialect)
    elif given and given.format == dialect.format == "xlsx":
        _mark_workbook(file, source, sheets)
    else:
        has_cells = given and given.format in ("csv", "xlsx") and is_one_table
        rows = _rows(first) if has_cells else _tabulated(list(_records(sheets, is_one_table, as_cells=True)))
        if dialect.format == "xlsx":
            _new_workbook(file, rows)
        else:
            is_as_found = given and given.format == "csv" and (given.delimiter == "\t") == (dialect.delimiter == "\t")
            write_rows(file, rows, given if given and is_as_found else dialect)


def _cells(verdict: Verdict, *, decimal_comma: bool = False) -> list[Any]:
    confidence: Any = verdict.confidence and min(round(verdict.confidence, _SHOWN_PLACES), 0.99)
    answer = verdict.answer
    if answer and verdict.verdict == "cannot_tell" and verdict.solution and verdict.solution.status != "solved":
        answer += " (unsure)"
    if decimal_comma:  # or the spreadsheet would take 4.5 for a date
        confidence, answer = (value and str(value).replace(".", ",") for value in (confidence, answer))
    return [verdict.verdict, verdict.reason, answer, verdict.equation, "; ".join(verdict.steps) or None, confidence]


def _earlier_check(table: Table) -> int | None:
    """Where the columns of an earlier check begin, which the new ones replace."""
    header = list(table.header.cells) if table.header else []
    return next((at for at in range(len(header)) if tuple(header[at : at + len(HEADINGS)]) == HEADINGS), None)


def _added(table: Table, checked: CheckedRow) -> Sequence[Any] | None:
    row, item, verdict = checked
    if item and verdict:
        return _cells(verdict, decimal_comma=item.decimal_comma)
    return HEADINGS if table.header and row.cells == table.header.cells else None


def _rows(sheet: CheckedSheet) -> Iterator[Sequence[Any]]:
    table = sheet.table
    assert table is not None
    earlier = _earlier_check(table)
    start = len(table.columns) if earlier is None else earlier
    for checked in sheet.rows:
        cells = list(checked[0].cells)
        if (added := _added(table, checked)) is not None:
            cells += [None] * (start - len(cells))
            cells[start : start + len(HEADINGS) * (earlier is not None)] = added
        yield cells


def _records(sheets: Iterable[CheckedSheet], is_one_table: bool, *, as_cells: bool) -> Iterator[dict[str, Any]]:
    for sheet in sheets:
        for row, item, verdict in sheet.rows:
            if item and verdict:
                ours = dict(zip(HEADINGS, _cells(verdict), strict=True)) if as_cells else verdict.to_json()
                where = {} if is_one_table or not sheet.table else {"sheet": sheet.table.dialect.sheet}
                yield where | _theirs(row, {*ours, *verdict.to_json()}) | ours


def _theirs(row: Row, ours: set[str]) -> dict[str, Any]:
    """A row's own fields. One named like ours is renamed, unless it is ours, from an earlier check."""
    if not row.fields:
        return {"unread": " ".join(map(str, row.cells))}
    if {"verdict", "our_equation"} <= row.fields.keys():
        return {name: value for name, value in row.fields.items() if name not in ours}
    return {f"bank_{name}" if name in ours else name: value for name, value in row.fields.items()}


def _tabulated(records: list[dict[str, Any]]) -> Iterator[Sequence[Any]]:
    columns = [*{name: None for record in records for name in record if name not in HEADINGS}, *HEADINGS]
    return chain([columns], ([record.get(name) for name in columns] for record in records))


def _new_workbook(file: IO[bytes], rows: Iterable[Sequence[Any]]) -> None:
    from openpyxl import Workbook

    workbook = Workbook()
    page = workbook.worksheets[0]
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            set_cell(page.cell(number, column), cell_value(value))
            width = page.column_dimensions[letter(column - 1)]
            width.width = min(max(width.width, len(str(value or "")) + 2), max(_WIDTHS))
        for column, value in reversed(list(enumerate(row, 1))):
            if isinstance(value, str) and value in _COLOURS:
                _colour(page.cell(number, column))
                break
    workbook.save(file)


def _mark_workbook(file: IO[bytes], source: str | Path, sheets: Iterable[CheckedSheet]) -> None:
    with Path(source).open("rb") as original:
        workbook = open_workbook(original)
        for sheet in sheets:
            assert sheet.table is not None
            _mark_sheet(workbook[sheet.table.dialect.sheet or ""], sheet.table, sheet.rows)
        save_keeping_values(workbook, original, file)


def _mark_sheet(page: Any, table: Table, rows: Iterator[CheckedRow]) -> None:
    earlier = _earlier_check(table)
    start = _used_width(page) if earlier is None else earlier
    for place, width in enumerate(_WIDTHS if earlier is None else (), start):
        page.column_dimensions[letter(place)].width = width
    for checked in rows:
        added, line = _added(table, checked), checked[0].line
        for column, value in enumerate(added or (), start + 1):
            set_cell(cell := page.cell(line, column), value)
            if added is HEADINGS:
                cell.font = copy(page.cell(line, max(start, 1)).font)
        if checked[2]:
            _colour(page.cell(line, start + 1))


def _used_width(page: Any) -> int:
    # iter_rows would make every cell up to the farthest one that is merely formatted.
    filled = (cell.column for cell in page._cells.values() if not is_blank(cell.value))
    return int(max(chain(filled, (merged.max_col for merged in page.merged_cells.ranges)), default=0))


def _colour(cell: Any) -> None:
    from openpyxl.styles import PatternFill

    cell.fill = PatternFill("solid", fgColor=_COLOURS[cell.value])
