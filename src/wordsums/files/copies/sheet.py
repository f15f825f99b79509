"""One sheet's XML with some cells set."""

import re
from collections.abc import Iterator
from typing import IO, Any

from wordsums.files.copies import room
from wordsums.files.copies.package import Package, add_child, to_bytes
from wordsums.files.copies.rewriting import NewCells
from wordsums.files.copies.styles import Styles
from wordsums.files.tables.headings import letter
from wordsums.files.tables.pages import UNSAVED_FORMULA
from wordsums.files.tables.rows import Row
from wordsums.files.tables.sheet_xml import SheetXml, column_of
from wordsums.files.tables.workbook import storable_text

_XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


class SheetEdit:
    """Takes in a sheet's new cells. After `plan`, `applied` gives the sheet's XML with them."""

    def __init__(self, new: NewCells) -> None:
        self._sheet, self._widths = new.table.dialect.sheet or "", new.widths
        self._values: dict[int, list[Any]] = {}
        self._headers: dict[int, list[Any]] = {}
        self._found_at: dict[int, int] = {}
        self._filled: set[int] = set()
        for row, cells, start in new.placed():
            if row.section:
                self._filled.update(_used(row))
            if cells is not None:
                self._values[row.line] = list(cells)
                if row.is_header:
                    self._headers[row.line] = self._values[row.line]
                if start is not None:
                    self._found_at[row.line] = start
        self._cells: dict[int, dict[int, tuple[Any, int]]] = {}
        self._frame = b""
        self.replaces_formula = False

    def plan(self, package: Package, part: str, styles: Styles) -> None:
        """Choose where the cells go, and edit the other parts that they affect."""
        with package.archive.open(part) as stream:
            sheet = SheetXml(stream)
            for block in sheet.blocks():
                self.replaces_formula |= bool(self._found_at) and self._has_replaced_formula(sheet, block)
        frame = sheet.frame()
        places = range(0)
        if added := self._values.keys() - self._found_at.keys():
            places = room.free_columns(frame, self._filled, added, len(self._widths))
            room.show_columns(frame, places, self._widths)
            room.widen_filter(package, frame, self._sheet, places)
            room.widen_tables(package, part, places, self._headers)
            room.move_pictures(package, part, places)
        self._frame = to_bytes(frame)
        for line, values in self._values.items():
            placed = enumerate(values, self._found_at.get(line, places.start))
            is_heading = line in self._headers
            self._cells[line] = {place: (value, styles.of(value, is_heading=is_heading)) for place, value in placed}

    def applied(self, original: IO[bytes]) -> Iterator[bytes]:
        """The edited sheet, in pieces. Rows that are only formatted pass through unread."""
        sheet = SheetXml(original)
        head, tail = self._frame.split(b"<%ssheetData/>" % sheet.prefix)
        yield b"%s<%ssheetData>" % (head, sheet.prefix)
        for block in sheet.blocks():
            if not sheet.is_filled(block):
                sheet.skip(block)
                yield block
                continue
            rows = sheet.parse(block)
            for row in rows:
                if cells := self._cells.get(int(row.get("r"))):
                    _set_cells(row, cells)
            yield re.sub(rb"(?s)\A<\?xml.*?\?>\s*<[^>]*>|</[^>]*>\Z", b"", to_bytes(rows))
        yield b"</%ssheetData>%s" % (sheet.prefix, tail)

    def _has_replaced_formula(self, sheet: SheetXml, block: bytes) -> bool:
        if b"<%sf" % sheet.prefix not in block:
            sheet.skip(block)
            return False
        for formula in sheet.parse(block).iterfind("*/*/{*}f"):
            start = self._found_at.get(int(formula.getparent().getparent().get("r")))
            if start is not None and 0 <= column_of(formula.getparent()) - start < len(self._widths):
                return True
        return False


def _used(row: Row) -> list[int]:
    """The places of the cells that the sheet stores a value or a formula for."""
    stored = enumerate(zip(row.cells, row.formats, strict=True))
    return [place for place, (cell, code) in stored if cell is not None or code == UNSAVED_FORMULA]


def _set_cells(row: Any, new: dict[int, tuple[Any, int]]) -> None:
    row.attrib.pop("spans", None)
    if row.get("customHeight") not in ("1", "true"):
        row.attrib.pop("ht", None)  # so that the row grows to show wrapped text
    cells, place = {}, -1
    for cell in row.iterfind("{*}c"):
        place = column_of(cell) if cell.get("r") else place + 1
        cells[place] = cell
    for place, (value, style) in new.items():
        cells[place] = _cell(row, value, style)
    for place, cell in cells.items():
        cell.set("r", f"{letter(place)}{row.get('r')}")
    row[:] = [*(cells[place] for place in sorted(cells)), *row.iterfind("{*}extLst")]


def _cell(row: Any, value: Any, style: int) -> Any:
    """Text is stored as text, so that it never runs as a formula."""
    cell = add_child(row, "c", s=style)
    if isinstance(value, str):
        cell.set("t", "inlineStr")
        text = add_child(add_child(cell, "is"), "t")
        text.set(_XML_SPACE, "preserve")
        text.text = storable_text(value)
    elif value is not None:
        add_child(cell, "v").text = repr(value)
    return cell
