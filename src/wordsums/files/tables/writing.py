"""Writing tables. Users' text stays text in every spreadsheet."""

import codecs
import csv
import datetime
import json
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import IO, Any

from wordsums.errors import FileError, UsageError
from wordsums.files.tables.delimited import guard
from wordsums.files.tables.dialect import Dialect
from wordsums.files.tables.headings import letter
from wordsums.files.tables.workbook import set_cell, writing_sheets

_MAX_SHEET_ROWS = 1_048_576
_SCALARS = (str, int, float, datetime.date, datetime.time, datetime.timedelta)
_WIDTHS = (10, 70)


def json_line(record: Mapping[str, Any]) -> bytes:
    """One line of JSON Lines. A date, or anything else that JSON lacks, becomes text."""
    return json.dumps(record, default=str).encode() + b"\n"


def write_records(
    file: IO[bytes], records: Iterable[Mapping[str, Any]], dialect: Dialect, columns: Sequence[str] | None = None
) -> None:
    """Write records in any format. A spreadsheet has these `columns`; to find them, all records are held in memory."""
    if dialect.format == "jsonl":
        file.writelines(map(json_line, records))
    elif dialect.format == "json":
        file.write(b"[")
        file.writelines((b",\n" if place else b"\n") + json_line(row)[:-1] for place, row in enumerate(records))
        file.write(b"\n]\n")
    else:
        if columns is None:
            records = list(records)
            columns = list({name: None for record in records for name in record})
        write_rows(file, chain([columns], ([record.get(name) for name in columns] for record in records)), dialect)


def write_rows(file: IO[bytes], rows: Iterable[Sequence[Any]], dialect: Dialect) -> None:
    """Write rows of cells as CSV, TSV or XLSX. A list or a mapping in a cell becomes JSON."""
    rows = ([cell_value(cell) for cell in row] for row in rows)
    if dialect.format == "csv":
        _write_delimited(file, rows, dialect)
    elif dialect.format == "xlsx":
        with writing_sheets():
            _write_sheet(file, rows, dialect.sheet)
    else:
        raise UsageError(f"Rows of cells can be written as CSV, TSV or XLSX, not as {dialect.format}.")


def cell_value(cell: Any) -> Any:
    """A value that one cell can hold."""
    if cell is None or isinstance(cell, _SCALARS):
        return cell
    return json.dumps(cell, ensure_ascii=False, default=str) if isinstance(cell, list | tuple | dict) else str(cell)


def _write_delimited(file: IO[bytes], rows: Iterable[Sequence[Any]], dialect: Dialect) -> None:
    text = codecs.getwriter(dialect.encoding)(file, "backslashreplace")
    if dialect.declares_delimiter:
        text.write(f"sep={dialect.delimiter}{dialect.newline}")
    # The writer quotes only the line breaks that its terminator holds, so it is always given both.
    writer = csv.writer(_Echo(), delimiter=dialect.delimiter, lineterminator="\r\n")
    for row in rows:
        line = writer.writerow([guard(cell) if isinstance(cell, str) else cell for cell in row])
        text.write(line[:-2] + dialect.newline)


class _Echo:
    """A file that makes `writerow` return its line."""

    def write(self, line: str) -> str:
        return line


def _write_sheet(file: IO[bytes], rows: Iterable[Sequence[Any]], title: str | None) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet(title)
    rows = iter(rows)
    head = [row for _, row in zip(range(20), rows, strict=False)]
    for place in range(max(map(len, head), default=0)):
        longest = max(len(str(row[place] or "")) for row in head if place < len(row))
        sheet.column_dimensions[letter(place)].width = min(max(longest + 2, _WIDTHS[0]), _WIDTHS[1])
    for number, row in enumerate(chain(head, rows), 1):
        if number > _MAX_SHEET_ROWS:
            raise FileError(f"A sheet holds at most {_MAX_SHEET_ROWS:,} rows. Write CSV or JSON Lines instead.")
        cells = [WriteOnlyCell(sheet) for _ in row]
        for cell, value in zip(cells, row, strict=True):
            set_cell(cell, value)
        sheet.append(cells)
    workbook.save(file)
