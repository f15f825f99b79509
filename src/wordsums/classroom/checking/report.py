"""A bank written back with its verdicts."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, groupby
from pathlib import Path
from typing import IO, Any

from wordsums.classroom.checking.verdicts import Verdict
from wordsums.files import Dialect, Row, Table, write_records, write_rows
from wordsums.files.banks.key_column import is_verdicts
from wordsums.files.banks.reading import Item
from wordsums.files.copies.fresh import write_fresh_workbook
from wordsums.files.copies.rewriting import NewCells, rewritten_cells, rewritten_rows, side_by_side
from wordsums.files.copies.xlsx import rewrite_workbook
from wordsums.files.sources import open_source
from wordsums.files.tables.books import pages_of
from wordsums.files.tables.delimited import no_date
from wordsums.files.tables.pages import Page
from wordsums.files.tables.rows import Section

HEADINGS = ("verdict", "reason", "our_answer", "our_equation", "our_steps", "confidence")
"""The added columns. None is called `equation`, or a second check would trust our guess as the bank's own."""

_WIDTHS = (13, 60, 16, 28, 40, 12)
_COLOURS = {"agrees": "C6EFCE", "disagrees": "FFC7CE", "cannot_tell": "FFEB9C"}
_SHOWN_PLACES = 2
_KEYBOARD_SIGNS = str.maketrans("×÷−≈", "x/-~")
"""For a CSV file that keeps an encoding which lacks some of our signs."""

CheckedRow = tuple[Row, Item | None, Verdict | None]


@dataclass(frozen=True, slots=True)
class CheckedSheet:
    """A table's rows with their verdicts. A document has no `table`."""

    table: Table | None
    rows: Iterator[CheckedRow]
    width: int
    """How many columns the table has of its own."""
    beside: tuple["CheckedSheet", ...] = ()
    """The tables that stand to its right."""


def write_report(
    file: IO[bytes], dialect: Dialect, source: str | Path, sheets: Iterator[CheckedSheet], *, is_one_table: bool
) -> None:
    """Write the checked sheets of the bank `source`. From a spreadsheet to a spreadsheet, every cell is kept."""
    sheets = _whole_sheets(sheets)
    first = next(sheets)
    given = first.table.dialect if first.table else None
    sheets = chain([first], sheets)
    if dialect.format in ("json", "jsonl"):
        write_records(file, _records(sheets, is_one_table, as_cells=False), dialect)
    elif given and given.format == dialect.format == "xlsx":
        rewrite_workbook(source, file, map(_new_cells, sheets), _COLOURS)
    elif given and given.sheet and dialect.format == "xlsx":
        _convert_workbook(source, file, sheets)
    elif dialect.format == "xlsx":
        rows = _one_table(first, sheets, is_one_table)
        numbered = (replace(row, line=line) for line, row in enumerate(rows, 1))
        write_fresh_workbook(file, [Page("Checked", True, lambda: numbered)], _COLOURS)
    elif given and given.has_cells and is_one_table:
        is_as_found = given.format == "csv" and (given.delimiter == "\t") == (dialect.delimiter == "\t")
        write_rows(file, rewritten_cells(_new_cells(first), first.width), given if is_as_found else dialect)
    else:
        write_rows(file, (row.cells for row in _one_table(first, sheets, is_one_table)), dialect)


def _whole_sheets(sheets: Iterable[CheckedSheet]) -> Iterator[CheckedSheet]:
    """Each sheet, with the tables that stand side by side on it gathered into the first."""
    for name, group in groupby(sheets, lambda s: s.table and s.table.block and (s.table.dialect.sheet,)):
        if name:
            first, *others = (replace(sheet, rows=iter(list(sheet.rows))) for sheet in group)
            yield replace(first, width=max(sheet.width for sheet in (first, *others)), beside=tuple(others))
        else:
            yield from group


def _convert_workbook(source: str | Path, file: IO[bytes], sheets: Iterable[CheckedSheet]) -> None:
    """Write ODS or XLS as XLSX, with every sheet's values."""
    checked = {s.table.dialect.sheet: list(rewritten_rows(_new_cells(s), s.width)) for s in sheets if s.table}
    with open_source(source) as opened:
        pages = [
            replace(page, rows=checked[page.name].__iter__) if page.name in checked else page
            for page in pages_of(opened)
        ]
        write_fresh_workbook(file, pages, _COLOURS)


def _one_table(first: CheckedSheet, sheets: Iterable[CheckedSheet], is_one_table: bool) -> Iterator[Row]:
    if first.table and first.table.dialect.has_cells and is_one_table:
        return rewritten_rows(_new_cells(first), first.width)
    records = list(_records(sheets, is_one_table, as_cells=True))
    columns = [*{name: None for record in records for name in record if name not in HEADINGS}, *HEADINGS]
    rows = (Row(line, [no_date(record.get(name)) for name in columns]) for line, record in enumerate(records, 2))
    return chain([Row(1, columns, is_header=True)], rows)


def shown_answer(verdict: Verdict) -> str | None:
    """Our answer, marked as unsure unless we are sure of it or the key confirms it."""
    is_unsure = verdict.verdict == "cannot_tell" and verdict.solution and verdict.solution.status != "solved"
    return f"{verdict.answer} (unsure)" if verdict.answer and is_unsure else verdict.answer


def _cells(verdict: Verdict, *, decimal_comma: bool = False, is_unicode: bool = True) -> list[Any]:
    working = "; ".join(verdict.working)
    confidence: Any = verdict.confidence and min(round(verdict.confidence, _SHOWN_PLACES), 0.99)
    answer = shown_answer(verdict)
    if decimal_comma:  # or the spreadsheet would take 4.5 for a date
        confidence, answer = (value and str(value).replace(".", ",") for value in (confidence, answer))
    return [
        verdict.verdict,
        verdict.reason,
        no_date(answer),
        verdict.equation,
        (working if is_unicode else working.translate(_KEYBOARD_SIGNS)) or None,
        confidence,
    ]


def _earlier_check(headings: Sequence[str], section: Section) -> int | None:
    """Where the columns of an earlier check begin, which the new ones replace."""
    if section.header is None:
        found = [at for at, column in enumerate(section.columns) if is_verdicts(section, column)]
        return found[0] if len(found) * len(HEADINGS) >= len(headings) else None
    header = [str(cell).removeprefix("our_") for cell in section.header]
    ours = [heading.removeprefix("our_") for heading in headings]
    return next((at for at in range(len(header)) if header[at : at + len(ours)] == ours), None)


def _new_cells(sheet: CheckedSheet) -> NewCells:
    assert sheet.table is not None
    parts = [_own_cells(own) for own in (sheet, *sheet.beside)]
    new = side_by_side(parts) if sheet.table.block else parts[0]
    return replace(new, found_at=partial(_earlier_check, new.headings))


def _own_cells(sheet: CheckedSheet) -> NewCells:
    assert sheet.table is not None
    is_unicode = sheet.table.dialect.encoding.startswith("utf")
    rows = (
        (row, _cells(verdict, decimal_comma=item.decimal_comma, is_unicode=is_unicode) if item and verdict else None)
        for row, item, verdict in sheet.rows
    )
    return NewCells(sheet.table, HEADINGS, _WIDTHS, partial(_earlier_check, HEADINGS), rows)


def _records(sheets: Iterable[CheckedSheet], is_one_table: bool, *, as_cells: bool) -> Iterator[dict[str, Any]]:
    for sheet in (own for whole in sheets for own in (whole, *whole.beside)):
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
