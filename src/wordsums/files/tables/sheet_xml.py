"""The XML of an XLSX sheet, streamed in blocks, so that rows which are only formatted are never parsed."""

import re
from collections.abc import Iterator
from typing import IO, Any

from wordsums.files.archives import check_size, parse_xml

MAX_COLUMNS = 16_384

_BLOCK = 2**17
_DATA = re.compile(rb"<(\w+:|)sheetData\s*(/?)>")
_ROOT = re.compile(rb"<((?:\w+:)?worksheet)\b[^>]*>")
_REFERENCE = re.compile(r"\$?([A-Z]{1,3})\$?(\d+)")


class SheetXml:
    """A sheet as its `head`, its rows, and the `tail` that is known once the rows have been read."""

    def __init__(self, part: IO[bytes]) -> None:
        self._part = part
        start = b""
        while not (data := _DATA.search(start)):
            start += self._more(start)
        if not (root := _ROOT.search(start)):
            raise ValueError("a sheet has no worksheet element")
        self.prefix = data[1]
        self.head = start[: data.start()]
        self.tail = b""
        self._opening, self._closing = root[0], b"</%s>" % root[1]
        self._end = b"</%ssheetData>" % self.prefix
        self._rest = (self._end if data[2] else b"") + start[data.end() :]
        self._last_row = 0

    def blocks(self) -> Iterator[bytes]:
        """Runs of whole rows."""
        row_start = b"<%srow " % self.prefix
        while (end := self._rest.find(self._end)) < 0:
            if (cut := self._rest.rfind(row_start)) > 0:
                block, self._rest = self._rest[:cut], self._rest[cut:]
                yield block
            self._rest += self._more(self._rest)
        self.tail = self._rest[end + len(self._end) :] + self._part.read()
        yield self._rest[:end]

    def is_filled(self, block: bytes) -> bool:
        """Whether a block has a value or a formula."""
        return any(b"<" + self.prefix + tag in block for tag in (b"v", b"is", b"f"))

    def parse(self, block: bytes) -> Any:
        """An element that holds the block's rows, each with its number as the attribute `r`."""
        rows = parse_xml(self._opening + block + self._closing)
        for row in rows:
            self._last_row = int(row.get("r") or self._last_row + 1)
            row.set("r", str(self._last_row))
        return rows

    def skip(self, block: bytes) -> None:
        """Pass over a block, keeping count for the programs that do not number their rows."""
        self._last_row += block.count(b"<%srow" % self.prefix)

    def frame(self) -> Any:
        """The sheet's root element without its rows. The rows must have been read."""
        return parse_xml(b"%s<%ssheetData/>%s" % (self.head, self.prefix, self.tail))

    def _more(self, held: bytes) -> bytes:
        check_size(len(held))
        if more := self._part.read(max(_BLOCK, len(held))):
            return more
        raise ValueError("a sheet is cut short")


def position(reference: str) -> tuple[int, int]:
    """The column, from 0, and the row of a cell such as `B7`."""
    if not (found := _REFERENCE.fullmatch(reference.upper())):
        raise ValueError(f"{reference[:20]!r} is no cell")
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return column - 1, int(found[2])


def column_of(cell: Any) -> int:
    """The place of a cell's element, from 0. One without a reference follows the cell before it."""
    gap = 0
    while cell is not None and cell.get("r") is None:
        cell, gap = cell.getprevious(), gap + 1
    return gap + (-1 if cell is None else position(cell.get("r"))[0])
