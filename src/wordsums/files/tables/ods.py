"""Reading ODS, LibreOffice's format. It is read directly, because libraries drop superscripts and number formats."""

import datetime
import re
import zipfile
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from wordsums.files.archives import attribute, check_size, local_name, parse_xml, reading, unpacked_size
from wordsums.files.runs import Position, Run, joined
from wordsums.files.tables.pages import Page
from wordsums.files.tables.rows import Row
from wordsums.files.tables.sheet_xml import MAX_COLUMNS

_WHAT = "ODS workbook"
_SPACES = {"s": " ", "tab": "\t", "line-break": "\n"}
_SHOWN_NUMBER = re.compile(r"-?(\D*?)-?\d(?:[\d.,/\s]*\d)?(\D*)")
_DURATION = re.compile(r"PT(\d+)H(\d+)M([\d.]+)S")
_BYTES_OF_A_CELL = 20
"""What a repeated cell counts for against the limit of size, since one element can stand for billions."""


def ods_pages(archive: zipfile.ZipFile) -> list[Page]:
    """The sheets of a workbook. A formula gives its saved value."""
    check_size(unpacked_size(archive))
    with reading(_WHAT):
        content = parse_xml(archive.read("content.xml"))
    styles = {attribute(style, "name"): style for style in content.iterfind("{*}automatic-styles/{*}style")}
    positions = {name: _position(style.find("{*}text-properties")) for name, style in styles.items()}
    hidden = {
        name for name, style in styles.items() if attribute(style.find("{*}table-properties"), "display") == "false"
    }
    return [
        Page(attribute(sheet, "name"), attribute(sheet, "style-name") not in hidden, partial(_rows, sheet, positions))
        for sheet in content.iterfind("{*}body/{*}spreadsheet/{*}table")
    ]


def _position(font: Any) -> Position:
    if attribute(font, "text-line-through-style", "none") != "none":
        return "struck"
    height = attribute(font, "text-position", "0")
    return "subscript" if height.startswith(("sub", "-")) else "baseline" if height.startswith("0") else "superscript"


def _rows(sheet: Any, positions: Mapping[str, Position]) -> Iterator[Row]:
    line, size = 1, 0
    with reading(_WHAT):
        for row in sheet.iter("{*}table-row"):
            count = int(attribute(row, "number-rows-repeated", "1"))
            if cells := _cells(row, positions):
                check_size(size := size + count * len(cells) * _BYTES_OF_A_CELL)
                values, formats = zip(*cells, strict=True)
                yield from (Row(number, list(values), formats=formats) for number in range(line, line + count))
            line += count


def _cells(row: Any, positions: Mapping[str, Position]) -> list[tuple[Any, str]]:
    cells: list[tuple[Any, str]] = []
    place = 0
    for cell in row:
        count = int(attribute(cell, "number-columns-repeated", "1"))
        value, code = _cell(cell, positions)
        if value != "" and place < MAX_COLUMNS:
            cells += [(None, "General")] * (place - len(cells)) + [(value, code)] * min(count, MAX_COLUMNS)
        place += count
    return cells


def _cell(cell: Any, positions: Mapping[str, Position]) -> tuple[Any, str]:
    """A cell's value, and a number format that shows it as the cell does."""
    shown = "\n".join(joined(_runs(paragraph, "baseline", positions)) for paragraph in cell.iterfind("{*}p"))
    kind = attribute(cell, "value-type")
    if kind == "date":
        return datetime.datetime.fromisoformat(attribute(cell, "date-value")), "General"
    if kind == "time" and (time := _DURATION.fullmatch(attribute(cell, "time-value"))):
        if re.search(r"[ap]m", shown, re.IGNORECASE):
            return shown, "General"
        return datetime.timedelta(hours=int(time[1]), minutes=int(time[2]), seconds=float(time[3])), "General"
    if kind not in ("float", "percentage", "currency"):
        return shown, "General"
    number = float(attribute(cell, "value"))
    return int(number) if number.is_integer() else number, _number_format(kind, shown)


def _number_format(kind: str, shown: str) -> str:
    if kind == "percentage":
        return "0.00%" if re.search("[.,]", shown) else "0%"
    digits = "0.00" if re.search(r"\d[.,]\d\d(?!\d)", shown) else "General"
    if re.search(r"\d/\d", shown):
        digits = "# ???/???"
    around = _SHOWN_NUMBER.fullmatch(shown.strip())
    before, after = (f'"{words}"' if words else "" for words in (around.groups() if around else ("", "")))
    return before + digits + after


def _runs(element: Any, position: Position, positions: Mapping[str, Position]) -> Iterator[Run]:
    yield _SPACES.get(local_name(element)) or element.text or "", position
    for child in element:
        yield from _runs(child, positions.get(attribute(child, "style-name"), position), positions)
        yield child.tail or "", position
