"""Making room in a sheet for added columns: their widths, the filter, tables, and pictures that would cover them."""

from collections.abc import Collection, Sequence
from copy import deepcopy
from typing import Any

from wordsums.errors import FileError
from wordsums.files.archives import related
from wordsums.files.copies.package import Package, add_child, area, widened
from wordsums.files.tables.sheet_xml import MAX_COLUMNS


def free_columns(frame: Any, filled: Collection[int], lines: Collection[int], count: int) -> range:
    """The first `count` adjacent columns after the data that are empty, and are merged on none of these rows."""
    taken = set(filled)
    for merged in frame.iterfind("{*}mergeCells/{*}mergeCell"):
        columns, rows = area(merged.get("ref"))
        if any(line in lines for line in rows) if len(rows) < len(lines) else any(line in rows for line in lines):
            taken.update(columns)
    for start in range(min(filled, default=0), MAX_COLUMNS - count + 1):
        if taken.isdisjoint(range(start, start + count)):
            return range(start, start + count)
    raise FileError("A sheet has no free columns beside its questions. Unmerge its cells, or write the copy as CSV.")


def show_columns(frame: Any, places: range, widths: Sequence[int]) -> None:
    """Give these columns their widths, and cut them out of any range that hides them."""
    if (ranges := frame.find("{*}cols")) is None:
        frame.find("{*}sheetData").addprevious(ranges := add_child(frame, "cols"))
    for old in list(ranges):
        ranges.remove(old)
        first, last = int(old.get("min")), int(old.get("max"))
        for low, high in ((first, min(last, places.start)), (max(first, places.stop + 1), last)):
            if low <= high:
                ranges.append(piece := deepcopy(old))
                piece.attrib.update({"min": str(low), "max": str(high)})
    for place, width in zip(places, widths, strict=True):
        add_child(ranges, "col", min=place + 1, max=place + 1, width=width, customWidth=1)
    ranges[:] = sorted(ranges, key=lambda piece: int(piece.get("min")))
    if (size := frame.find("{*}dimension")) is not None:
        size.set("ref", widened(size.get("ref"), places.stop))


def widen_filter(package: Package, frame: Any, sheet: str, places: range) -> None:
    """Put the columns inside the sheet's filter, so that sorting keeps them with their rows."""
    for element in frame.iterfind("{*}autoFilter[@ref]"):
        element.set("ref", widened(element.get("ref"), places.stop))
        book = package.edit(package.book)
        number = str([entry.get("name") for entry in book.iterfind("{*}sheets/{*}sheet")].index(sheet))
        for name in book.iterfind("{*}definedNames/{*}definedName[@name='_xlnm._FilterDatabase']"):
            owner, _, reference = (name.text or "").rpartition("!")
            if name.get("localSheetId") == number and "$" in reference:
                name.text = f"{owner}!{widened(reference, places.stop)}"


def widen_tables(package: Package, part: str, places: range, headers: dict[int, list[Any]]) -> None:
    """Add the columns to each table that they adjoin. A heading in `headers` that it has already is changed."""
    for table in map(package.edit, related(package.archive, part, "table").values()):
        columns, rows = area(table.get("ref"))
        if columns.stop != places.start or rows.start not in headers or table.get("tableType") == "queryTable":
            continue
        for element in (table, *table.iterfind("{*}autoFilter")):
            element.set("ref", widened(element.get("ref"), places.stop))
        entries, headings = table.find("{*}tableColumns"), headers[rows.start]
        for place in range(len(headings)):
            while headings[place] in {entry.get("name").lower() for entry in entries}:
                headings[place] = f"our_{headings[place]}"
            add_child(
                entries, "tableColumn", id=max(int(entry.get("id")) for entry in entries) + 1, name=headings[place]
            )
        entries.set("count", str(len(entries)))


def move_pictures(package: Package, part: str, places: range) -> None:
    """Move pictures and charts that stand beside the data to the right of the columns."""
    for drawing in related(package.archive, part, "drawing").values():
        for corner in package.edit(drawing).iter("{*}from"):
            if int(corner.findtext("{*}col") or 0) >= places.start:
                for column in corner.getparent().iterfind("*/{*}col"):
                    column.text = str(min(int(column.text) + len(places), MAX_COLUMNS - 1))
