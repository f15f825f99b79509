"""A bank written back with its verdicts."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import IO, Any

from wordsums.classroom.checking.verdicts import Verdict
from wordsums.files import Dialect, Row, Table, set_cell, write_records, write_rows
from wordsums.files.banks.reading import Item
from wordsums.files.banks.rewriting import NewCells, rewrite_workbook, rewritten_rows
from wordsums.files.tables.headings import letter
from wordsums.files.tables.workbook import save_workbook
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
        rewrite_workbook(source, file, map(_new_cells, sheets), _colour)
    else:
        has_cells = given and given.format in ("csv", "xlsx") and is_one_table
        rows: Iterable[Sequence[Any]]
        if has_cells:
            rows = rewritten_rows(_new_cells(first))
        else:
            rows = _tabulated(list(_records(sheets, is_one_table, as_cells=True)))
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


def _new_cells(sheet: CheckedSheet) -> NewCells:
    assert sheet.table is not None
    rows = (
        (row, _cells(verdict, decimal_comma=item.decimal_comma) if item and verdict else None)
        for row, item, verdict in sheet.rows
    )
    return NewCells(sheet.table, HEADINGS, _WIDTHS, _earlier_check(sheet.table), rows)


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
    save_workbook(workbook, file)


def _colour(cell: Any) -> None:
    from openpyxl.styles import PatternFill

    cell.fill = PatternFill("solid", fgColor=_COLOURS[cell.value])
