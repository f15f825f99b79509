"""Question banks: CSV, XLSX, JSON Lines, GIFT or Moodle XML in, and GIFT or Moodle XML out."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from wordsums.errors import FileError, UsageError
from wordsums.files.banks.columns import Columns
from wordsums.files.banks.gift import format_gift, parse_gift
from wordsums.files.banks.item import Item
from wordsums.files.banks.moodle_xml import format_moodle_xml, parse_moodle_xml
from wordsums.files.decoding import encoding_of
from wordsums.files.output import atomic_output
from wordsums.files.tables.dialect import DIALECTS
from wordsums.files.tables.opening import open_table
from wordsums.files.tables.table import Row, Table
from wordsums.files.tables.workbook import MAX_UNPACKED

__all__ = ["Item", "Layout", "Sheet", "format_gift", "format_moodle_xml", "read_bank", "read_sheets", "write_bank"]

_SAMPLE = 2**16
_GIFT = re.compile(r"\{\s*[#=~]|^[ \t]*(?:::|\$CATEGORY:)", re.MULTILINE)
_WRITERS = {".gift": format_gift, ".txt": format_gift, ".xml": format_moodle_xml}


@dataclass(frozen=True, slots=True)
class Layout:
    """What a file does not say about itself. A column is given by its heading, letter or number."""

    text_column: str | Sequence[str] | None = None
    key_column: str | None = None
    option_columns: Sequence[str] = ()
    equation_column: str | None = None
    sheet: str | None = None
    """Left out, every sheet that holds problems is read."""
    encoding: str | None = None


@dataclass(frozen=True, slots=True)
class Sheet:
    """Every row of one table, with its item if it has one. GIFT and XML have no `table`, and a row for each item."""

    table: Table | None
    rows: Iterator[tuple[Row, Item | None]]
    passed_over: tuple[str, ...] = ()
    """Why other sheets of the workbook, which seem to hold problems, are not read."""


def read_bank(path: str | Path, layout: Layout | None = None, *, needs_keys: bool = False) -> list[Item]:
    """The items of a bank, in order. A bad item has a `fault`; only what spoils the whole file raises `FileError`."""
    return [item for sheet in read_sheets(path, layout, needs_keys=needs_keys) for _, item in sheet.rows if item]


def write_bank(items: Iterable[Item], path: str | Path) -> None:
    """Write items as GIFT (`.gift`, `.txt`) or Moodle XML (`.xml`). `read_bank` reads them back unchanged."""
    if (writer := _WRITERS.get(Path(path).suffix.lower())) is None:
        raise UsageError(f"Cannot write {path}: its name must end in one of {', '.join(_WRITERS)}.")
    with atomic_output(path) as file:
        file.write(writer(items).encode())


def read_sheets(path: str | Path, layout: Layout | None = None, *, needs_keys: bool = False) -> Iterator[Sheet]:
    """A bank's tables, each of which must be read before the next is asked for."""
    layout = layout or Layout()
    items = _moodle_items(Path(path), layout.encoding)
    if items is not None:
        yield Sheet(None, ((Row(number, fields=_fields(item)), item) for number, item in enumerate(items, 1)))
        return
    with open_table(path, text_column=layout.text_column, sheet=layout.sheet, encoding=layout.encoding) as table:
        if layout.sheet is not None or len(table.sheets) < 2:
            yield _sheet(table, layout, needs_keys, str(path))
            return
    faults = {name: fault for name in table.sheets if (fault := _sheet_fault(path, name, layout, needs_keys))}
    # If no sheet will do, the first one's error says why.
    for name in [name for name in table.sheets if name not in faults] or table.sheets[:1]:
        with open_table(path, text_column=layout.text_column, sheet=name) as table:
            sheet = _sheet(table, layout, needs_keys, f"{path}, sheet {name}")
            yield replace(sheet, passed_over=tuple(faults.values()))


def _sheet(table: Table, layout: Layout, needs_keys: bool, name: str) -> Sheet:
    try:
        columns = Columns(table, layout.key_column, layout.option_columns, layout.equation_column)
        if needs_keys:
            columns.require_key()
    except FileError as error:
        raise FileError(f"{name}: {error}") from None
    return Sheet(table, ((row, columns.item(row) if row.is_item else None) for row in table.every_row()))


def _sheet_fault(path: str | Path, name: str, layout: Layout, needs_keys: bool) -> str | None:
    try:
        with open_table(path, text_column=layout.text_column, sheet=name) as table:
            _sheet(table, layout, needs_keys, str(path))
    except FileError as error:
        return f"The sheet {name!r} was passed over. {str(error).removeprefix(f'{path}: ')}"
    return None


def _moodle_items(path: Path, encoding: str | None) -> list[Item] | None:
    """The items of a GIFT or XML file; None for a file of another kind."""
    extension = path.suffix.lower()
    if extension in DIALECTS:
        return None
    try:
        with path.open("rb") as file:
            sample = file.read(_SAMPLE)
        start = sample.decode(encoding_of(sample), "replace").lstrip()
        is_xml = extension == ".xml" or start.startswith(("<?xml", "<quiz"))
        if sample.startswith(b"PK\3\4") or not (is_xml or extension == ".gift" or _GIFT.search(start)):
            return None
        if path.stat().st_size > MAX_UNPACKED:
            raise FileError(f"{path} is past the limit of {MAX_UNPACKED / 1e6:.0f} MB.")
        data = path.read_bytes()
    except OSError as error:
        raise FileError(f"Cannot read {path}: {error.strerror or error}.") from None
    return list(parse_moodle_xml(data, str(path)) if is_xml else parse_gift(_decoded(data, encoding, path)))


def _decoded(data: bytes, encoding: str | None, path: Path) -> str:
    try:
        return data.decode(encoding or encoding_of(data)).removeprefix("\ufeff")
    except (LookupError, UnicodeError) as error:
        raise FileError(f"{path}: {error}") from None


def _fields(item: Item) -> dict[str, object]:
    """A Moodle question as a row that reads back as the same question."""
    return {
        "name": item.name,
        "category": item.category,
        "text": item.text,
        "options": " | ".join(item.options),
        "answer": item.key,
        "tolerance": float(item.tolerance) if item.tolerance else None,
        "equation": item.equation,
    }
