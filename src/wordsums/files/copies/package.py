"""The parts of a workbook that is being copied, and small edits to their XML."""

import zipfile
from typing import Any

from wordsums.files.archives import parse_xml
from wordsums.files.tables.headings import letter
from wordsums.files.tables.sheet_xml import MAX_COLUMNS, position
from wordsums.files.tables.xlsx import workbook_part

_LAST_ROW = 1_048_576


class Package:
    """A workbook's parts, with those that have been edited or dropped."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self.book = workbook_part(archive)
        self.edited: dict[str, Any] = {}
        self.dropped: set[str] = set()

    def edit(self, part: str) -> Any:
        """A part's root element. Changes to it go into the copy."""
        if part not in self.edited:
            self.edited[part] = parse_xml(self.archive.read(part))
        return self.edited[part]


def to_bytes(root: Any) -> bytes:
    """A whole XML document."""
    from lxml import etree

    return bytes(etree.tostring(root, encoding="UTF-8", xml_declaration=True, standalone=True))


def add_child(parent: Any, tag: str, **attributes: object) -> Any:
    """A new last child, in its parent's namespace."""
    from lxml import etree

    name = etree.QName(etree.QName(parent).namespace, tag)
    return etree.SubElement(parent, name, {key: str(value) for key, value in attributes.items()})


def area(reference: str) -> tuple[range, range]:
    """The columns, from 0, and the rows of a range such as `A4:J68`, `A:C` or `1:1`."""
    first, _, last = reference.replace("$", "").partition(":")
    left, top = position(_whole(first, "A", 1))
    right, bottom = position(_whole(last or first, letter(MAX_COLUMNS - 1), _LAST_ROW))
    return range(left, right + 1), range(top, bottom + 1)


def widened(reference: str, end: int) -> str:
    """A range that takes in every column before the place `end`."""
    columns, rows = area(reference)
    mark = "$" if "$" in reference else ""
    right = letter(max(columns.stop, end) - 1)
    return f"{mark}{letter(columns.start)}{mark}{rows.start}:{mark}{right}{mark}{rows[-1]}"


def _whole(corner: str, column: str, row: int) -> str:
    return f"{column}{corner}" if corner.isdecimal() else f"{corner}{row}" if corner.isalpha() else corner
