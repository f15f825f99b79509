"""A new workbook to be read on screen, for a bank that was not XLSX."""

import re
from collections.abc import Iterable, Mapping
from typing import IO, Any

from wordsums.files.tables.headings import is_blank, letter
from wordsums.files.tables.pages import UNSAVED_FORMULA, Page
from wordsums.files.tables.workbook import save_workbook, set_cell
from wordsums.files.tables.writing import cell_value

_NARROWEST, _WIDEST = 8, 60
_LONGEST_SHEET_NAME = 31


def write_fresh_workbook(file: IO[bytes], pages: Iterable[Page], fills: Mapping[str, str]) -> None:
    """Write the pages with bold headers and wrapped text. `fills` gives the colour of a cell by what it says."""
    from openpyxl import Workbook

    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    for page in pages:
        sheet = workbook.create_sheet(re.sub(r"[\\*?:/\[\]]", " ", page.name)[:_LONGEST_SHEET_NAME])
        sheet.sheet_state = "visible" if page.is_visible else "hidden"
        _fill(sheet, page, fills)
    states = [sheet.sheet_state for sheet in workbook.worksheets]
    workbook.active = states.index("visible") if "visible" in states else 0
    save_workbook(workbook, file)


def _fill(sheet: Any, page: Page, fills: Mapping[str, str]) -> None:
    from openpyxl.styles import Alignment, Font, PatternFill

    wrapped, bold = Alignment(vertical="top", wrap_text=True), Font(name="Calibri", size=11, bold=True)
    widths: dict[int, int] = {}
    headers = []
    for row in page.rows():
        filled = {place: cell_value(value) for place, value in enumerate(row.cells) if not is_blank(value)}
        for place, value in filled.items():
            set_cell(cell := sheet.cell(row.line, place + 1), value)
            if place < len(row.formats) and row.formats[place] not in ("General", UNSAVED_FORMULA):
                cell.number_format = row.formats[place]
            if len(filled) > 1:  # a title runs on over the empty cells beside it
                cell.alignment = wrapped
                widths[place] = max(widths.get(place, _NARROWEST), len(str(value)) + 4)
            if row.is_header:
                cell.font = bold
            elif value in fills:
                cell.fill = PatternFill("solid", fgColor=fills[value])
        headers += [row.line] if row.is_header else []
    for place, width in widths.items():
        sheet.column_dimensions[letter(place)].width = min(width, _WIDEST)
    if len(headers) == 1:
        sheet.auto_filter.ref = f"A{headers[0]}:{letter(sheet.max_column - 1)}{sheet.max_row}"
