"""Reading XLS, the format of Excel before 2007."""

import io
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import Any

from wordsums.errors import FileError
from wordsums.files.runs import Position, joined
from wordsums.files.tables.pages import Page, from_serial
from wordsums.files.tables.rows import Row

_HEIGHTS: dict[int, Position] = {1: "superscript", 2: "subscript"}


def xls_pages(content: bytes) -> list[Page]:
    """The sheets of a workbook. A formula gives its saved value."""
    import xlrd

    try:
        book = xlrd.open_workbook(file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    except Exception as error:  # on a damaged file, xlrd raises errors of any class
        raise FileError(
            f"This old Office file is not a readable workbook ({error}). Save it as XLSX or DOCX."
        ) from None
    return [Page(sheet.name, not sheet.visibility, partial(_rows, book, sheet)) for sheet in book.sheets()]


def _rows(book: Any, sheet: Any) -> Iterator[Row]:
    for line in range(sheet.nrows):
        if filled := [place for place, value in enumerate(sheet.row_values(line)) if value != ""]:
            cells = [_cell(book, sheet, line, place) for place in range(filled[-1] + 1)]
            yield Row(line + 1, [value for value, _ in cells], formats=[code for _, code in cells])


def _cell(book: Any, sheet: Any, line: int, place: int) -> tuple[Any, str]:
    """A cell's value and its number format."""
    import xlrd

    cell = sheet.cell(line, place)
    if cell.ctype == xlrd.XL_CELL_TEXT:
        return _text(book, cell.value, sheet.rich_text_runlist_map.get((line, place), [])), "General"
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return bool(cell.value), "General"
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code.get(cell.value), "General"
    if cell.value == "":
        return None, "General"
    code = book.format_map[book.xf_list[cell.xf_index].format_key].format_str or "General"
    number = int(cell.value) if cell.value.is_integer() else cell.value
    return from_serial(number, code, is_1904=bool(book.datemode)), code


def _text(book: Any, text: str, font_changes: list[tuple[int, int]]) -> str:
    starts = [(0, None), *((start, book.font_list[font]) for start, font in font_changes), (len(text), None)]
    return joined((text[start:end], _position(font)) for (start, font), (end, _) in pairwise(starts))


def _position(font: Any) -> Position:
    if font is None:
        return "baseline"
    return "struck" if font.struck_out else _HEIGHTS.get(font.escapement, "baseline")
