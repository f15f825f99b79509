"""Reading XLSX. It is read directly, because libraries drop superscripts or build every cell that is only formatted."""

import datetime
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from wordsums.files import archives
from wordsums.files.archives import attribute, check_size, local_name, parse_xml, reading, related, related_part
from wordsums.files.runs import Position, joined
from wordsums.files.tables.pages import UNSAVED_FORMULA, Page, from_serial
from wordsums.files.tables.rows import Row
from wordsums.files.tables.sheet_xml import SheetXml, column_of

WHAT = "XLSX workbook"
_ROOM_FOR_FORMATTING = 10
"""How many times the limit a workbook may unpack to, if all the excess is rows with nothing in them."""


@dataclass(frozen=True, slots=True)
class _Shared:
    """What the sheets of a workbook refer to."""

    strings: list[str]
    formats: list[str]
    is_1904: bool


def workbook_part(archive: zipfile.ZipFile) -> str:
    """The part that lists the sheets."""
    return related_part(archive, "", "officeDocument") or "xl/workbook.xml"


def sheet_parts(archive: zipfile.ZipFile) -> list[tuple[Any, str]]:
    """Each worksheet's entry in the workbook's list, with its part."""
    book = workbook_part(archive)
    parts = related(archive, book, "worksheet")
    entries = parse_xml(archive.read(book)).iterfind("{*}sheets/{*}sheet")
    return [(entry, parts[attribute(entry, "id")]) for entry in entries if attribute(entry, "id") in parts]


def xlsx_pages(archive: zipfile.ZipFile) -> list[Page]:
    """The sheets of a workbook. A formula gives its saved value."""
    with reading(WHAT):
        _check_filled_size(archive)
        book = workbook_part(archive)
        is_1904 = attribute(parse_xml(archive.read(book)).find("{*}workbookPr"), "date1904") in ("1", "true")
        shared = _Shared(_strings(archive, book), _formats(archive, book), is_1904)
        return [
            Page(
                entry.get("name", ""), entry.get("state", "visible") == "visible", partial(_rows, archive, part, shared)
            )
            for entry, part in sheet_parts(archive)
        ]


def _check_filled_size(archive: zipfile.ZipFile) -> None:
    if (size := archives.unpacked_size(archive)) <= archives.MAX_UNPACKED:
        return
    check_size(size // _ROOM_FOR_FORMATTING)
    sheets = [part for part in archive.infolist() if part.filename.startswith("xl/worksheets/sheet")]
    size -= sum(part.file_size for part in sheets)
    check_size(size)
    for part in sheets:
        with archive.open(part) as stream:
            sheet = SheetXml(stream)
            for block in filter(sheet.is_filled, sheet.blocks()):
                check_size(size := size + len(block))
            check_size(size := size + len(sheet.tail))


def _strings(archive: zipfile.ZipFile, book: str) -> list[str]:
    if not (part := related_part(archive, book, "sharedStrings")):
        return []
    with archive.open(part) as stream:
        return [_text(string) for string in archives.stream_xml(stream, "{*}si")]


def _formats(archive: zipfile.ZipFile, book: str) -> list[str]:
    """The number format of each cell style."""
    from openpyxl.styles.numbers import BUILTIN_FORMATS

    if not (part := related_part(archive, book, "styles")):
        return []
    styles = parse_xml(archive.read(part))
    own = {int(found.get("numFmtId")): found.get("formatCode") for found in styles.iterfind("{*}numFmts/{*}numFmt")}
    codes = {**BUILTIN_FORMATS, **own}
    return [codes.get(int(style.get("numFmtId", 0))) or "General" for style in styles.iterfind("{*}cellXfs/{*}xf")]


def _rows(archive: zipfile.ZipFile, part: str, shared: _Shared) -> Iterator[Row]:
    with reading(WHAT), archive.open(part) as stream:
        sheet = SheetXml(stream)
        for block in sheet.blocks():
            if not sheet.is_filled(block):
                sheet.skip(block)
                continue
            for row in sheet.parse(block).xpath("*[*/*]"):
                yield _row(row, shared)


def _row(row: Any, shared: _Shared) -> Row:
    cells = {column_of(cell): _cell(cell, shared) for cell in row.xpath("*[*]")}
    values, formats = zip(*(cells.get(place, (None, "General")) for place in range(max(cells) + 1)), strict=True)
    return Row(int(row.get("r")), list(values), formats=formats)


def _cell(cell: Any, shared: _Shared) -> tuple[Any, str]:
    """A cell's value and its number format."""
    style, kind, stored = int(cell.get("s") or 0), cell.get("t", "n"), cell.findtext("{*}v")
    code = shared.formats[style] if style < len(shared.formats) else "General"
    if kind == "inlineStr":
        return "".join(map(_text, cell.iterfind("{*}is"))), code
    if not stored:
        return ("", code) if kind == "str" else (None, code if cell.find("{*}f") is None else UNSAVED_FORMULA)
    match kind:
        case "s":
            return shared.strings[int(stored)], code
        case "b":
            return stored in ("1", "true"), code
        case "d" if "-" in stored:
            return datetime.datetime.fromisoformat(stored), code
        case "n":
            number = int(stored) if stored.lstrip("-").isdecimal() else float(stored)
            return from_serial(number, code, is_1904=shared.is_1904), code
    return _unescaped(stored), code


def _text(string: Any) -> str:
    runs = [child for child in string if local_name(child) == "r"]
    rich = joined((run.findtext("{*}t") or "", _position(run.find("{*}rPr"))) for run in runs)
    return _unescaped((string.findtext("{*}t") or "") + rich)


def _position(font: Any) -> Position:
    if font is None:
        return "baseline"
    if (strike := font.find("{*}strike")) is not None and strike.get("val") not in ("0", "false"):
        return "struck"
    height = attribute(font.find("{*}vertAlign"), "val")
    return "superscript" if height == "superscript" else "subscript" if height == "subscript" else "baseline"


def _unescaped(text: str) -> str:
    from openpyxl.utils.escape import unescape

    return unescape(text)
