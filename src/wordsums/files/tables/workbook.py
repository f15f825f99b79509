"""XLSX: opening a workbook safely, reading a sheet's rows, and setting cells so that text stays text."""

import re
import tempfile
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from wordsums.errors import FileError
from wordsums.files.tables.dialect import Dialect
from wordsums.files.tables.headings import find_header, listed, place_of
from wordsums.files.tables.table import Row, Table, is_filled, read_head

if TYPE_CHECKING:
    from openpyxl import Workbook

MAX_UNPACKED = 200_000_000
_LONGEST_CELL = 32_767
_LARGEST_EXACT = 10**15
_UNSTORABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def open_workbook(source: str | Path | IO[bytes], *, values_only: bool = False) -> "Workbook":
    """A workbook, to change and save. With `values_only` it streams, and formulas give their saved values."""
    from openpyxl import load_workbook

    with _reading():
        with zipfile.ZipFile(source) as archive:
            size = sum(member.file_size for member in archive.infolist())
        if size > MAX_UNPACKED:
            raise FileError(
                f"The workbook unpacks to {size / 1e6:,.0f} MB, past the limit of {MAX_UNPACKED / 1e6:.0f} MB. "
                "Save it as CSV, which has no limit."
            )
        return load_workbook(source, read_only=values_only, data_only=values_only)


@contextmanager
def _reading() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that openpyxl does not know
            yield
    except (FileError, FileNotFoundError, PermissionError):
        raise
    except Exception as error:  # zipfile, the XML parser and openpyxl share no narrower base
        raise FileError(f"This is not a readable XLSX workbook ({error}). Save it again as XLSX or CSV.") from None


@contextmanager
def writing_sheets() -> Iterator[None]:
    """openpyxl writes each sheet to a temporary file through lxml, whose error for a full disk is no `OSError`."""
    from lxml.etree import SerialisationError

    try:
        yield
    except SerialisationError as error:
        raise OSError(f"there is no room for a temporary file in {tempfile.gettempdir()} ({error})") from None


def save_workbook(workbook: "Workbook", file: IO[bytes]) -> None:
    """Write a workbook to an open file. Any failure to write is an `OSError`."""
    with writing_sheets():
        workbook.save(file)


def sheet_table(workbook: "Workbook", sheet: str | None, chosen: Sequence[str]) -> Table:
    """The sheet with this name or number; else the first visible one with a header, or failing that with anything."""
    heads = {page.title: read_head(_rows(page)) for page in workbook.worksheets if page.sheet_state == "visible"}
    names = [name for name, head in heads.items() if find_header([row.cells for row in head], chosen) is not None]
    names = names or [name for name, head in heads.items() if any(map(is_filled, head))]
    name = _chosen_sheet([page.title for page in workbook.worksheets], sheet or (names[0] if names else "1"))
    table = Table(_rows(workbook[name]), Dialect("xlsx", sheet=name), chosen)
    table.sheets = names
    return table


def _chosen_sheet(names: list[str], choice: str) -> str:
    for name in names:
        if name.strip().casefold() == choice.strip().casefold():
            return name
    place = place_of(choice) if choice.isdigit() else None
    if place is None or place >= len(names):
        raise FileError(f"There is no sheet {choice!r} for --sheet. The sheets are: {listed(names)}.")
    return names[place]


def _rows(sheet: Any) -> Iterator[Row]:
    from openpyxl.utils.escape import unescape

    def row_of(number: int, cells: Sequence[Any]) -> Row:
        values = [unescape(cell.value) if isinstance(cell.value, str) else cell.value for cell in cells]
        return Row(number, values, formats=[cell.number_format or "General" for cell in cells])

    sheet.reset_dimensions()  # some programs store a wrong size, which would cut rows off
    rows = enumerate(sheet.iter_rows(), 1)
    while True:
        with _reading():
            some = [row_of(number, cells) for number, cells in islice(rows, 50)]
        if not some:
            return
        yield from some


def set_cell(cell: Any, value: Any) -> None:
    """Set an openpyxl cell. Text never becomes a formula, and a long number keeps all its digits."""
    if isinstance(value, int) and abs(value) >= _LARGEST_EXACT:
        value = str(value)
    if not isinstance(value, str):
        cell.value = value
        return
    text = _UNSTORABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
    if len(text) > _LONGEST_CELL:
        note = f" [cut from {len(value):,} characters to fit a cell]"
        text = text[: _LONGEST_CELL - len(note)] + note
    cell.value = text
    cell.data_type = "s"
    if text.startswith(("=", "+", "-", "@")):
        cell.quotePrefix = True  # so that it stays text after an edit too
